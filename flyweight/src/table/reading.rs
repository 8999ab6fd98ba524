//! Reading by id, and turning what the core finds into handles.

use core::num::NonZeroU32;

use super::{Entry, Form, Handle, Iter, Table, ToId, first_handles};
use crate::raw::{Found, Inserted, Pages};

/// # Reading
impl<W: Form<V>, V: ?Sized, S, H: Handle<Value = V>> Table<W, V, S, H> {
    /// The value with this id, or `None` if there are fewer values. `pool[id]` panics instead.
    ///
    /// A handle from another pool of the same type names the value with that number here.
    #[inline]
    pub fn resolve(&self, id: impl ToId<H>) -> Option<H::Ref<'_>> {
        let number = id.__number();
        Some(H::__found(number, self.value(number)?))
    }

    /// The values that exist now, in creation order. Interning may go on meanwhile.
    pub fn iter(&self) -> Iter<'_, W, V, H> {
        Iter::new(&self.raw)
    }

    /// The ids of the values that exist now, in order.
    pub fn ids(
        &self,
    ) -> impl DoubleEndedIterator<Item = H::Id> + ExactSizeIterator + use<W, V, S, H> {
        first_handles(self.len())
    }

    #[inline(always)]
    pub(crate) fn value(&self, number: NonZeroU32) -> Option<&V> {
        self.raw.get(number).map(W::__Pages::value)
    }

    /// The values that exist now, whatever the handles are.
    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = &V> + Clone {
        self.raw.entries().map(W::__Pages::value)
    }

    #[inline(always)]
    pub(super) fn to_ref<'f>((number, entry): Found<'f, Entry<W, V>>) -> H::Ref<'f>
    where
        V: 'f,
    {
        H::__found(number, W::__Pages::value(entry))
    }

    #[inline(always)]
    pub(super) fn to_full<'f>((found, is_new): Inserted<'f, Entry<W, V>>) -> (H::Ref<'f>, bool)
    where
        V: 'f,
    {
        (Self::to_ref(found), is_new)
    }

    #[inline(always)]
    pub(super) fn to_id((number, _): Found<'_, Entry<W, V>>) -> H::Id {
        H::Id::__from_number(number)
    }
}
