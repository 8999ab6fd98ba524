use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::ops::Range;

use super::{Form, Handle, Layout, Table};
use crate::Id;
use crate::raw::{Core, IntoEntries, Pages, RecordPages};

/// The values of any pool or factory in creation order, as they stood when iteration began.
///
/// ```
/// let numbers: flyweight::Pool<u8> = [7, 3, 7].into_iter().collect();
/// let values: Vec<u8> = numbers.iter().map(|number| *number).collect();
/// assert_eq!(values, [7, 3]);
/// ```
pub struct Iter<'f, W: Layout<V>, V: ?Sized, H = Id<V>> {
    raw: &'f Core<W::__Pages>,
    indices: Range<usize>,
    handles: PhantomData<fn() -> (&'f V, H)>,
}

impl<'f, W: Form<V>, V: ?Sized, H: Handle<Value = V>> Iter<'f, W, V, H> {
    pub(super) fn new(raw: &'f Core<W::__Pages>) -> Self {
        Self {
            raw,
            indices: 0..raw.len(),
            handles: PhantomData,
        }
    }

    #[inline]
    fn at(&self, index: usize) -> Option<H::Ref<'f>> {
        let number = Id::<V>::at(index).raw();
        let entry = self.raw.get(number)?;
        Some(H::__found(number, W::__Pages::value(entry)))
    }
}

iterate_by_index!(['f, W: Form<V>, V: ?Sized, H: Handle<Value = V>] Iter<'f, W, V, H> => H::Ref<'f>);

impl<W: Layout<V>, V: ?Sized, H> Clone for Iter<'_, W, V, H> {
    fn clone(&self) -> Self {
        let indices = self.indices.clone();
        Self { indices, ..*self }
    }
}

impl<'f, W: Form<V>, V: ?Sized, H: Handle<Value = V, Ref<'f>: fmt::Debug>> fmt::Debug
    for Iter<'f, W, V, H>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<'f, W: Form<V>, V: ?Sized, S, H: Handle<Value = V>> IntoIterator for &'f Table<W, V, S, H> {
    type Item = H::Ref<'f>;
    type IntoIter = Iter<'f, W, V, H>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// What a pool or a factory held, moved out in creation order: its values, or for an
/// [`Interner`](crate::Interner) pairs of key and value.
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
    pub(super) fn new(raw: Core<RecordPages<K, V>>, to_item: fn((K, V)) -> Item) -> Self {
        Self {
            remaining: raw.len(),
            entries: raw.into_entries(),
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
