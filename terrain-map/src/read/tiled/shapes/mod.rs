//! Which tiles an object covers.

mod cover;
mod edge;
mod outline;
mod projection;
mod spans;

pub use cover::Coverer;
pub use outline::{Outline, Placement};
pub use projection::Projection;

/// The axes of a [`Point`](super::document::Point).
const X: usize = 0;
const Y: usize = 1;
