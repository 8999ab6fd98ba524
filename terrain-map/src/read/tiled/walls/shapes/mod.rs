//! Which positions an object or a large tile covers.

mod cover;
mod edge;
mod outline;
mod picture;
mod placer;
mod spans;

pub use placer::Placer;
