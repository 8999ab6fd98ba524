//! The rooms, each of which decides where a person goes next.

use std::rc::Rc;

use flyweight::Interned;
use termtree::Tree;

use crate::color::Color;
use crate::door::Door;
use crate::path::{Path, Turn};
use crate::person::Person;

pub trait Room {
    /// The way from this room to the person's destination.
    fn escape_path(&self, person: &Person) -> Path;

    /// This room and all that lies beyond it.
    fn outline(&self) -> Tree<String>;
}

/// Has two doors, of which the left is tried first.
pub struct Fork {
    left: Rc<dyn Door>,
    right: Rc<dyn Door>,
}

impl Fork {
    pub fn new(left: Rc<dyn Door>, right: Rc<dyn Door>) -> Rc<Self> {
        Rc::new(Self { left, right })
    }
}

impl Room for Fork {
    fn escape_path(&self, person: &Person) -> Path {
        // A key list never changes, so the keys found on the left cannot reach the right.
        let by_left = self.left.escape_path(person).after(Turn::Left);
        by_left.or_else(|| self.right.escape_path(person).after(Turn::Right))
    }

    fn outline(&self) -> Tree<String> {
        let doors = [("left", &self.left), ("right", &self.right)].map(|(side, door)| {
            let mut outline = door.outline();
            outline.root = format!("{side}: {}", outline.root);
            outline
        });
        Tree::new("a fork".to_owned()).with_leaves(doors)
    }
}

/// Has one door, and a key that everyone picks up on the way to it.
pub struct KeyRoom {
    door: Rc<dyn Door>,
    key: Interned<Color>,
}

impl KeyRoom {
    pub fn new(door: Rc<dyn Door>, key: Interned<Color>) -> Rc<Self> {
        Rc::new(Self { door, key })
    }
}

impl Room for KeyRoom {
    fn escape_path(&self, person: &Person) -> Path {
        self.door.escape_path(&person.with_key(self.key))
    }

    fn outline(&self) -> Tree<String> {
        Tree::new(format!("a room with the {} key", self.key)).with_leaves([self.door.outline()])
    }
}
