//! The keys that a person holds.

use flyweight::{Flyweight, Interned};

use crate::color::Color;

/// A list of keys, the newest first.
///
/// Equal lists are one object, and a longer list points at the shorter one that it grew from. So
/// gaining a key copies nothing, and leaves the old list as it was.
#[derive(Flyweight, Debug)]
#[flyweight(global)]
pub enum KeyList {
    Empty,
    Link {
        color: Interned<Color>,
        rest: Interned<KeyList>,
    },
}

impl KeyList {
    pub fn empty() -> Interned<Self> {
        Interned::new(Self::Empty)
    }

    pub fn prepend(color: Interned<Color>, rest: Interned<Self>) -> Interned<Self> {
        Interned::new(Self::Link { color, rest })
    }

    pub fn contains(&self, color: Interned<Color>) -> bool {
        self.colors().any(|held| held == color)
    }

    pub fn colors(&self) -> impl Iterator<Item = Interned<Color>> {
        let mut list = self;
        std::iter::from_fn(move || match list {
            Self::Empty => None,
            Self::Link { color, rest } => {
                list = rest;
                Some(*color)
            }
        })
    }
}
