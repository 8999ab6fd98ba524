//! The keys that a person holds.

use flyweight::{Flyweight, Interned};

use crate::colour::Colour;

/// A list of keys, the newest first.
///
/// Equal lists are one object, and a longer list points at the shorter one that it grew from. So
/// gaining a key copies nothing, and leaves the old list as it was.
#[derive(Flyweight, Debug)]
#[flyweight(global)]
pub enum KeyList {
    Empty,
    Link {
        colour: Interned<Colour>,
        rest: Interned<KeyList>,
    },
}

impl KeyList {
    pub fn empty() -> Interned<Self> {
        Interned::new(Self::Empty)
    }

    pub fn prepend(colour: Interned<Colour>, rest: Interned<Self>) -> Interned<Self> {
        Interned::new(Self::Link { colour, rest })
    }

    pub fn contains(&self, colour: Interned<Colour>) -> bool {
        self.colours().any(|held| held == colour)
    }

    pub fn colours(&self) -> impl Iterator<Item = Interned<Colour>> {
        let mut list = self;
        std::iter::from_fn(move || match list {
            Self::Empty => None,
            Self::Link { colour, rest } => {
                list = rest;
                Some(*colour)
            }
        })
    }
}
