//! Merging and sweeping factories, and saving what refers to them.

mod save_once;
mod saved_id_map;
mod stored;
#[allow(dead_code, reason = "other targets use the rest")]
#[path = "../support.rs"]
mod support;
