//! Measures flyweight side by side with other interners, and prints Markdown tables.
//!
//! The README gives the commands and the method, and `flyweight/docs/performance.md` the figures.

mod batches;
mod counted;
mod formats;
mod id_list;
mod labels;
mod node;
mod ours;
pub mod row;
pub mod rows;
mod sweeps;
