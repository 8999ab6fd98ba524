//! A struct of pools: sweeping, merging, checking and copying it.
//!
//! [`Pools`] is the way in, and each of its methods has a file. A sweep and a merge work in two
//! passes. The first only reads, through an [`IdVisitor`], and finds every error. The second moves
//! the values, and rewrites their ids by a [`Remap`].

mod check;
mod error;
mod fields;
mod has_ids;
mod impls;
mod merge;
mod new_ids;
mod pool_list;
mod pools;
pub(crate) mod process_wide;
mod schedule;
mod snapshot;
mod sweep;
mod tables;
mod visitor;

pub use self::error::RemapError;
pub use self::has_ids::HasIds;
pub use self::new_ids::Remap;
use self::pool_list::PoolList;
pub use self::pools::Pools;
pub use self::visitor::IdVisitor;

pub(crate) mod for_derives {
    pub use super::fields::*;
    pub use super::has_ids::{FieldType, UnsizedFieldType};
    pub use super::merge::Mover;
    pub use super::pool_list::PoolList;
    pub use super::snapshot::*;
}
