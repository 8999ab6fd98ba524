//! A side table by id.

mod iter;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

pub use self::iter::{IdMapIntoIter, IdMapIter, IdMapIterMut};
use crate::Id;

/// A side table that attaches a `U` to values of `T`, by their ids. A scoped symbol serves as its id.
///
/// It is a vector, so access is O(1) with no hashing, and its memory grows with the highest id
/// inserted. Check an id from outside with `resolve` before you insert it.
///
/// ```
/// use flyweight::{IdMap, Pool};
///
/// let words: Pool<String> = Pool::new();
/// let mut uses: IdMap<String, u32> = IdMap::new();
/// for word in ["to", "be", "or", "not", "to", "be"] {
///     *uses.get_or_insert_with(words.intern(word).to_id(), || 0) += 1;
/// }
/// assert_eq!(uses[words.intern("be").to_id()], 2);
/// ```
pub struct IdMap<T: ?Sized, U> {
    slots: Vec<Option<U>>,
    len: usize,
    keys: PhantomData<Id<T>>,
}

impl<T: ?Sized, U> IdMap<T, U> {
    /// An empty map. It allocates nothing.
    pub const fn new() -> Self {
        Self {
            slots: Vec::new(),
            len: 0,
            keys: PhantomData,
        }
    }

    /// How many ids have an entry.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether no id has an entry.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The entry for `id`.
    #[inline]
    pub fn get(&self, id: impl Into<Id<T>>) -> Option<&U> {
        self.slots.get(id.into().index())?.as_ref()
    }

    /// The entry for `id`, to change.
    #[inline]
    pub fn get_mut(&mut self, id: impl Into<Id<T>>) -> Option<&mut U> {
        self.slots.get_mut(id.into().index())?.as_mut()
    }

    /// Whether `id` has an entry.
    pub fn contains_key(&self, id: impl Into<Id<T>>) -> bool {
        self.get(id).is_some()
    }

    /// Sets the entry for `id`, and returns the one it had.
    pub fn insert(&mut self, id: impl Into<Id<T>>, entry: U) -> Option<U> {
        let old = slot(&mut self.slots, id.into().index()).replace(entry);
        self.len += usize::from(old.is_none());
        old
    }

    /// The entry for `id`, made by `make` if there is none.
    pub fn get_or_insert_with(&mut self, id: impl Into<Id<T>>, make: impl FnOnce() -> U) -> &mut U {
        slot(&mut self.slots, id.into().index()).get_or_insert_with(|| {
            let entry = make();
            self.len += 1;
            entry
        })
    }

    /// Takes out the entry for `id`.
    pub fn remove(&mut self, id: impl Into<Id<T>>) -> Option<U> {
        let old = self.slots.get_mut(id.into().index())?.take()?;
        self.len -= 1;
        Some(old)
    }

    /// Removes every entry, and keeps the memory.
    pub fn clear(&mut self) {
        self.len = 0;
        self.slots.clear();
    }

    /// Removes the entries for which `keep` returns `false`.
    pub fn retain(&mut self, mut keep: impl FnMut(Id<T>, &mut U) -> bool) {
        for id in (0..self.slots.len()).map(Id::at) {
            if self.get_mut(id).is_some_and(|entry| !keep(id, entry)) {
                self.remove(id);
            }
        }
    }

    /// The ids that have an entry, in order.
    pub fn keys(&self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + Clone {
        self.iter().map(|(id, _)| id)
    }

    /// The entries in id order, without their ids.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &U> + ExactSizeIterator + Clone {
        self.iter().map(|(_, entry)| entry)
    }

    /// The entries in id order, without their ids, to change.
    pub fn values_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut U> + ExactSizeIterator {
        self.iter_mut().map(|(_, entry)| entry)
    }

    /// The entries in id order.
    pub fn iter(&self) -> IdMapIter<'_, T, U> {
        self.into_iter()
    }

    /// The entries in id order, to change.
    pub fn iter_mut(&mut self) -> IdMapIterMut<'_, T, U> {
        self.into_iter()
    }
}

fn slot<U>(slots: &mut Vec<Option<U>>, index: usize) -> &mut Option<U> {
    if index >= slots.len() {
        slots.resize_with(index + 1, || None);
    }
    &mut slots[index]
}

impl<T: ?Sized, U, K: Into<Id<T>>> Index<K> for IdMap<T, U> {
    type Output = U;

    #[inline]
    #[track_caller]
    fn index(&self, key: K) -> &U {
        let id = key.into();
        match self.get(id) {
            Some(entry) => entry,
            None => no_entry(id.get()),
        }
    }
}

impl<T: ?Sized, U, K: Into<Id<T>>> IndexMut<K> for IdMap<T, U> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, key: K) -> &mut U {
        let id = key.into();
        match self.get_mut(id) {
            Some(entry) => entry,
            None => no_entry(id.get()),
        }
    }
}

#[cold]
#[track_caller]
fn no_entry(id: u32) -> ! {
    panic!("id {id} has no entry in this IdMap")
}

impl<T: ?Sized, U> Default for IdMap<T, U> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: ?Sized, U: Clone> Clone for IdMap<T, U> {
    fn clone(&self) -> Self {
        let slots = self.slots.clone();
        Self { slots, ..*self }
    }
}

impl<T: ?Sized, U: PartialEq> PartialEq for IdMap<T, U> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl<T: ?Sized, U: Eq> Eq for IdMap<T, U> {}

impl<T: ?Sized, U: fmt::Debug> fmt::Debug for IdMap<T, U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

impl<T: ?Sized, U, K: Into<Id<T>>> Extend<(K, U)> for IdMap<T, U> {
    fn extend<I: IntoIterator<Item = (K, U)>>(&mut self, entries: I) {
        for (id, entry) in entries {
            self.insert(id, entry);
        }
    }
}

impl<T: ?Sized, U, K: Into<Id<T>>> FromIterator<(K, U)> for IdMap<T, U> {
    fn from_iter<I: IntoIterator<Item = (K, U)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}
