//! The terrain of each position, from its tiles and the walls over it.

mod canvas;
mod describe;
mod finish;

pub use canvas::{Canvas, Mark};
pub use describe::Describer;
pub use finish::into_grid;
