//! A hash-consed node: an enum of ids, which the peers hold as it is.

use flyweight::{Flyweight, Id};
use peers::contender;
use peers::values::Value;
use peers::workload::Fields;

#[derive(Flyweight, Clone, Copy, Hash, PartialEq, Eq)]
pub enum Node {
    Number(u32),
    Negate(Id<Node>),
    Add(Id<Node>, Id<Node>),
    Multiply(Id<Node>, Id<Node>),
    If(Id<Node>, Id<Node>, Id<Node>),
}

impl Value for Node {
    type Key = Self;
    type Borrowed = Self;

    /// Each node names the one before it, and perhaps older ones.
    fn key((_, number, _): Fields) -> Self {
        let older = |divisor: u32| Id::new((number / divisor).max(1)).expect("it is not 0");
        match number % 5 {
            0 => Self::Number(number),
            1 => Self::Negate(older(1)),
            2 => Self::Add(older(1), older(2)),
            3 => Self::Multiply(older(3), older(1)),
            _ => Self::If(older(5), older(1), older(2)),
        }
    }

    #[inline]
    fn borrowed(key: &Self) -> &Self {
        key
    }

    #[inline]
    fn from_key(key: Self) -> Self {
        key
    }

    #[inline]
    fn has_key(&self, key: Self) -> bool {
        *self == key
    }
}

contender!(concurrent: NodeFactory, "flyweight", Node => Id<Node>,
    |factory, node| factory.get(Node::key_of(&node)).to_id());
