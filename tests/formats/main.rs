//! Every type that is saved, through seven of serde's formats.

mod format;
mod save_once;
mod table;
