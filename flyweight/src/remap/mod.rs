//! Moving ids: merging factories, and sweeping them.
//!
//! Both work in two passes. The first only reads, through an [`IdVisitor`], and finds every error.
//! The second moves the values, and rewrites their ids by a [`Remap`].

mod by_type;
mod error;
mod has_ids;
mod impls;
mod marks;
mod table;
mod visitor;

pub use self::error::RemapError;
pub use self::has_ids::HasIds;
pub use self::table::Remap;
pub use self::visitor::IdVisitor;
