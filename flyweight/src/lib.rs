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
//! Without the derive, a [`Pool`] shares any `Hash + Eq` values, and an [`Interner`] builds one
//! value for each key.
//!
//! | Handle | Size | Reads its value | The value lives |
//! |---|---|---|---|
//! | [`Id`] | 4 bytes | through the factory | as long as the factory |
//! | [`Ref`] | 16 bytes | by `Deref` | as long as the factory |
//! | [`Interned`], with `#[flyweight(global)]` | 4 bytes | by `Deref` | as long as the process |
//! | [`Shared`], with `#[flyweight(counted)]` | 8 bytes | by `Deref` | until its last handle drops |
//!
//! # Features
//!
//! - `std`, on by default: `global` and `counted` types, and path and OS string fields. Without it
//!   the crate needs only `alloc`, and its lock spins.
//! - `serde`: saving and loading factories and handles.

#![no_std]
#![cfg_attr(not(feature = "std"), allow(rustdoc::broken_intra_doc_links))]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

/// A handle that derefs prints as its value.
macro_rules! forward_formatting {
    ($handle:ty $(, $($bound:tt)+)?) => {
        impl<T: core::fmt::Debug $(+ $($bound)+)?> core::fmt::Debug for $handle {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Debug::fmt(&**self, f)
            }
        }

        impl<T: core::fmt::Display $(+ $($bound)+)?> core::fmt::Display for $handle {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(&**self, f)
            }
        }
    };
}

/// The iterator traits, for a type with a range of `indices` and a method `at(index)`.
macro_rules! iterate_by_index {
    ([$($params:tt)*] $iterator:ty => $item:ty) => {
        impl<$($params)*> Iterator for $iterator {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.nth(0)
            }

            #[inline]
            fn nth(&mut self, skipped: usize) -> Option<$item> {
                self.indices.nth(skipped).and_then(|index| self.at(index))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.indices.size_hint()
            }
        }

        impl<$($params)*> DoubleEndedIterator for $iterator {
            fn next_back(&mut self) -> Option<$item> {
                self.indices.next_back().and_then(|index| self.at(index))
            }
        }

        impl<$($params)*> ExactSizeIterator for $iterator {}

        impl<$($params)*> core::iter::FusedIterator for $iterator {}
    };
}

#[cfg(feature = "std")]
mod counted;
mod error;
#[allow(missing_docs, reason = "public only for generated code")]
mod field;
#[cfg(feature = "std")]
mod global;
mod hasher;
mod id;
mod id_map;
mod interner;
mod raw;
mod reference;
mod remap;
#[cfg(feature = "serde")]
mod saving;
mod str_pool;
#[allow(missing_docs, reason = "public only for generated code")]
mod symbol;
mod sync;
mod text;
mod traits;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use flyweight_derive::{Flyweight, HasIds};

#[cfg(feature = "std")]
pub use crate::counted::*;
pub use crate::error::Error;
pub use crate::field::{PairList, StrList};
#[cfg(feature = "std")]
pub use crate::global::*;
pub use crate::hasher::DefaultHashBuilder;
pub use crate::id::Id;
pub use crate::id_map::*;
pub use crate::interner::{Factory, Fields, Interner, IntoIter, Iter, Pool, Whole};
pub use crate::reference::Ref;
pub use crate::remap::*;
#[cfg(all(feature = "serde", feature = "std"))]
pub use crate::saving::*;
pub use crate::str_pool::{StrIter, StrPool};
#[cfg(feature = "std")]
pub use crate::symbol::Symbol;
#[doc(hidden)]
pub use crate::symbol::private as __symbols;
pub use crate::symbol::{ScopedSymbol, SymbolIter, SymbolPool};
pub use crate::traits::{Flyweight, FromKey};
