//! The library as its users see it, with a module for each subject.

mod collections;
mod counted;
mod global;
mod handles;
mod id_map;
mod limit;
mod memory;
mod model;
mod saving;
#[path = "../support.rs"]
mod support;
mod threads;
mod unicode;
mod user_code;
