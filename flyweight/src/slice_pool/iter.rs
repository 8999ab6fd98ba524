use core::fmt;
use core::ops::Range;

use super::Slice;
use crate::raw::Slices;
use crate::{Id, Ref};

/// The values of a [`SlicePool`](crate::SlicePool) in creation order, as they stood when iteration
/// began.
///
/// ```
/// let lists: flyweight::SlicePool<[u8]> = [[1, 2], [3, 4], [1, 2]].into_iter().collect();
/// assert!(lists.iter().eq([[1, 2], [3, 4]]));
/// ```
pub struct SliceIter<'f, T: ?Sized> {
    slices: &'f Slices<T>,
    indices: Range<usize>,
}

/// The strings of a [`StrPool`](crate::StrPool).
///
/// ```
/// let words: flyweight::StrPool = "to be or not to be".split(' ').collect();
/// assert!(words.iter().eq(["to", "be", "or", "not"]));
/// ```
pub type StrIter<'f> = SliceIter<'f, str>;

impl<'f, T: Slice + ?Sized> SliceIter<'f, T> {
    pub(super) fn new(slices: &'f Slices<T>) -> Self {
        let indices = 0..slices.len();
        Self { slices, indices }
    }

    #[inline]
    fn at(&self, index: usize) -> Option<Ref<'f, T>> {
        let id = Id::at(index);
        Some(Ref::from_parts(id, self.slices.get(id.raw())?))
    }
}

iterate_by_index!(['f, T: Slice + ?Sized] SliceIter<'f, T> => Ref<'f, T>);

impl<T: ?Sized> Clone for SliceIter<'_, T> {
    fn clone(&self) -> Self {
        let indices = self.indices.clone();
        Self { indices, ..*self }
    }
}

impl<T: Slice + fmt::Debug + ?Sized> fmt::Debug for SliceIter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
