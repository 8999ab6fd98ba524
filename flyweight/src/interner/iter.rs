use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use super::{Interner, to_ref};
use crate::raw::{Core, IntoEntries};
use crate::{Id, Ref};

/// The values of an [`Interner`] in creation order, as they stood when iteration began.
///
/// ```
/// let numbers: flyweight::Pool<u8> = [7, 3, 7].into_iter().collect();
/// let values: Vec<u8> = numbers.iter().map(|number| *number).collect();
/// assert_eq!(values, [7, 3]);
/// ```
pub struct Iter<'f, K, V> {
    raw: &'f Core<(K, V)>,
    indices: Range<usize>,
}

impl<'f, K, V> Iter<'f, K, V> {
    pub(super) fn new(raw: &'f Core<(K, V)>) -> Self {
        let indices = 0..raw.len();
        Self { raw, indices }
    }

    #[inline]
    fn at(&self, index: usize) -> Option<Ref<'f, V>> {
        let id = Id::<V>::at(index).raw();
        Some(to_ref((id, self.raw.get(id)?)))
    }
}

iterate_by_index!(['f, K, V] Iter<'f, K, V> => Ref<'f, V>);

impl<K, V> Clone for Iter<'_, K, V> {
    fn clone(&self) -> Self {
        let indices = self.indices.clone();
        Self { indices, ..*self }
    }
}

impl<K, V: fmt::Debug> fmt::Debug for Iter<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<'f, K, V, S> IntoIterator for &'f Interner<K, V, S> {
    type Item = Ref<'f, V>;
    type IntoIter = Iter<'f, K, V>;

    fn into_iter(self) -> Iter<'f, K, V> {
        self.iter()
    }
}

/// What an [`Interner`] held, moved out in creation order: the values of a pool or a factory, or
/// else pairs of key and value.
///
/// ```
/// let numbers: flyweight::Pool<u8> = [7, 3, 7].into_iter().collect();
/// assert_eq!(numbers.into_iter().collect::<Vec<u8>>(), [7, 3]);
/// ```
pub struct IntoIter<K, V, Item = V> {
    entries: IntoEntries<(K, V)>,
    remaining: usize,
    to_item: fn((K, V)) -> Item,
}

impl<K, V, Item> IntoIter<K, V, Item> {
    pub(super) fn new<S>(interner: Interner<K, V, S>, to_item: fn((K, V)) -> Item) -> Self {
        Self {
            remaining: interner.len(),
            entries: interner.raw.into_entries(),
            to_item,
        }
    }
}

impl<K, V, Item> Iterator for IntoIter<K, V, Item> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        let entry = self.entries.next()?;
        self.remaining -= 1;
        Some((self.to_item)(entry))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl<K, V, Item> ExactSizeIterator for IntoIter<K, V, Item> {}

impl<K, V, Item> FusedIterator for IntoIter<K, V, Item> {}

impl<K, V, Item> fmt::Debug for IntoIter<K, V, Item> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("IntoIter");
        fields.field("remaining", &self.remaining).finish()
    }
}
