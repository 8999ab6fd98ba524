//! A core of slices. It lends them as `&T`, so no cell is ever parted from its arena.

use core::convert::Infallible;
use core::hash::BuildHasher;
use core::iter::zip;
use core::num::NonZeroU32;
use core::{mem, ptr};

use super::arena::Arena;
use super::batch::{WAVE, prefetch_ends};
use super::cell::{Cell, Short};
use super::elements::{Elements, is_same};
use super::hashes::Hashes;
use super::key::{Key, with_key};
use super::lookup::Newcomer;
use super::store::Store;
use super::{Core, Found};
use crate::error::Failure;
use crate::limits::Limits;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;
use crate::{DefaultHashBuilder, Error};

pub(crate) struct Slices<T: ?Sized> {
    pub(super) core: Core<Cell<T>, Arena>,
    sizes: Sizes,
}

/// In bytes. Only the lock's holder writes them, and anyone may read them.
#[derive(Default)]
struct Sizes {
    text: AtomicUsize,
    arena: AtomicUsize,
}

struct NewSlice<'s, K>(K, &'s Sizes);

impl<T: ?Sized, K: Key<T>> Newcomer<Cell<T>, Arena> for NewSlice<'_, K> {
    #[inline(always)]
    fn is(&self, stored: &Cell<T>) -> bool {
        self.0.is_in(stored)
    }

    #[inline(always)]
    fn fits(&self, limits: &Limits) -> bool {
        self.0.size() <= limits.text().saturating_sub(self.1.text.load(Relaxed))
    }

    #[inline(always)]
    fn into_entry(self, hash: u32, arena: &mut Arena) -> Cell<T> {
        let Self(key, sizes) = self;
        // SAFETY: the core keeps the cell beside this arena, and `Slices` gives out neither.
        let cell = unsafe { key.into_cell(hash, arena, &sizes.arena) };
        let text_len = sizes.text.load(Relaxed) + key.size();
        sizes.text.store(text_len, Relaxed);
        cell
    }
}

/// Cells lie side by side and are quickly hashed, so keeping hashes is not worth 4 bytes each. But
/// any hasher other than ours is user code, which growth must not call.
fn hashes_under<T: Elements + ?Sized, S>(hasher: &S) -> Hashes<Cell<T>> {
    if !is_same::<S, DefaultHashBuilder>() {
        return Hashes::kept();
    }
    // SAFETY: `S` is that type, which has no lifetime for the comparison to overlook.
    let hasher = unsafe { &*ptr::from_ref(hasher).cast::<DefaultHashBuilder>() };
    Hashes::Recomputed(hasher.clone(), rehash)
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

#[inline(always)]
fn lend<T: Elements + ?Sized>((id, cell): Found<'_, Cell<T>>) -> (NonZeroU32, &T) {
    (id, cell.get())
}

impl<T: Elements + ?Sized> Slices<T> {
    /// Every request must then come with this hasher, or a clone of it.
    pub(crate) fn new<S>(capacity: usize, hasher: &S) -> Self {
        Self {
            core: Core::new(capacity, hashes_under(hasher)),
            sizes: Sizes::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn hash(value: &T, hasher: &impl BuildHasher) -> u32 {
        with_key!(value, |key| key.hash_by(hasher))
    }

    #[inline(always)]
    pub(crate) fn find(&self, value: &T, hasher: &impl BuildHasher) -> Option<(NonZeroU32, &T)> {
        let core = &self.core;
        with_key!(value, |key| core.find(key.hash_by(hasher), key, has_key())).map(lend)
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn intern<F: Failure<Infallible>>(
        &self,
        value: &T,
        hasher: &impl BuildHasher,
    ) -> Result<(NonZeroU32, &T), F> {
        with_key!(value, |key| self.find_or_add(key.hash_by(hasher), key)).map(lend)
    }

    #[inline(always)]
    #[track_caller]
    fn find_or_add<F: Failure<Infallible>>(
        &self,
        hash: u32,
        key: impl Key<T>,
    ) -> Result<Found<'_, Cell<T>>, F> {
        let build = move |key| Ok(NewSlice(key, &self.sizes));
        self.core.find_or_add(hash, key, has_key(), build)
    }

    /// Interns one wave of a batch, and gives each id to `answer`.
    #[inline]
    pub(crate) fn intern_wave(
        &self,
        values: &[impl AsRef<T>],
        hasher: &impl BuildHasher,
        mut answer: impl FnMut(NonZeroU32),
    ) -> Result<(), Error> {
        let mut keys = [None; WAVE];
        let hashes = zip(values, &mut keys).map(|(value, key)| {
            let value = value.as_ref();
            *key = Some(Short::new(value).ok_or(value));
            Self::hash(value, hasher)
        });
        let wave = (self.core).fetch_wave(hashes, |cell| prefetch_ends(cell.get()));
        for (key, &(hash, likeliest)) in zip(keys.iter().map_while(|key| *key), &wave) {
            answer(match key {
                Ok(short) => self.confirm(hash, short, likeliest)?,
                Err(long) => self.confirm(hash, long, likeliest)?,
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn confirm(
        &self,
        hash: u32,
        key: impl Key<T>,
        likeliest: Option<Found<'_, Cell<T>>>,
    ) -> Result<NonZeroU32, Error> {
        match likeliest {
            Some((id, cell)) if key.is_in(cell) => Ok(id),
            _ => Ok(self.find_or_add::<Error>(hash, key)?.0),
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: NonZeroU32) -> Option<&T> {
        self.core.get(id).map(Cell::get)
    }

    /// # Safety
    ///
    /// A call of [`len`](Self::len) that gave `id` or more happened before this one.
    #[cfg(feature = "std")]
    #[inline(always)]
    pub(super) unsafe fn get_unchecked(&self, id: NonZeroU32) -> &T {
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe { self.core.store.get_unchecked(id) }.get()
    }
}

impl<T: ?Sized> Slices<T> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.core.len()
    }

    pub(crate) fn limits(&self) -> &Limits {
        self.core.limits()
    }

    pub(crate) fn text_len(&self) -> usize {
        self.sizes.text.load(Relaxed)
    }

    pub(crate) fn memory_usage(&self) -> usize {
        self.core.memory_usage() + self.sizes.arena.load(Relaxed)
    }

    /// Leaves no slices, and the same limits.
    pub(crate) fn take(&mut self) -> Self {
        Self {
            core: self.core.take(),
            sizes: mem::take(&mut self.sizes),
        }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.core.shrink_to_fit();
    }
}

impl<T: Elements + ?Sized> Clone for Slices<T> {
    fn clone(&self) -> Self {
        let sizes = Sizes::default();
        let core = self
            .core
            .copy_with(|cell, arena| match cell.short_or_hash() {
                // A short cell has no place for a hash.
                Ok(short) => NewSlice(short, &sizes).into_entry(0, arena),
                Err(hash) => NewSlice(cell.get(), &sizes).into_entry(hash, arena),
            });
        Self { core, sizes }
    }
}
