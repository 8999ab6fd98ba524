//! Every type that is saved, through seven of serde's formats.

mod deep;
mod format;
mod older_files;
mod table;
