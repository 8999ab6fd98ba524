//! The walls of a map: whatever has one of the names that the caller gave.

mod advice;
mod close;
mod lists;
mod matcher;
mod names;

pub use advice::advise;
pub use close::close;
pub use lists::check_cost_property;
