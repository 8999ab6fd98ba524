//! Merging and sweeping factories, and saving what refers to them.

mod checking;
mod costs;
mod counted;
mod errors;
mod handles;
mod kept;
mod merging;
mod model;
mod program;
mod roots;
mod save_once;
mod saved_as_itself;
mod saved_id_map;
mod saved_slices;
mod sharing;
mod side_tables;
mod slices;
mod snapshots;
mod standard_types;
mod stored;
#[allow(dead_code, reason = "other targets use the rest")]
#[path = "../support.rs"]
mod support;
mod sweeping;
mod symbols;
mod unshown;
mod user_code;
