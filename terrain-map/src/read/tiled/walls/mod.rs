//! The positions that a name closes, and the names that a map could be asked by.

mod candidates;
mod find;
mod lists;
mod names;
mod positions;
mod shapes;

pub use candidates::Survey;
pub use find::find_named;
pub use lists::check_cost_property;
pub use names::{Owner, suggests_walls};
pub use positions::Positions;
pub use shapes::Placer;
