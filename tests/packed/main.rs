//! The packed pool.

mod bytes;
mod damage;
mod files;
mod format;
mod pool;
#[path = "../portable/packed.rs"]
mod portable;
#[path = "../portable/strings.rs"]
mod strings;
#[path = "../support.rs"]
#[allow(dead_code, reason = "other test programs use the rest")]
mod support;
