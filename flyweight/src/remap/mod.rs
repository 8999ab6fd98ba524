//! A struct of pools: sweeping, merging, checking and copying it.
//!
//! [`Pools`] is the way in, and each of its methods has a file. A sweep and a merge work in two
//! passes. The first only reads, through an [`IdVisitor`], and finds every error. The second moves
//! the values, and rewrites their ids by a [`Remap`].

mod check;
mod error;
mod fields;
#[cfg(feature = "std")]
mod handles;
mod has_ids;
mod impls;
mod marks;
mod merge;
mod new_ids;
mod pointers;
mod pool_list;
mod pools;
mod probe;
pub(crate) mod process_wide;
mod schedule;
mod sharing;
mod snapshot;
mod sweep;
mod tables;
mod visitor;

pub use self::error::RemapError;
pub use self::has_ids::HasIds;
pub use self::new_ids::Remap;
use self::pool_list::PoolList;
pub use self::pools::Pools;
pub use self::snapshot::Snapshot;
pub use self::visitor::IdVisitor;

pub(crate) mod for_derives {
    pub use super::fields::*;
    #[cfg(feature = "std")]
    pub use super::handles::BehindHandle;
    pub use super::merge::Mover;
    pub use super::pool_list::PoolList;
    pub use super::probe::{Otherwise, Probe, SkippablePool, Sought};
    pub use super::snapshot::{ClonedField, CopiedPool, CopyPrefix, lens_at_one_moment};
    pub use crate::__may_hold_ids as may_hold_ids;
}
