//! Moving ids: merging factories, and sweeping them.
//!
//! Both work in two passes. The first only reads, through an [`IdVisitor`], and finds every error.
//! The second moves the values, and rewrites their ids by a [`Remap`].

mod by_type;
mod error;
mod findings;
mod has_ids;
mod impls;
mod listing;
mod marks;
mod merge;
mod movable;
mod new_ids;
mod schedule;
mod sweep;
mod visitor;

pub use self::error::RemapError;
pub use self::has_ids::HasIds;
pub use self::merge::Merge;
pub use self::new_ids::Remap;
pub use self::sweep::Sweep;
pub use self::visitor::IdVisitor;
