use core::fmt;
use core::ops::Range;

use crate::raw::Texts;
use crate::{Id, Ref};

/// The strings of a [`StrPool`](crate::StrPool) in creation order, as they stood when iteration
/// began.
///
/// ```
/// let words: flyweight::StrPool = "to be or not to be".split(' ').collect();
/// assert!(words.iter().eq(["to", "be", "or", "not"]));
/// ```
#[derive(Clone)]
pub struct StrIter<'f> {
    texts: &'f Texts,
    indices: Range<usize>,
}

impl<'f> StrIter<'f> {
    pub(super) fn new(texts: &'f Texts) -> Self {
        let indices = 0..texts.len();
        Self { texts, indices }
    }

    #[inline]
    fn at(&self, index: usize) -> Option<Ref<'f, str>> {
        let id = Id::at(index);
        Some(Ref::from_parts(id, self.texts.get(id.raw())?))
    }
}

iterate_by_index!(['f] StrIter<'f> => Ref<'f, str>);

impl fmt::Debug for StrIter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
