//! The trait that every pool with ids has.

use core::ops::Deref;

use crate::{Form, Handle, Table};

/// A pool or a factory whose values have ids. It is the one trait to name in code for any of them:
///
/// ```
/// use std::fmt::Display;
///
/// use flyweight::{Pool, Resolve, StrPool};
///
/// fn show<P: Resolve<Value: Display>>(pool: &P, row: &[P::Handle]) -> Option<String> {
///     let cell = |&handle| pool.value_of(handle).map(ToString::to_string);
///     Some(row.iter().map(cell).collect::<Option<Vec<_>>>()?.join(" "))
/// }
///
/// let words = StrPool::new();
/// let row = words.intern_batch(["to", "and", "fro"]);
/// assert_eq!(show(&words, &row).unwrap(), "to and fro");
///
/// let numbers: Pool<u8> = [7, 3].into_iter().collect();
/// let all: Vec<_> = numbers.handles().collect();
/// assert_eq!(show(&numbers, &all).unwrap(), "7 3");
/// ```
///
/// Whatever derefs to one has it too, as a generated factory, a reference or an `Arc` does.
/// A counted factory or pool has not, since its values have no ids.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a pool whose values have ids",
    note = "every pool and factory is one, except a `counted` factory or a `CountedPool`"
)]
pub trait Resolve {
    /// An [`Id`](crate::Id), or a scoped symbol.
    type Handle: Copy;

    /// What a handle stands for.
    type Value: ?Sized;

    /// The value for `handle`, or `None` if there are fewer values. It takes no lock.
    ///
    /// A handle from another pool of the same type names the value with that number here.
    fn value_of(&self, handle: Self::Handle) -> Option<&Self::Value>;

    /// The handles of the values that exist now, in creation order.
    fn handles(&self) -> impl DoubleEndedIterator<Item = Self::Handle> + ExactSizeIterator;
}

impl<W: Form<V>, V: ?Sized, S, H: Handle<Value = V>> Resolve for Table<W, V, S, H> {
    type Handle = H::Id;
    type Value = V;

    #[inline]
    fn value_of(&self, id: H::Id) -> Option<&V> {
        self.value(id.__to_number())
    }

    fn handles(&self) -> impl DoubleEndedIterator<Item = H::Id> + ExactSizeIterator {
        self.ids()
    }
}

#[diagnostic::do_not_recommend]
impl<P: Deref<Target: Resolve>> Resolve for P {
    type Handle = <P::Target as Resolve>::Handle;
    type Value = <P::Target as Resolve>::Value;

    #[inline]
    fn value_of(&self, handle: Self::Handle) -> Option<&Self::Value> {
        (**self).value_of(handle)
    }

    fn handles(&self) -> impl DoubleEndedIterator<Item = Self::Handle> + ExactSizeIterator {
        (**self).handles()
    }
}
