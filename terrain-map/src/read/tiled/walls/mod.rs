//! The positions that a name closes, and the names that a map could be asked by.

mod candidates;
mod find;
mod hints;
mod lists;
mod names;
mod positions;
mod shapes;
mod tester;

pub use candidates::{Candidates, Survey};
pub use find::find_named;
pub use hints::Hint;
pub use lists::check_cost_property;
pub use names::Owner;
pub use positions::Positions;
pub use shapes::Placer;
