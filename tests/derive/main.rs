//! `#[derive(Flyweight)]` on the types that people have.

mod fields;
mod hygiene;
mod outside_the_key;
mod shapes;
#[allow(dead_code, reason = "shared with the other test programs")]
#[path = "../support.rs"]
mod support;
