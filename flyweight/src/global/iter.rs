use core::fmt;
use core::iter::FusedIterator;

use super::{Interned, to_interned};
use crate::{Fields, Iter};

/// The values of a [`GlobalFactory`](super::GlobalFactory) in creation order, as they stood when
/// iteration began.
///
/// ```
/// #[derive(flyweight::Flyweight)]
/// #[flyweight(global)]
/// struct Port(u16);
///
/// let ports = PortFactory::global();
/// let (http, https) = (ports.get(80), ports.get(443));
/// assert!(ports.iter().eq([http, https]));
/// ```
pub struct GlobalIter<'f, T>(pub(super) Iter<'f, Fields, T>);

impl<T> Iterator for GlobalIter<'_, T> {
    type Item = Interned<T>;

    #[inline]
    fn next(&mut self) -> Option<Interned<T>> {
        self.0.next().map(to_interned)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Interned<T>> {
        self.0.nth(skipped).map(to_interned)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T> DoubleEndedIterator for GlobalIter<'_, T> {
    fn next_back(&mut self) -> Option<Interned<T>> {
        self.0.next_back().map(to_interned)
    }
}

impl<T> ExactSizeIterator for GlobalIter<'_, T> {}

impl<T> FusedIterator for GlobalIter<'_, T> {}

impl<T> Clone for GlobalIter<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: fmt::Debug> fmt::Debug for GlobalIter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
