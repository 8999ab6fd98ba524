//! Share equal values. Derive [`Flyweight`](derive@Flyweight) on a struct or an enum, and get a
//! typed, thread-safe factory that keeps one object for each distinct value.
//!
//! ```
//! use flyweight::Flyweight;
//!
//! #[derive(Flyweight, Debug)]
//! struct Terrain {
//!     name: String,
//!     cost: u32,
//!     symbol: char,
//! }
//!
//! let terrains = TerrainFactory::new();
//! let grass = terrains.get("grass", 1, '.'); // created on first request
//! assert_eq!(grass, terrains.get("grass", 1, '.')); // no lock, no allocation
//!
//! let id = grass.to_id(); // 4 bytes, numbered from 1 in creation order
//! assert_eq!(id.get(), 1);
//! assert_eq!(terrains[id].name, "grass");
//! ```
//!
//! For strings there is [`Symbol`], which needs no declaration, and [`symbols!`] and [`StrPool`]:
//!
//! ```
//! # #[cfg(feature = "std")] {
//! let moss = flyweight::Symbol::new("moss"); // 4 bytes, and compared as a number
//! assert_eq!(moss.as_str(), "moss");
//! # }
//! ```
//!
//! An [`Atom`], or a type that [`atoms!`] declares, is a string that is freed with its last copy, and a
//! [`CountedPool`] frees lists and other values so.
//!
//! A [`SlicePool`] shares bytes and lists, a [`Pool`] any `Hash + Eq` values, and an [`Interner`]
//! builds one value for each key. [`Resolve`] reads any of them. To pick one, see the table at the
//! top of [Choosing](manual::choosing).
//!
//! | Handle | Size | Reads its value | The value lives |
//! |---|---|---|---|
//! | [`Id`] | 4 bytes | through the factory | as long as the factory |
//! | [`Ref`] | 16 bytes, or 24 for a `str` or a slice | by `Deref` | as long as the factory |
//! | [`Interned`], with `#[flyweight(global)]` | 4 bytes | by `Deref` | as long as the process |
//! | [`Shared`], with `#[flyweight(counted)]` or a [`CountedPool`] | 8 bytes | by `Deref` | until its last handle drops |
//!
//! # Manual
//!
//! | Page | Contents |
//! |---|---|
//! | [Choosing](manual::choosing) | which pool and which handle, their costs, recipes, limits, `no_std` |
//! | [The derive](derive@Flyweight) | what is generated, the field table, enums, attributes |
//! | [Strings](manual::strings) | `Symbol`, `symbols!`, `StrPool` and `Atom`; moving from another interner |
//! | [Merging and sweeping](manual::merging) | the same ids on any number of threads; dropping unused values |
//! | [Saving](manual::saving) | serde support, packed pools, and their frozen formats |
//! | [Performance](manual::performance) | measured times and sizes; where we lose, and why |
//! | [Design](manual::design) | the promises, how the parts fit, and why the `unsafe` is sound |
//!
//! # Features
//!
//! - `std`, on by default: `global` and `counted` types, `CountedPool`, process-wide symbols, atoms,
//!   and path and OS string fields. Without it the crate needs only `alloc`, and its lock only spins.
//! - `serde`: `Serialize` and `Deserialize` for factories, pools and handles.
//! - `save-once`: `SaveOnce::to_bytes` and `from_bytes`, for graphs of handles. It needs `std` and `serde`, and turns them on.
//! - `packed`: `PackedPool`, a read-only pool of strings that opens from its bytes without a copy.
//! - `smallvec`, `indexmap`: [`HasIds`](trait@HasIds) for `SmallVec`, and for `IndexMap` and `IndexSet`.

#![no_std]
#![cfg_attr(not(feature = "std"), allow(rustdoc::broken_intra_doc_links))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[macro_use]
mod macros;

#[cfg(feature = "std")]
#[macro_use]
mod counted;

mod atom;
mod error;
#[allow(missing_docs, reason = "public only for generated code")]
mod field;
#[cfg(feature = "std")]
mod global;
mod hasher;
mod id;
mod id_map;
// The `tests` crate runs the manual's examples, which need every feature and some other crates.
#[cfg(all(doc, not(doctest)))]
pub mod manual;
#[cfg(feature = "packed")]
mod packed;
mod raw;
mod reference;
#[allow(missing_docs, reason = "public only for generated code")]
mod remap;
mod resolve;
#[cfg(feature = "serde")]
mod saving;
#[allow(missing_docs, reason = "public only for generated code")]
mod symbol;
mod sync;
mod table;
mod text;
mod traits;

#[doc(hidden)]
pub mod __private;

/// Gives a struct or an enum a typed, thread-safe factory, which shares its equal values.
///
#[cfg_attr(all(doc, not(doctest)), doc = include_str!("../docs/derive.md"))]
///
pub use flyweight_derive::Flyweight;
/// Finds the ids in a struct or an enum, so that a merge or a sweep can rewrite them.
///
/// ```
/// #[derive(flyweight::HasIds)]
/// struct Module {
///     exports: Vec<(flyweight::Id<str>, u32)>,
///     #[has_ids(skip)]
///     source: std::fs::File,
/// }
/// ```
///
pub use flyweight_derive::HasIds;
/// Gives a struct of pools the methods of [`Pools`](trait@Pools), which has an example.
///
pub use flyweight_derive::Pools;

#[cfg(feature = "std")]
/// <span class="stab portability">needs std</span>
pub use crate::atom::{Atom, AtomPool};
#[cfg(feature = "std")]
/// <span class="stab portability">needs std</span>
pub use crate::counted::{
    Countable, CountedFactory, CountedPool, GlobalCounted, Shared, WeakShared,
};
pub use crate::error::Error;
pub use crate::field::{PairList, StrList};
#[cfg(feature = "std")]
/// <span class="stab portability">needs std</span>
pub use crate::global::{Global, GlobalFactory, Interned};
pub use crate::hasher::DefaultHashBuilder;
pub use crate::id::Id;
pub use crate::id_map::{IdMap, IdMapIntoIter, IdMapIter, IdMapIterMut};
#[cfg(feature = "packed")]
/// <span class="stab portability">needs packed</span>
pub use crate::packed::{PackedIter, PackedKey, PackedPool, PackedStrPool, UnpackError};
pub use crate::raw::Slice;
pub use crate::reference::Ref;
pub use crate::remap::{HasIds, IdVisitor, Pools, Remap, RemapError, Snapshot};
pub use crate::resolve::Resolve;
#[cfg(all(feature = "serde", feature = "std"))]
/// <span class="stab portability">needs serde and std</span>
pub use crate::saving::once::SaveOnce;
#[cfg(feature = "save-once")]
/// <span class="stab portability">needs save-once</span>
pub use crate::saving::once::SaveOnceError;
#[cfg(feature = "std")]
/// <span class="stab portability">needs std</span>
pub use crate::symbol::Symbol;
pub use crate::symbol::{ScopedSymbol, SymbolPool};
pub use crate::table::{
    Factory, Fields, Form, Handle, Interner, IntoIter, Iter, Keyed, Layout, Pool, Scoped,
    SlicePool, Slices, StrPool, Table, ToId, Whole,
};
pub use crate::traits::{Flyweight, FromKey};
