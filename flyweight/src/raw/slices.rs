//! A core of slices, whose entries are cells.

use core::hash::BuildHasher;
use core::iter::zip;
use core::ptr;

use super::cell::{Cell, Short};
use super::elements::{Elements, is_same};
use super::growth::Rehash;
use super::key::{Key, with_key};
use super::prefetch::prefetch_ends;
use super::store::Store;
use super::{Arena, Core, Duplicate, Found, Limits, Newcomer, Sizes};
use crate::sync::atomic::Ordering::Relaxed;
use crate::{DefaultHashBuilder, Error};

struct NewSlice<K>(K);

impl<T: ?Sized, K: Key<T>> Newcomer<Cell<T>> for NewSlice<K> {
    #[inline(always)]
    fn is(&self, stored: &Cell<T>) -> bool {
        self.0.is_in(stored)
    }

    #[inline(always)]
    fn fits(&self, limits: &Limits, sizes: &Sizes) -> bool {
        self.0.size() <= limits.text().saturating_sub(sizes.text.load(Relaxed))
    }

    #[inline(always)]
    unsafe fn into_entry(self, hash: u32, arena: &mut Arena, sizes: &Sizes) -> Cell<T> {
        // SAFETY: the caller's promise is the one that this asks for.
        let cell = unsafe { self.0.into_cell(hash, arena, &sizes.arena) };
        let text_len = sizes.text.load(Relaxed) + self.0.size();
        sizes.text.store(text_len, Relaxed);
        cell
    }
}

impl<T: Elements + ?Sized> Duplicate for Cell<T> {
    unsafe fn duplicate(&self, arena: &mut Arena, sizes: &Sizes) -> Self {
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe {
            match self.short_or_hash() {
                // A short cell has no place for a hash.
                Ok(short) => NewSlice(short).into_entry(0, arena, sizes),
                Err(hash) => NewSlice(self.get()).into_entry(hash, arena, sizes),
            }
        }
    }
}

/// Cells lie side by side and are quickly hashed, so keeping hashes is not worth 4 bytes each. But
/// any hasher other than ours is user code, which growth must not call.
fn rehash_under<T: Elements + ?Sized, S>(hasher: &S) -> Option<Rehash<Cell<T>>> {
    if !is_same::<S, DefaultHashBuilder>() {
        return None;
    }
    // SAFETY: `S` is that type, which has no lifetime for the comparison to overlook.
    let hasher = unsafe { &*ptr::from_ref(hasher).cast::<DefaultHashBuilder>() };
    Some(Rehash {
        hasher: hasher.clone(),
        write: rehash,
    })
}

fn rehash<T: Elements + ?Sized>(
    hasher: &DefaultHashBuilder,
    cells: &Store<Cell<T>>,
    first: usize,
    hashes: &mut [u32],
) {
    let cells = cells.entries(first..first + hashes.len());
    for (hash, cell) in zip(hashes, cells) {
        *hash = match cell.short_or_hash() {
            Ok(short) => short.hash_by(hasher),
            Err(hash) => hash,
        };
    }
}

/// A closure, because a function that is passed on is called through a shim that may not be inlined.
#[inline(always)]
fn has_key<T: ?Sized, K: Key<T>>() -> impl Fn(&Cell<T>, &K) -> bool {
    #[inline(always)]
    |cell, key| key.is_in(cell)
}

#[cfg(test)]
pub(crate) fn hash_slice<T: Elements + ?Sized>(value: &T, hasher: &impl BuildHasher) -> u32 {
    with_key!(value, |key| key.hash_by(hasher))
}

impl<T: Elements + ?Sized> Core<Cell<T>> {
    /// Every request must then come with this hasher, or a clone of it.
    pub(crate) fn of_slices<S>(capacity: usize, hasher: &S) -> Self {
        Self::new(capacity, rehash_under(hasher))
    }

    #[inline(always)]
    pub(crate) fn find_slice(
        &self,
        value: &T,
        hasher: &impl BuildHasher,
    ) -> Option<Found<'_, Cell<T>>> {
        with_key!(value, |key| self.find(key.hash_by(hasher), key, has_key()))
    }

    #[inline(always)]
    pub(crate) fn intern_slice(
        &self,
        value: &T,
        hasher: &impl BuildHasher,
    ) -> Result<Found<'_, Cell<T>>, Error> {
        with_key!(value, |key| {
            self.find_or_add(key.hash_by(hasher), key, has_key(), |key| Ok(NewSlice(key)))
        })
    }

    /// Interns one wave of a batch, and gives each entry to `answer`.
    #[inline]
    pub(crate) fn intern_wave<'c>(
        &'c self,
        values: &[impl AsRef<T>],
        hasher: &impl BuildHasher,
        answer: impl FnMut(Found<'c, Cell<T>>),
    ) -> Result<(), Error> {
        let hashed = values.iter().map(|value| {
            let value = value.as_ref();
            let key = Short::new(value).ok_or(value);
            (key.hash_by(hasher), key)
        });
        let follow = |cell: &Cell<T>| prefetch_ends(cell.get());
        self.add_wave(hashed, follow, has_key(), NewSlice, answer)
    }
}
