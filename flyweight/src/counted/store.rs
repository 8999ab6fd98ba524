//! The requests that a counted factory and a counted pool have in common.

use alloc::vec::{self, Vec};
use core::fmt;

use super::raw::{Draft, Values};
use super::{Countable, Shared};
use crate::Error;

impl<T: Countable + ?Sized> Values<T> {
    #[inline(always)]
    pub(super) fn get(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<Shared<T>> {
        self.find(hash, matches).ok().map(Shared)
    }

    /// The live value that `matches`, or else `None` if there is room for one of `text_len` bytes.
    /// So nothing is built for a request that is refused.
    #[inline(always)]
    pub(super) fn get_or_check_room(
        &self,
        hash: u32,
        text_len: usize,
        matches: impl Fn(&T) -> bool,
    ) -> Result<Option<Shared<T>>, Error> {
        match self.find(hash, matches) {
            Ok(found) => Ok(Some(Shared(found))),
            Err(usage) => self.table().limits.check(usage, text_len).map(|()| None),
        }
    }

    pub(super) fn iter(&self) -> vec::IntoIter<Shared<T>> {
        Vec::from_iter(self.snapshot().into_iter().map(Shared)).into_iter()
    }

    /// Adds a value that was not found a moment ago, or else gives the `same(live, new)`. Says too
    /// whether it was added.
    #[inline]
    pub(super) fn add(
        &self,
        hash: u32,
        draft: Draft<T>,
        same: impl Fn(&T, &T) -> bool,
    ) -> Result<(Shared<T>, bool), Error> {
        let (value, is_new) = self.insert(hash, draft, same)?;
        Ok((Shared(value), is_new))
    }
}

impl<T> Values<T> {
    /// Like [`add`](Self::add), but allocates nothing if the value is found or refused.
    pub(super) fn get_or_add(
        &self,
        hash: u32,
        value: T,
        same: impl Fn(&T, &T) -> bool,
    ) -> Result<Shared<T>, Error> {
        let matches = |live: &T| same(live, &value);
        let Some(found) = self.get_or_check_room(hash, size_of::<T>(), matches)? else {
            let (added, _) = self.add(hash, Draft::of_value(value)?, same)?;
            return Ok(added);
        };
        // First, because a returned handle would leak if a parameter's drop panicked.
        drop(value);
        Ok(found)
    }
}

/// Shows each live value under its serial number.
impl<T: Countable + fmt::Debug + ?Sized> fmt::Debug for Values<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.iter().map(|value| (Shared::serial(&value), value));
        f.debug_map().entries(entries).finish()
    }
}
