//! The workloads, the measures, and the interners that flyweight is compared with.
//!
//! This crate does not depend on flyweight, so a change there does not recompile the peers.

pub mod contenders;
pub mod counting;
pub mod crowd;
pub mod identifiers;
pub mod labels;
pub mod latency;
pub mod lineups;
pub mod saved;
pub mod slices;
pub mod threads;
pub mod timing;
pub mod values;
pub mod workload;
