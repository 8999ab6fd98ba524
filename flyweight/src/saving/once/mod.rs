//! Saving each shared value once.
//!
//! serde hands no state from a value to its fields, so the table of entries is in a thread-local,
//! where the handles look for it.

#[cfg(feature = "save-once")]
mod bytes;
#[cfg(feature = "save-once")]
mod digest;
mod load;
#[cfg(not(feature = "save-once"))]
mod load_only;
#[cfg(feature = "save-once")]
mod save;
#[cfg(feature = "save-once")]
mod stack;
mod symbols;
#[cfg(feature = "save-once")]
mod writer;

use alloc::boxed::Box;
use core::any::{Any, TypeId};
use core::cell::RefCell;
use core::mem::{self, ManuallyDrop};
use std::thread::LocalKey;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[cfg(feature = "save-once")]
pub use self::bytes::SaveOnceError;
pub(crate) use self::load::{load, note_cause};
#[cfg(not(feature = "save-once"))]
use self::load_only::{self as save, self as stack};
pub(crate) use self::save::{checked, checked_box, save};
pub(crate) use self::symbols::load_symbol;

/// Saves a graph of [`Interned`](crate::Interned) or [`Shared`](crate::Shared) values, with each
/// distinct value, atom and process-wide symbol written once.
///
/// ```
/// # #[cfg(feature = "save-once")] {
/// use flyweight::{SaveOnce, Symbol};
///
/// let trips = ["NZ", "FR", "NZ"].map(Symbol::new);
/// let bytes = SaveOnce::to_bytes(&trips).unwrap();
/// assert_eq!(SaveOnce::from_bytes(&bytes), Ok(trips));
/// # }
/// ```
///
/// As a `Deserialize` wrapper it reads [the files of other formats](crate::manual::saving#older-files)
/// that earlier releases wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SaveOnce<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for SaveOnce<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A nested wrapper may be in buffered content, which hides the format, so the outer one is asked.
        let is_binary = !deserializer.is_human_readable() || load::format_is_binary() == Some(true);
        let read = || {
            let _scope = Scope::enter(&load::TABLE, load::Loaded::new(is_binary));
            T::deserialize(deserializer).map(Self)
        };
        stack::for_root(read).map_err(Error::custom)?
    }
}

/// What tells one shared object from all others.
#[cfg_attr(
    not(feature = "save-once"),
    expect(dead_code, reason = "only a save reads it")
)]
pub(crate) enum Identity<'h> {
    /// The type of a process-wide handle, and its number.
    Numbered(TypeId, u32),
    /// The type of a counted handle, and its bits. The function gives something that keeps a later
    /// object from taking those bits.
    Counted(TypeId, u64, &'h dyn Fn() -> Box<dyn Any>),
}

/// The table of this thread's innermost wrapper. Its [`Scope`] frees it. Having no destructor, the
/// thread-local stays usable while the thread's others, which may save something, are destroyed.
struct Current<T>(RefCell<ManuallyDrop<Option<T>>>);

impl<T> Current<T> {
    const fn new() -> Self {
        Self(RefCell::new(ManuallyDrop::new(None)))
    }

    fn replace(&self, table: Option<T>) -> Option<T> {
        mem::replace(&mut self.0.borrow_mut(), table)
    }

    /// `None` outside any wrapper. The table is borrowed meanwhile, so `action` runs no user code.
    fn with<R>(&self, action: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.0.borrow_mut().as_mut().map(action)
    }
}

/// Puts the outer wrapper's table back, after an error or a panic too.
struct Scope<T: 'static> {
    current: &'static LocalKey<Current<T>>,
    outer: Option<T>,
}

impl<T> Scope<T> {
    fn enter(current: &'static LocalKey<Current<T>>, table: T) -> Self {
        let outer = current.with(|current| current.replace(Some(table)));
        Self { current, outer }
    }
}

impl<T> Drop for Scope<T> {
    fn drop(&mut self) {
        let outer = self.outer.take();
        drop(self.current.with(|current| current.replace(outer)));
    }
}
