//! The doors, each of which decides whom it lets through.

use std::rc::Rc;

use flyweight::Interned;
use termtree::Tree;

use crate::color::Color;
use crate::path::Path;
use crate::person::Person;
use crate::room::Room;

/// Doors and rooms are held by `Rc`, because several ways may lead to the same one.
pub trait Door {
    /// The way from this door to the person's destination.
    fn escape_path(&self, person: &Person) -> Path;

    /// This door and all that lies behind it.
    fn outline(&self) -> Tree<String>;
}

/// Leads out of the maze, which is a success only for those who want to go there.
pub struct Escape {
    name: String,
}

impl Escape {
    pub fn new(name: impl Into<String>) -> Rc<Self> {
        Rc::new(Self { name: name.into() })
    }
}

impl Door for Escape {
    fn escape_path(&self, person: &Person) -> Path {
        if self.name == person.destination {
            Path::ARRIVED
        } else {
            Path::Failure
        }
    }

    fn outline(&self) -> Tree<String> {
        Tree::new(format!("escape to {}", self.name))
    }
}

/// Lets everyone through.
pub struct IntoRoom {
    room: Rc<dyn Room>,
}

impl IntoRoom {
    pub fn new(room: Rc<dyn Room>) -> Rc<Self> {
        Rc::new(Self { room })
    }
}

impl Door for IntoRoom {
    fn escape_path(&self, person: &Person) -> Path {
        self.room.escape_path(person)
    }

    fn outline(&self) -> Tree<String> {
        outline_into("open door", &*self.room)
    }
}

/// Lets through those no taller than itself.
pub struct Short {
    room: Rc<dyn Room>,
    height: f64,
}

impl Short {
    pub fn new(room: Rc<dyn Room>, height: f64) -> Rc<Self> {
        Rc::new(Self { room, height })
    }
}

impl Door for Short {
    fn escape_path(&self, person: &Person) -> Path {
        enter_if(person.height <= self.height, &*self.room, person)
    }

    fn outline(&self) -> Tree<String> {
        outline_into(&format!("{} ft door", self.height), &*self.room)
    }
}

/// Lets through those who hold the key of its color.
pub struct Locked {
    room: Rc<dyn Room>,
    color: Interned<Color>,
}

impl Locked {
    pub fn new(room: Rc<dyn Room>, color: Interned<Color>) -> Rc<Self> {
        Rc::new(Self { room, color })
    }
}

impl Door for Locked {
    fn escape_path(&self, person: &Person) -> Path {
        enter_if(person.keys.contains(self.color), &*self.room, person)
    }

    fn outline(&self) -> Tree<String> {
        outline_into(&format!("{}-locked door", self.color), &*self.room)
    }
}

/// Lets through those who hold any key that is neither black nor white.
pub struct ColorDetector {
    room: Rc<dyn Room>,
}

impl ColorDetector {
    pub fn new(room: Rc<dyn Room>) -> Rc<Self> {
        Rc::new(Self { room })
    }
}

impl Door for ColorDetector {
    fn escape_path(&self, person: &Person) -> Path {
        let has_color = person.keys.colors().any(|key| !key.is_black_or_white());
        enter_if(has_color, &*self.room, person)
    }

    fn outline(&self) -> Tree<String> {
        outline_into("color detector", &*self.room)
    }
}

fn enter_if(admitted: bool, room: &dyn Room, person: &Person) -> Path {
    if admitted {
        room.escape_path(person)
    } else {
        Path::Failure
    }
}

/// A door shares a line with its room, so that each level of the tree is one step of the walk.
fn outline_into(door: &str, room: &dyn Room) -> Tree<String> {
    let mut outline = room.outline();
    outline.root = format!("{door} into {}", outline.root);
    outline
}
