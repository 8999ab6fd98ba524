use core::fmt;
use core::ops::Range;

use super::strings::Strings;

/// The strings of a [`PackedPool`](crate::PackedPool), in id order.
///
/// ```
/// let words: flyweight::StrPool = ["moss", "fern"].into_iter().collect();
/// assert!(words.pack().iter().rev().eq(["fern", "moss"]));
/// ```
#[derive(Clone)]
pub struct PackedIter<'p> {
    strings: &'p Strings<'p>,
    indices: Range<usize>,
}

impl<'p> PackedIter<'p> {
    pub(super) fn new(strings: &'p Strings<'p>) -> Self {
        let indices = 0..strings.len();
        Self { strings, indices }
    }

    #[inline]
    fn at(&self, index: usize) -> Option<&'p str> {
        self.strings.get(index)
    }
}

iterate_by_index!(['p] PackedIter<'p> => &'p str);

/// Shows the strings that are left.
impl fmt::Debug for PackedIter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
