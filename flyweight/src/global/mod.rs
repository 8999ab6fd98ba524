//! Values that live as long as the process.

mod interned;

pub use self::interned::Interned;
use crate::raw::Core;
use crate::{DefaultHashBuilder, Fields, Flyweight, Interner};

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
/// The generated `{Type}Factory::global()` adds `get` and `find`, and derefs to this.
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
pub type GlobalFactory<T> = Interner<Fields, T, DefaultHashBuilder, Interned<T>>;

/// For the static of a derived type. Another would give handles that read from that one.
pub fn global_factory<T>() -> GlobalFactory<T> {
    let hasher = DefaultHashBuilder::default();
    Interner::from_parts(Core::new(0, &hasher), hasher)
}
