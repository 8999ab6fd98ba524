//! Someone who walks the maze.

use flyweight::Interned;

use crate::color::Color;
use crate::key_list::KeyList;

/// It is `Copy` however many keys it holds, because they are one 4-byte handle.
#[derive(Clone, Copy, Debug)]
pub struct Person<'a> {
    pub destination: &'a str,
    /// In feet.
    pub height: f64,
    pub keys: Interned<KeyList>,
}

impl<'a> Person<'a> {
    /// A person with no keys.
    pub fn new(destination: &'a str, height: f64) -> Self {
        Self {
            destination,
            height,
            keys: KeyList::empty(),
        }
    }

    /// The same person with one key more.
    pub fn with_key(self, color: Interned<Color>) -> Self {
        let keys = KeyList::prepend(color, self.keys);
        Self { keys, ..self }
    }
}
