//! Values that live as long as the process.

mod interned;

use core::fmt;
use core::ops::Deref;

pub use self::interned::Interned;
use crate::raw::Core;
use crate::{DefaultHashBuilder, Fields, Flyweight, Iter, Table};

/// A type derived with `#[flyweight(global)]` and without `counted`.
///
/// ```
/// use flyweight::{Flyweight, Global, Interned};
///
/// fn share_all<T: Global>(values: Vec<T>) -> Vec<Interned<T>> {
///     values.into_iter().map(Interned::new).collect()
/// }
///
/// #[derive(Flyweight)]
/// #[flyweight(global)]
/// struct Port(u16);
///
/// let ports = share_all(vec![Port(80), Port(80)]);
/// assert!(ports[0] == ports[1]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no global factory that gives `Interned` handles",
    note = "if the type is yours, write `#[derive(Flyweight)]` and `#[flyweight(global)]` on it; a `counted` type's handle is `Shared`",
    note = "if it is not, write those on a struct that holds it, or use `Symbol` for text"
)]
pub trait Global: Flyweight + Send + Sync + 'static {
    #[doc(hidden)]
    fn __factory() -> &'static GlobalFactory<Self>;
}

/// The process-wide factory of a [`Global`] type. Its handles are [`Interned`].
///
/// The generated `{Type}Factory::global()` adds `get` and `find`, and derefs to this. This has the methods of
/// a [`Factory`](crate::Factory) that take `&self`. In them, `H::Ref` is an `Interned<T>` and `H::Id` an [`Id<T>`](crate::Id).
///
/// ```
/// #[derive(flyweight::Flyweight)]
/// #[flyweight(global)]
/// struct Port(u16);
///
/// let ports = PortFactory::global();
/// let http = ports.get(80);
/// assert!(ports.resolve(http.to_id()) == Some(http));
/// assert_eq!(ports.iter().map(|port| port.0).collect::<Vec<_>>(), [80]);
/// ```
// No alias, whose page would list constructors and `clear`.
pub struct GlobalFactory<T>(Table<Fields, T, DefaultHashBuilder, Interned<T>>);

impl<T> Deref for GlobalFactory<T> {
    type Target = Table<Fields, T, DefaultHashBuilder, Interned<T>>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: fmt::Debug> fmt::Debug for GlobalFactory<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'f, T> IntoIterator for &'f GlobalFactory<T> {
    type Item = Interned<T>;
    type IntoIter = Iter<'f, Fields, T, Interned<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// For the static of a derived type. Another would give handles that read from that one.
pub fn global_factory<T>() -> GlobalFactory<T> {
    let hasher = DefaultHashBuilder::default();
    GlobalFactory(Table::from_parts(Core::new(0, &hasher), hasher))
}
