//! Everything that generated code names, so that it depends on nothing in the user's scope.
//! None of it is public API.

mod forward;

pub use alloc::borrow::Cow;
pub use alloc::boxed::Box;
pub use alloc::string::String;
pub use alloc::vec::{IntoIter as VecIntoIter, Vec};
pub use core::borrow::Borrow;
pub use core::clone::Clone;
pub use core::cmp::{Eq, Ord, Ordering, PartialEq, PartialOrd};
pub use core::convert::{AsRef, From, Into};
pub use core::default::Default;
pub use core::fmt::{self, Debug, Formatter, Result as FmtResult};
pub use core::hash::{BuildHasher, Hash, Hasher};
pub use core::iter::{Extend, FromIterator, IntoIterator};
pub use core::marker::{Copy, Send, Sized, Sync};
pub use core::mem::drop;
pub use core::num::NonZeroU32;
pub use core::ops::{Deref, DerefMut, FnOnce};
pub use core::option::Option;
pub use core::primitive::{bool, str, u8, u32, usize};
pub use core::result::Result;
pub use core::str::FromStr;
pub use core::stringify;
#[cfg(feature = "std")]
pub use std::{ffi::OsStr, path::Path, rc::Rc, sync::Arc};

pub use flyweight_derive::{number_atoms, number_symbols};
#[cfg(feature = "std")]
pub use once_cell::sync::Lazy;
#[cfg(feature = "serde")]
pub use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[cfg(feature = "std")]
pub use crate::atom::hash_atom;
#[cfg(feature = "std")]
pub use crate::atom::presets::{index as preset_index, index_len as preset_index_len};
#[cfg(feature = "std")]
pub use crate::counted::{AtomType, Word};
pub use crate::error::expect_room;
pub use crate::field::*;
#[cfg(feature = "std")]
pub use crate::global::global_factory;
#[cfg(flyweight_loom)]
pub use crate::raw::PAGES_ARE_GIVEN_BACK;
pub use crate::remap::for_derives::*;
#[cfg(feature = "std")]
pub use crate::symbol::{ProcessWide, ProcessWidePool};
pub use crate::symbol::{debug_number, id_of, number_of, preset};
#[cfg(all(feature = "serde", feature = "std"))]
pub use crate::symbol::{load_text, save_atom, save_symbol};
pub use crate::{
    __forward_collection as forward_collection, __forward_constructors as forward_constructors,
    __forward_reading as forward_reading,
};
pub use crate::{__if_serde as if_serde, __needs_std as needs_std};

#[diagnostic::on_unimplemented(
    message = "a `skip` field is filled by `Default`, which `{Self}` does not implement",
    label = "this must be `Default`",
    note = "implement `Default`, or write `#[flyweight(supplied)]` and pass the value to `get_with`"
)]
pub trait Skipped {
    fn fill() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Skipped for T {
    fn fill() -> Self {
        T::default()
    }
}

/// Never implemented. It bounds the `get` of a type that cannot have one, for the sake of its message.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has a `supplied` field, so its key alone cannot build it",
    label = "write `get_with(key fields.., || value)` or `try_get_with` instead"
)]
pub trait NothingSupplied {
    fn impossible() -> !;
}

#[cfg(feature = "std")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be `global`, because threads cannot share it",
    label = "this needs every field to be `Send + Sync`",
    note = "write `Arc` for `Rc`, and `Mutex`, `OnceLock` or an atomic for a cell, or remove `global`"
)]
pub trait ThreadSafe {}

#[cfg(feature = "std")]
#[diagnostic::do_not_recommend]
impl<T: Send + Sync> ThreadSafe for T {}

/// Names the type of a global factory's static. If threads cannot share the values, it has none, and
/// the compiler says so without a tour of the interner's insides.
#[cfg(feature = "std")]
pub trait HasStatic {
    type Static<F>;
}

#[cfg(feature = "std")]
impl<T: ThreadSafe> HasStatic for T {
    type Static<F> = Lazy<F>;
}

/// Prints a key as `derive(Debug)` would. `names` are those of its fields, if they have any, with a
/// space between them: one string compiles faster than a list.
pub fn debug_key(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    names: &str,
    parts: &[&dyn fmt::Debug],
) -> fmt::Result {
    if names.is_empty() {
        let mut tuple = f.debug_tuple(title);
        parts.iter().for_each(|part| _ = tuple.field(part));
        return tuple.finish();
    }
    let mut record = f.debug_struct(title);
    for (name, part) in names.split(' ').zip(parts) {
        record.field(name, part);
    }
    record.finish()
}

// A `cfg` in generated code would test the user's features, so these macros test ours.

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($items:tt)*) => {};
}

#[cfg(feature = "std")]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_std {
    ({ $($items:tt)* } else { $($error:tt)* }) => { $($items)* };
}

#[cfg(not(feature = "std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_std {
    ({ $($items:tt)* } else { $($error:tt)* }) => { $($error)* };
}
