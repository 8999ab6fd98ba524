//! Saving each shared value once.
//!
//! serde hands no state from a value to its fields, so the wrapper leaves its table in a
//! thread-local, where the handles inside it look for it.

mod load;
mod save;
mod symbols;

use core::cell::RefCell;
use core::mem::{self, ManuallyDrop};
use std::thread::LocalKey;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use self::load::load;
pub(crate) use self::save::{Identity, save};
pub(crate) use self::symbols::load_symbol;

/// Saves each distinct [`Interned`](crate::Interned) or [`Shared`](crate::Shared) inside it once,
/// and refers to it by a number after that.
///
/// Without it a handle is written out in full at each use, so a graph is saved as a tree, which can
/// be exponentially larger. Process-wide symbols are saved once too, except in human-readable
/// formats, where they stay text.
///
/// ```
/// use flyweight::{Flyweight, Interned, SaveOnce};
/// use serde::{Deserialize, Serialize};
///
/// #[derive(Flyweight, Debug, Serialize, Deserialize)]
/// #[flyweight(global)]
/// struct Country(String);
///
/// let trips = ["NZ", "FR", "NZ"].map(|code| CountryFactory::global().get(code));
/// let json = serde_json::to_string(&SaveOnce(&trips))?;
/// assert_eq!(json, r#"[[1,"NZ"],[2,"FR"],[1]]"#);
///
/// let SaveOnce(loaded): SaveOnce<[Interned<Country>; 3]> = serde_json::from_str(&json)?;
/// assert_eq!(loaded, trips);
/// # Ok::<(), serde_json::Error>(())
/// ```
///
/// The entries must be read in the order in which they were written, or loading is an error. So
/// they cannot pass through `#[serde(flatten)]`, a `serde_json::Value` or TOML, and bitcode cannot
/// hold them at all: see [Saving](crate::manual::saving). A wrapper inside another starts a table
/// of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SaveOnce<T>(pub T);

impl<T: Serialize> Serialize for SaveOnce<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let _scope = Scope::enter(&save::TABLE, save::Written::default());
        self.0.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for SaveOnce<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let _scope = Scope::enter(&load::TABLE, load::Loaded::for_format(&deserializer));
        T::deserialize(deserializer).map(Self)
    }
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
