//! Compiles and runs the Rust examples of the README and the manual.
