//! What a field's type must offer. Each bound carries the message its user reads when it fails.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a flyweight's key",
    label = "this must be `Hash + Eq + Clone`",
    note = "write `#[derive(Hash, PartialEq, Eq, Clone)]` on the type, or leave the field out of the key with `#[flyweight(skip)]`",
    note = "to hold a flyweight, this one included, write its handle, as in `Id<Self>`",
    note = "for floats, write `f32` or `f64` without an alias, bare or in an `Option`, `Vec` or array, or add `#[flyweight(borrow = [f32])]`"
)]
pub trait KeyField: Hash + Eq + Clone {}

#[diagnostic::do_not_recommend]
impl<T: Hash + Eq + Clone> KeyField for T {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is spelled like a type that is passed by value, but it is not `Copy`",
    note = "make it `Copy`, or write the field's type through an alias of another name"
)]
pub trait CopyField: Copy {}

#[diagnostic::do_not_recommend]
impl<T: Copy> CopyField for T {}

#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot be asked for by `&{B}`",
    label = "this must be `Borrow<{B}>` and `From<&{B}>`",
    note = "name a type that the field lends, such as `borrow = str` for a string, or remove `borrow`"
)]
pub trait Lends<B: ?Sized>: Borrow<B> {
    fn own(borrowed: &B) -> Self;
}

#[diagnostic::do_not_recommend]
impl<B: ?Sized, T: Borrow<B> + for<'b> From<&'b B>> Lends<B> for T {
    #[inline]
    fn own(borrowed: &B) -> Self {
        borrowed.into()
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot stand for a field in a flyweight's key",
    note = "the type after `borrow =` must be `Hash + Eq`"
)]
pub trait Viewable: Hash + Eq {}

#[diagnostic::do_not_recommend]
impl<T: Hash + Eq + ?Sized> Viewable for T {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is spelled like a standard type, but is another one",
    note = "write `#[flyweight(borrow = {B})]` on the field to ask by `&{B}`, or write its type through an alias of another name"
)]
pub trait StdOwner<B: ?Sized>: Borrow<B> {
    fn own(borrowed: &B) -> Self;
}

macro_rules! std_owners {
    ($($(#[$cfg:meta])* $owner:ty => $borrowed:ty,)*) => {$(
        $(#[$cfg])*
        #[diagnostic::do_not_recommend]
        impl StdOwner<$borrowed> for $owner {
            #[inline]
            fn own(borrowed: &$borrowed) -> Self {
                borrowed.into()
            }
        }
    )*};
}

std_owners! {
    String => str,
    Box<str> => str,
    Rc<str> => str,
    #[cfg(target_has_atomic = "ptr")]
    alloc::sync::Arc<str> => str,
    #[cfg(feature = "std")]
    std::path::PathBuf => std::path::Path,
    #[cfg(feature = "std")]
    std::ffi::OsString => std::ffi::OsStr,
}

#[diagnostic::do_not_recommend]
impl StdOwner<str> for Cow<'_, str> {
    fn own(borrowed: &str) -> Self {
        Cow::Owned(borrowed.to_owned())
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is spelled like a standard list, but is another type",
    note = "write `#[flyweight(borrow = [Item])]` on the field to ask by a slice, or write its type through an alias of another name"
)]
pub trait StdList: From<Vec<Self::Item>> + Borrow<[Self::Item]> {
    type Item;
}

impl<T> StdList for Vec<T> {
    type Item = T;
}

impl<T> StdList for Box<[T]> {
    type Item = T;
}
