//! Measures flyweight side by side with other interners, and prints Markdown tables.
//!
//! `flyweight/docs/performance.md` gives the commands, the method and the current figures.

mod node;
mod ours;
pub mod row;
pub mod rows;
