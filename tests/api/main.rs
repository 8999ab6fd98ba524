//! The library as its users see it, with a module for each subject.

mod atoms;
mod batches;
mod collections;
mod counted;
#[path = "../portable/atoms.rs"]
mod counted_layouts;
mod counted_pool;
mod crowd;
mod family;
mod global;
mod handles;
mod hashing;
mod id_map;
mod limit;
mod memory;
mod model;
mod outgrown;
mod resolve;
mod saving;
mod slice_pool;
#[path = "../portable/slices.rs"]
mod slices;
mod str_pool;
#[path = "../portable/strings.rs"]
mod strings;
#[path = "../support.rs"]
mod support;
mod symbols;
mod threads;
mod unicode;
mod user_code;
