//! The standard traits of a [`Table`].

use core::fmt;
use core::hash::{BuildHasher, Hash};
use core::iter::zip;
use core::ops::Index;

use super::{
    Entry, Factory, Form, Handle, Interner, KeyLocation, Layout, Pool, Scoped, Slices, Table, ToId,
};
use crate::error::{expect_room, unknown_id};
use crate::raw::{Core, Duplicate, Pages, RecordPages};
use crate::{Flyweight, Slice};

/// By an id, or by what a lookup gave. Panics if there are fewer values.
impl<W: Form<V>, V: ?Sized, S, H: Handle<Value = V>, I: ToId<H>> Index<I> for Table<W, V, S, H> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, id: I) -> &V {
        let number = id.__number();
        match self.raw.get(number) {
            Some(entry) => W::__Pages::value(entry),
            None => unknown_id(number.get(), self.len()),
        }
    }
}

impl<W: Form<V>, V: ?Sized, S: Default, H: Scoped<W, V, S>> Default for Table<W, V, S, H> {
    fn default() -> Self {
        Self::with_hasher(S::default())
    }
}

impl<W: Form<V, __Readable: Duplicate>, V: ?Sized, S: Clone, H> Table<W, V, S, H> {
    /// A table with the first `len` values.
    pub(crate) fn copy(&self, len: usize) -> Self {
        Self::from_parts(self.raw.copy(len), self.hasher.clone())
    }
}

/// The clone has equal values under the same ids, and the same limit.
impl<K: Clone, V: Clone, S: Clone> Clone for Interner<K, V, S> {
    fn clone(&self) -> Self {
        self.copy(self.len())
    }
}

/// The clone has equal values under the same ids, and the same limit.
impl<V: Clone, S: Clone> Clone for Pool<V, S> {
    fn clone(&self) -> Self {
        self.copy(self.len())
    }
}

/// The clone has equal values under the same ids, and the same limit.
impl<V: Clone, S: Clone> Clone for Factory<V, S> {
    fn clone(&self) -> Self {
        self.copy(self.len())
    }
}

/// The clone has equal values under the same ids, and the same limits.
impl<T: Slice + ?Sized, S: Clone, H> Clone for Table<Slices, T, S, H> {
    fn clone(&self) -> Self {
        self.copy(self.len())
    }
}

/// Shows each value under its id.
impl<W: Form<V>, V: fmt::Debug + ?Sized, S, H: Handle<Value = V>> fmt::Debug for Table<W, V, S, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries((1_u32..).zip(self.values())).finish()
    }
}

fn add_all<K: KeyLocation<V>, V>(
    items: impl IntoIterator<Item = K::Item>,
    core: &Core<RecordPages<K, V>>,
    hasher: &impl BuildHasher,
) {
    for item in items {
        expect_room(K::add(K::entry(item), core, hasher));
    }
}

/// Of pairs with equal keys, the first stays. Panics at the limit.
impl<K: Hash + Eq, V, S: BuildHasher> Extend<(K, V)> for Interner<K, V, S> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) {
        add_all(pairs, &self.raw, &self.hasher);
    }
}

/// Of equal values, the first stays. Panics at the limit.
impl<V: Hash + Eq, S: BuildHasher> Extend<V> for Pool<V, S> {
    fn extend<I: IntoIterator<Item = V>>(&mut self, values: I) {
        add_all(values, &self.raw, &self.hasher);
    }
}

/// Of values with equal keys, the first stays. Panics at the limit.
impl<V: Flyweight, S: BuildHasher> Extend<V> for Factory<V, S> {
    fn extend<I: IntoIterator<Item = V>>(&mut self, values: I) {
        add_all(values, &self.raw, &self.hasher);
    }
}

impl<W: Layout<V>, V: ?Sized, S, H, Item> FromIterator<Item> for Table<W, V, S, H>
where
    Self: Default + Extend<Item>,
{
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        let mut pool = Self::default();
        pool.extend(items);
        pool
    }
}

impl<W: Form<V>, V: ?Sized, S, H> Table<W, V, S, H> {
    fn has_same_entries(
        &self,
        other: &Self,
        same: impl Fn(&Entry<W, V>, &Entry<W, V>) -> bool,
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
impl<T: Slice + ?Sized, S, H> PartialEq for Table<Slices, T, S, H> {
    fn eq(&self, other: &Self) -> bool {
        self.has_same_entries(other, PartialEq::eq)
    }
}

impl<K: Hash + Eq, V: Eq, S> Eq for Interner<K, V, S> {}

impl<V: Eq, S> Eq for Pool<V, S> {}

impl<V: Flyweight, S> Eq for Factory<V, S> {}

impl<T: Slice + ?Sized, S, H> Eq for Table<Slices, T, S, H> {}
