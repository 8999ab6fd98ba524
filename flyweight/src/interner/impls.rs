//! The standard traits of an [`Interner`].

use core::fmt;
use core::hash::{BuildHasher, Hash};
use core::iter::zip;
use core::ops::Index;

use super::{
    Entry, Factory, Form, Handle, Interner, KeyLocation, Layout, Pool, Scoped, Slice, Slices, ToId,
};
use crate::Flyweight;
use crate::error::{expect_room, unknown_id};
use crate::raw::Pages;

/// By an id, or by what a lookup gave. Panics if there are fewer values.
impl<K: Form<V> + ?Sized, V: ?Sized, S, H: Handle<V>, I: ToId<H>> Index<I>
    for Interner<K, V, S, H>
{
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, id: I) -> &V {
        let number = id.__number();
        match self.raw.get(number) {
            Some(entry) => K::__Pages::value(entry),
            None => unknown_id(number.get(), self.len()),
        }
    }
}

impl<K: Form<V> + ?Sized, V: ?Sized, S: Default, H: Scoped<K, V, S>> Default
    for Interner<K, V, S, H>
{
    fn default() -> Self {
        Self::with_hasher(S::default())
    }
}

/// The clone has equal values under the same ids, and the same limit.
impl<K: Clone, V: Clone, S: Clone> Clone for Interner<K, V, S> {
    fn clone(&self) -> Self {
        Self::from_parts(self.raw.copy(self.len()), self.hasher.clone())
    }
}

/// The clone has equal values under the same ids, and the same limits.
impl<T: Slice + ?Sized, S: Clone, H> Clone for Interner<Slices, T, S, H> {
    fn clone(&self) -> Self {
        Self::from_parts(self.raw.copy(self.len()), self.hasher.clone())
    }
}

/// Shows each value under its id.
impl<K: Form<V> + ?Sized, V: fmt::Debug + ?Sized, S, H: Handle<V>> fmt::Debug
    for Interner<K, V, S, H>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries((1_u32..).zip(self.values())).finish()
    }
}

/// By the values of a pool or a factory, or else by pairs of key and value. Of those with equal
/// keys, the first stays. Panics at the limit.
impl<K: KeyLocation<V>, V, S: BuildHasher> Extend<K::Item> for Interner<K, V, S> {
    fn extend<I: IntoIterator<Item = K::Item>>(&mut self, items: I) {
        for item in items {
            expect_room(K::add(K::entry(item), &self.raw, &self.hasher));
        }
    }
}

impl<K: Layout<V> + ?Sized, V: ?Sized, S, H, Item> FromIterator<Item> for Interner<K, V, S, H>
where
    Self: Default + Extend<Item>,
{
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        let mut pool = Self::default();
        pool.extend(items);
        pool
    }
}

impl<K: Form<V> + ?Sized, V: ?Sized, S, H> Interner<K, V, S, H> {
    fn has_same_entries(
        &self,
        other: &Self,
        same: impl Fn(&Entry<K, V>, &Entry<K, V>) -> bool,
    ) -> bool {
        let ours = self.raw.entries();
        let theirs = other.raw.entries();
        ours.len() == theirs.len() && zip(ours, theirs).all(|(ours, theirs)| same(ours, theirs))
    }
}

/// The same keys and values under the same ids, whatever the limits are.
impl<K: Hash + Eq, V: PartialEq, S> PartialEq for Interner<K, V, S> {
    fn eq(&self, other: &Self) -> bool {
        self.has_same_entries(other, PartialEq::eq)
    }
}

/// The same values under the same ids, whatever the limits are.
impl<V: PartialEq, S> PartialEq for Pool<V, S> {
    fn eq(&self, other: &Self) -> bool {
        self.has_same_entries(other, |(_, ours), (_, theirs)| ours == theirs)
    }
}

/// The same keys under the same ids, whatever the limits and the fields outside the key are.
impl<V: Flyweight, S> PartialEq for Factory<V, S> {
    fn eq(&self, other: &Self) -> bool {
        self.has_same_entries(other, KeyLocation::is_same)
    }
}

/// The same values under the same ids, whatever the limits are.
impl<T: Slice + ?Sized, S, H> PartialEq for Interner<Slices, T, S, H> {
    fn eq(&self, other: &Self) -> bool {
        self.has_same_entries(other, PartialEq::eq)
    }
}

impl<K: Hash + Eq, V: Eq, S> Eq for Interner<K, V, S> {}

impl<V: Eq, S> Eq for Pool<V, S> {}

impl<V: Flyweight, S> Eq for Factory<V, S> {}

impl<T: Slice + ?Sized, S, H> Eq for Interner<Slices, T, S, H> {}
