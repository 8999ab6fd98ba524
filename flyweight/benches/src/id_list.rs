//! Lists of real ids. The peers' crate cannot name an id, so they hold a newtype of a `u32`.

use std::borrow::Borrow;

use flyweight::{Id, Pool, SlicePool};
use peers::contender;
use peers::slices::list;
use peers::values::Value;
use peers::workload::Fields;

use crate::node::Node;

#[derive(Clone, Hash, PartialEq, Eq)]
pub struct IdList(Box<[Id<Node>]>);

impl Value for IdList {
    type Key = &'static [Id<Node>];
    type Borrowed = [Id<Node>];

    fn key((_, number, _): Fields) -> Self::Key {
        let id = |index| Id::from_index(index as usize).expect("it is small");
        list(number).map(id).collect::<Vec<_>>().leak()
    }

    fn borrowed(key: &Self::Key) -> &[Id<Node>] {
        key
    }

    fn from_key(key: Self::Key) -> Self {
        Self(key.into())
    }

    fn has_key(&self, key: Self::Key) -> bool {
        *self.0 == *key
    }
}

impl Borrow<[Id<Node>]> for IdList {
    fn borrow(&self) -> &[Id<Node>] {
        &self.0
    }
}

#[derive(Default)]
pub struct IdSlices(SlicePool<[Id<Node>]>);

contender!(concurrent: IdSlices, "flyweight", IdList => Id<[Id<Node>]>,
    |IdSlices(pool), ids| pool.intern(ids).to_id());

#[derive(Default)]
pub struct IdVecPool(Pool<Vec<Id<Node>>>);

contender!(concurrent: IdVecPool, "flyweight-pool", IdList => Id<Vec<Id<Node>>>,
    |IdVecPool(pool), ids| pool.intern(ids).to_id());
