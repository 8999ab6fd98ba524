//! Requests to a core of slices.

use core::hash::BuildHasher;

use super::bytes::{Key, with_key};
use super::elements::plain_bytes;
use super::prefetch::prefetch_ends;
use super::store::Store;
use super::{Core, Found, Inserted, Limits, Newcomer, Sizes, SlicePages, bytes};
use crate::hasher::hash_of;
use crate::sync::atomic::Ordering::Relaxed;
use crate::{Error, Slice};

struct NewSlice<'v, T: ?Sized>(&'v T);

// SAFETY: `push` adds one entry to the last page.
unsafe impl<T: Slice + ?Sized> Newcomer<SlicePages<T>> for NewSlice<'_, T> {
    #[inline(always)]
    fn entry(&self) -> &T {
        self.0
    }

    #[inline(always)]
    fn is(&self, stored: &T) -> bool {
        is_equal(stored, self.0)
    }

    #[inline(always)]
    fn fits(&self, limits: &Limits, sizes: &Sizes) -> bool {
        size_of_val(self.0) <= limits.text().saturating_sub(sizes.text.load(Relaxed))
    }

    #[inline(always)]
    unsafe fn write(
        self,
        pages: &mut SlicePages<T>,
        store: &Store<SlicePages<T>>,
        sizes: &Sizes,
    ) -> *const T {
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe { pages.push(self.0, store, sizes) }
    }
}

/// For what follows a hit, where the code of [`equals`] would take the registers that an insert needs.
#[inline(never)]
fn is_equal<T: Slice + ?Sized>(stored: &T, asked: &T) -> bool {
    equals()(stored, &asked)
}

/// A closure, because a function that is passed on is called through a shim that may not be inlined.
#[inline(always)]
fn equals<T: Slice + ?Sized>() -> impl Fn(&T, &&T) -> bool {
    #[inline(always)]
    |stored, asked| match (plain_bytes(stored), plain_bytes(*asked)) {
        (Some(stored), Some(asked)) => bytes::equal(stored, asked),
        _ => stored == *asked,
    }
}

#[inline(always)]
fn has_key<T: Slice + ?Sized>(key: Key<'_>) -> impl Fn(&T) -> bool {
    #[inline(always)]
    move |stored| matches!(plain_bytes(stored), Some(stored) if key.is(stored))
}

#[inline(always)]
pub(crate) fn hash_slice<T: Slice + ?Sized>(value: &T, hasher: &impl BuildHasher) -> u32 {
    match plain_bytes(value) {
        Some(bytes) => bytes::hash(bytes, hasher),
        None => hash_of(hasher, value),
    }
}

/// Every request comes with the hasher that the core was made with, or a clone of it.
impl<T: Slice + ?Sized> Core<SlicePages<T>> {
    #[inline(always)]
    pub(crate) fn find_slice(&self, value: &T, hasher: &impl BuildHasher) -> Option<Found<'_, T>> {
        match self.hit_slice(value, hasher) {
            Ok(found) => Some(found),
            Err(hash) => self.find_further(hash, value, |stored, asked| is_equal(stored, asked)),
        }
    }

    #[inline(always)]
    pub(crate) fn intern_slice(
        &self,
        value: &T,
        hasher: &impl BuildHasher,
    ) -> Result<Found<'_, T>, Error> {
        match self.hit_slice(value, hasher) {
            Ok(found) => Ok(found),
            Err(hash) => self.find_further_or_add(
                hash,
                value,
                |stored, asked| is_equal(stored, asked),
                |value| Ok(NewSlice(value)),
            ),
        }
    }

    #[inline(always)]
    pub(crate) fn insert_slice(
        &self,
        value: &T,
        hasher: &impl BuildHasher,
    ) -> Result<Inserted<'_, T>, Error> {
        match self.hit_slice(value, hasher) {
            Ok(found) => Ok((found, false)),
            Err(hash) => self.insert_further(
                hash,
                value,
                |stored, asked| is_equal(stored, asked),
                |value| Ok(NewSlice(value)),
            ),
        }
    }

    /// The entry that a [hit](Self::hit) finds, or else the hash.
    #[inline(always)]
    fn hit_slice(&self, value: &T, hasher: &impl BuildHasher) -> Result<Found<'_, T>, u32> {
        let Some(bytes) = plain_bytes(value) else {
            let hash = hash_of(hasher, value);
            return self.hit(hash, &value, &equals()).ok_or(hash);
        };
        with_key(
            bytes,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |key| {
                let hash = key.hash_by(hasher);
                let id = self.index.guess(hash);
                self.store.get_matching(id, value, has_key(key)).ok_or(hash)
            },
        )
    }

    /// Interns one wave of a batch, and gives each entry to `answer`.
    #[inline]
    pub(crate) fn intern_wave<'c>(
        &'c self,
        values: &[impl AsRef<T>],
        hasher: &impl BuildHasher,
        answer: impl FnMut(Found<'c, T>),
    ) -> Result<(), Error> {
        let hashed = values.iter().map(|value| {
            let value = value.as_ref();
            (hash_slice(value, hasher), value)
        });
        self.add_wave(hashed, prefetch_ends, equals(), NewSlice, answer)
    }
}
