//! The derives on the types that people have. `editions.rs` is run by the library, as doctests.

mod fields;
mod has_ids;
mod hygiene;
mod nested;
mod outside_the_key;
mod shapes;
#[allow(dead_code, reason = "shared with the other test programs")]
#[path = "../support.rs"]
mod support;
mod types;
mod whole;
