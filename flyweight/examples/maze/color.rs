//! The color of a key or a lock.

use std::fmt;

use flyweight::{Flyweight, Interned};

/// Each color exists once, so trying a key in a lock compares two numbers rather than two names.
#[derive(Flyweight, Debug)]
#[flyweight(global)]
pub struct Color {
    name: String,
}

impl Color {
    pub fn named(name: &str) -> Interned<Self> {
        ColorFactory::global().get(name)
    }

    pub fn is_black_or_white(&self) -> bool {
        matches!(self.name.as_str(), "black" | "white")
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
