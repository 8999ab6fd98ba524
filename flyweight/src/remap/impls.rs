//! [`HasIds`] for ids, and for the standard types that have one owner.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::ffi::CString;
use alloc::rc::Rc;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::cmp::{Ordering, Reverse};
use core::convert::Infallible;
use core::ffi::CStr;
use core::marker::PhantomData;
use core::mem;
use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use core::num::{NonZero, Saturating, Wrapping};
use core::ops::{Range, RangeInclusive};
use core::sync::atomic;
use core::time::Duration;

use super::{HasIds, IdVisitor, Remap};
use crate::__private::may_hold_ids;
use crate::{Fields, Id, IdMap, Whole};

impl<T: ?Sized + 'static> HasIds for Id<T> {
    #[inline]
    fn visit_ids(&self, visitor: &mut IdVisitor) {
        visitor.visit(*self);
    }

    #[inline]
    fn rewrite_ids(&mut self, remap: &Remap) {
        remap.rewrite(self);
    }

    may_hold_ids!(|sought| sought.includes::<T>());
}

/// The keys keep nothing alive: an entry goes with its key, and its own ids count only while that
/// key lives.
impl<T: ?Sized + 'static, U: HasIds> HasIds for IdMap<T, U> {
    fn visit_ids(&self, visitor: &mut IdVisitor) {
        for (key, entry) in self {
            visitor.visit_entry(key, entry);
        }
    }

    fn rewrite_ids(&mut self, remap: &Remap) {
        if remap.may_change::<Id<T>>() {
            let entries = mem::take(self).into_iter();
            self.extend(entries.filter_map(|(key, entry)| Some((remap.get(key)?, entry))));
        }
        for (_, entry) in self {
            entry.rewrite_ids(remap);
        }
    }

    may_hold_ids!(|sought| <(Id<T>, U)>::__may_hold_ids(sought));
}

/// For types in which there is nothing to find.
macro_rules! no_ids {
    ($(#[$attribute:meta])* [$($generics:tt)*] $ty:ty) => {
        $(#[$attribute])*
        #[allow(dead_code, reason = "a type without a size is asked only by way of a value")]
        impl<$($generics)*> HasIds for $ty {
            #[inline(always)]
            fn visit_ids(&self, _: &mut IdVisitor) {}

            #[inline(always)]
            fn rewrite_ids(&mut self, _: &Remap) {}

            may_hold_ids!(|_| false);
        }
    };
    ($($ty:ty),*) => {$(no_ids!([] $ty);)*};
}

macro_rules! integers {
    ($($ty:ty),*) => {$(no_ids!($ty, NonZero<$ty>, Range<$ty>, RangeInclusive<$ty>);)*};
}

macro_rules! atomics {
    ($($width:literal: $($name:ident)*;)*) => {$($(
        no_ids!(#[cfg(target_has_atomic = $width)] [] atomic::$name);
    )*)*};
}

/// `Box` and `Cow` have impls for all their contents.
macro_rules! texts {
    ($($borrowed:ty: $owned:ty),*) => {$(
        no_ids!($owned, $borrowed, &$borrowed, Rc<$borrowed>);
        no_ids!(#[cfg(target_has_atomic = "ptr")] [] Arc<$borrowed>);
    )*};
}

no_ids! { (), bool, char, f32, f64, &[u8], Duration, Infallible, Ordering }
no_ids! { IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6 }
no_ids! { [T: ?Sized] PhantomData<T> }
no_ids! { Whole, Fields }
integers! { u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize }
texts! { str: String, CStr: CString }
atomics! {
    "8": AtomicBool AtomicU8 AtomicI8;
    "16": AtomicU16 AtomicI16;
    "32": AtomicU32 AtomicI32;
    "64": AtomicU64 AtomicI64;
    "ptr": AtomicUsize AtomicIsize;
}

/// For types that lend their contents. Each expression gives something to iterate over. `like T`
/// passes on whether a `T` may hold ids, which only a sized one can tell.
macro_rules! lends {
    ($(
        [$($generics:tt)*] $ty:ty: |$this:ident| $shared:expr, $exclusive:expr $(, like $item:ty)?;
    )*) => {$(
        #[allow(dead_code, reason = "a type without a size is asked only by way of a value")]
        impl<$($generics)*> HasIds for $ty {
            #[inline]
            fn visit_ids(&self, visitor: &mut IdVisitor) {
                let $this = self;
                for item in $shared {
                    item.visit_ids(visitor);
                }
            }

            #[inline]
            fn rewrite_ids(&mut self, remap: &Remap) {
                let $this = self;
                for item in $exclusive {
                    item.rewrite_ids(remap);
                }
            }

            $(may_hold_ids!(|sought| <$item>::__may_hold_ids(sought));)?
        }
    )*};
}

lends! {
    [T: HasIds] [T]: |items| items, items, like T;
    [T: HasIds] Vec<T>: |items| items, items, like T;
    [T: HasIds, const N: usize] [T; N]: |items| items, items, like T;
    [T: HasIds] VecDeque<T>: |items| items, items, like T;
    [T: HasIds] LinkedList<T>: |items| items, items, like T;
    [T: HasIds] Option<T>: |option| option.as_slice(), option.as_mut_slice(), like T;
    [T: HasIds + ?Sized] &mut T: |pointer| [&**pointer], [&mut **pointer];
    [T: HasIds] Reverse<T>: |wrapper| [&wrapper.0], [&mut wrapper.0], like T;
    [T: HasIds] Saturating<T>: |wrapper| [&wrapper.0], [&mut wrapper.0], like T;
    [T: HasIds] Wrapping<T>: |wrapper| [&wrapper.0], [&mut wrapper.0], like T;
}

impl<T: HasIds + ?Sized> HasIds for Box<T> {
    #[inline]
    fn visit_ids(&self, visitor: &mut IdVisitor) {
        (**self).visit_ids(visitor);
    }

    #[inline]
    fn rewrite_ids(&mut self, remap: &Remap) {
        (**self).rewrite_ids(remap);
    }

    // A type that may have no size cannot be asked, but boxed text is a common key.
    may_hold_ids!(|_| typeid::of::<T>() != typeid::of::<str>());
}

impl<T: HasIds, E: HasIds> HasIds for Result<T, E> {
    fn visit_ids(&self, visitor: &mut IdVisitor) {
        match self {
            Ok(value) => value.visit_ids(visitor),
            Err(error) => error.visit_ids(visitor),
        }
    }

    fn rewrite_ids(&mut self, remap: &Remap) {
        match self {
            Ok(value) => value.rewrite_ids(remap),
            Err(error) => error.rewrite_ids(remap),
        }
    }

    may_hold_ids!(|sought| <(T, E)>::__may_hold_ids(sought));
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        #[allow(non_snake_case, reason = "each field is named after its type")]
        impl<$first: HasIds, $($rest: HasIds),*> HasIds for ($first, $($rest),*) {
            #[inline]
            fn visit_ids(&self, visitor: &mut IdVisitor) {
                let ($first, $($rest),*) = self;
                $first.visit_ids(visitor);
                $($rest.visit_ids(visitor);)*
            }

            #[inline]
            fn rewrite_ids(&mut self, remap: &Remap) {
                let ($first, $($rest),*) = self;
                $first.rewrite_ids(remap);
                $($rest.rewrite_ids(remap);)*
            }

            may_hold_ids!(|sought| {
                $first::__may_hold_ids(sought) $(|| $rest::__may_hold_ids(sought))*
            });
        }

        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L M N O P);

fn rewritten<T: HasIds>(mut value: T, remap: &Remap) -> T {
    value.rewrite_ids(remap);
    value
}

/// An item's place depends on its ids, so all are taken out and put back.
macro_rules! sets {
    ($([$($generics:tt)*] $ty:ty: $take:expr;)*) => {$(
        impl<$($generics)*> HasIds for $ty {
            fn visit_ids(&self, visitor: &mut IdVisitor) {
                self.iter().for_each(|item| item.visit_ids(visitor));
            }

            fn rewrite_ids(&mut self, remap: &Remap) {
                if remap.may_change::<T>() {
                    let items = $take(self).into_iter().map(|item| rewritten(item, remap));
                    let items: Vec<_> = items.collect();
                    self.extend(items);
                }
            }

            may_hold_ids!(|sought| T::__may_hold_ids(sought));
        }
    )*};
}

/// Likewise, unless the ids are only in the values.
macro_rules! maps {
    ($([$($generics:tt)*] $ty:ty: $take:expr;)*) => {$(
        impl<$($generics)*> HasIds for $ty {
            fn visit_ids(&self, visitor: &mut IdVisitor) {
                for (key, value) in self {
                    key.visit_ids(visitor);
                    value.visit_ids(visitor);
                }
            }

            fn rewrite_ids(&mut self, remap: &Remap) {
                if remap.may_change::<K>() {
                    let pairs = $take(self).into_iter().map(|pair| rewritten(pair, remap));
                    let pairs: Vec<_> = pairs.collect();
                    self.extend(pairs);
                } else {
                    self.values_mut().for_each(|value| value.rewrite_ids(remap));
                }
            }

            may_hold_ids!(|sought| <(K, V)>::__may_hold_ids(sought));
        }
    )*};
}

sets! {
    [T: HasIds + Ord] BTreeSet<T>: mem::take;
    [T: HasIds + Ord] BinaryHeap<T>: mem::take;
}

maps! {
    [K: HasIds + Ord, V: HasIds] BTreeMap<K, V>: mem::take;
}

#[cfg(feature = "smallvec")]
lends! {
    [A: smallvec::Array<Item: HasIds>] smallvec::SmallVec<A>: |items| items, items, like A::Item;
}

#[cfg(feature = "indexmap")]
mod with_indexmap {
    use core::hash::{BuildHasher, Hash};

    use indexmap::{IndexMap, IndexSet};

    use super::*;

    sets! {
        [T: HasIds + Hash + Eq, S: BuildHasher] IndexSet<T, S>: |set| Self::drain(set, ..);
    }

    maps! {
        [K: HasIds + Hash + Eq, V: HasIds, S: BuildHasher] IndexMap<K, V, S>: |map| Self::drain(map, ..);
    }
}

#[cfg(feature = "std")]
mod with_std {
    use core::hash::{BuildHasher, Hash};
    use std::collections::{HashMap, HashSet};
    use std::ffi::{OsStr, OsString};
    use std::path::{Path, PathBuf};
    use std::time::{Instant, SystemTime};

    use super::*;

    no_ids! { Instant, SystemTime }
    texts! { OsStr: OsString, Path: PathBuf }

    sets! {
        [T: HasIds + Hash + Eq, S: BuildHasher] HashSet<T, S>: HashSet::drain;
    }

    maps! {
        [K: HasIds + Hash + Eq, V: HasIds, S: BuildHasher] HashMap<K, V, S>: HashMap::drain;
    }
}
