//! A core of strings. It lends them as `&str`, so no cell is ever parted from its arena.

use core::convert::Infallible;
use core::hash::{BuildHasher, Hasher};
use core::iter::zip;
use core::num::NonZeroU32;

use super::Core;
use super::arena::Arena;
use super::batch::{WAVE, prefetch_ends};
use super::cell::{Cell, Short};
use super::lookup::Newcomer;
use crate::Error;
use crate::error::Failure;
use crate::hasher::{hash_with, is_default};

pub(crate) struct Texts(Core<Cell, Arena>);

type Found<'a> = (NonZeroU32, &'a str);

/// A string as it is asked for: a [`Short`], or else a `&str` that is too long for one.
trait Key: Copy {
    fn write(self, state: &mut impl Hasher);
    fn is_in(self, cell: &Cell) -> bool;
    fn len(self) -> usize;

    /// # Safety
    ///
    /// The cell is not read once the arena is dropped.
    unsafe fn into_cell(self, arena: &mut Arena) -> Cell;

    #[inline(always)]
    fn hash(self, hasher: &impl BuildHasher) -> u32 {
        hash_with(
            hasher,
            #[inline(always)]
            |state| self.write(state),
        )
    }
}

impl Key for Short {
    #[inline(always)]
    fn write(self, state: &mut impl Hasher) {
        state.write_u128(self.bits());
    }

    #[inline(always)]
    fn is_in(self, cell: &Cell) -> bool {
        cell.holds_short(self)
    }

    #[inline(always)]
    fn len(self) -> usize {
        self.text_len()
    }

    #[inline(always)]
    unsafe fn into_cell(self, arena: &mut Arena) -> Cell {
        arena.short_cell(self)
    }
}

impl Key for &str {
    #[inline(always)]
    fn write(self, state: &mut impl Hasher) {
        state.write(self.as_bytes());
    }

    #[inline(always)]
    fn is_in(self, cell: &Cell) -> bool {
        cell.holds_long(self)
    }

    #[inline(always)]
    fn len(self) -> usize {
        str::len(self)
    }

    #[inline(always)]
    unsafe fn into_cell(self, arena: &mut Arena) -> Cell {
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe { arena.long_cell(self) }
    }
}

/// Compiles `$work` once for each kind of [`Key`], so that a request tests the kind only once.
macro_rules! with_key {
    ($text:expr, |$key:ident| $work:expr) => {
        match Short::new($text) {
            Some($key) => $work,
            None => {
                let $key: &str = $text;
                $work
            }
        }
    };
}

struct NewText<'h, K, S>(K, &'h S);

impl<K: Key, S: BuildHasher> Newcomer<Cell, Arena> for NewText<'_, K, S> {
    #[inline(always)]
    fn is(&self, stored: &Cell) -> bool {
        self.0.is_in(stored)
    }

    /// Cells lie side by side and are quickly hashed, so keeping hashes is not worth 4 bytes each.
    /// But any hasher other than ours is user code, which growth must not call.
    #[inline(always)]
    fn rehasher(&self) -> Option<impl Fn(&Cell) -> u32> {
        is_default::<S>().then_some(|cell: &Cell| hash_cell(cell, self.1))
    }

    #[inline(always)]
    fn fits(&self, arena: &Arena) -> bool {
        arena.has_room_for(self.0.len())
    }

    #[inline(always)]
    fn into_entry(self, arena: &mut Arena) -> Cell {
        // SAFETY: the core keeps the cell beside this arena, and `Texts` gives out neither.
        unsafe { self.0.into_cell(arena) }
    }
}

#[inline(always)]
fn hash_cell(cell: &Cell, hasher: &impl BuildHasher) -> u32 {
    match cell.as_short() {
        Some(short) => short.hash(hasher),
        None => cell.as_str().hash(hasher),
    }
}

#[inline(always)]
fn has_key(cell: &Cell, key: &impl Key) -> bool {
    key.is_in(cell)
}

#[inline(always)]
fn to_text((id, cell): super::Found<'_, Cell>) -> Found<'_> {
    (id, cell.as_str())
}

impl Texts {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self(Core::with_arena(capacity, Arena::with_limit(usize::MAX)))
    }

    #[inline(always)]
    pub(crate) fn hash(text: &str, hasher: &impl BuildHasher) -> u32 {
        with_key!(text, |key| key.hash(hasher))
    }

    #[inline(always)]
    pub(crate) fn find(&self, text: &str, hasher: &impl BuildHasher) -> Option<Found<'_>> {
        with_key!(text, |key| self.0.find(key.hash(hasher), key, has_key)).map(to_text)
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn intern<F: Failure<Infallible>>(
        &self,
        text: &str,
        hasher: &impl BuildHasher,
    ) -> Result<Found<'_>, F> {
        with_key!(text, |key| self.find_or_add(key.hash(hasher), key, hasher)).map(to_text)
    }

    #[inline(always)]
    #[track_caller]
    fn find_or_add<F: Failure<Infallible>>(
        &self,
        hash: u32,
        key: impl Key,
        hasher: &impl BuildHasher,
    ) -> Result<super::Found<'_, Cell>, F> {
        (self.0).find_or_add(hash, key, has_key, move |key| Ok(NewText(key, hasher)))
    }

    /// Interns one wave of a batch, and gives each id to `answer`.
    #[inline]
    pub(crate) fn intern_wave(
        &self,
        texts: &[impl AsRef<str>],
        hasher: &impl BuildHasher,
        mut answer: impl FnMut(NonZeroU32),
    ) -> Result<(), Error> {
        let mut keys = [None; WAVE];
        let hashes = zip(texts, &mut keys).map(|(text, key)| {
            let text = text.as_ref();
            *key = Some(Short::new(text).ok_or(text));
            Self::hash(text, hasher)
        });
        let wave = self
            .0
            .fetch_wave(hashes, |cell| prefetch_ends(cell.as_str()));
        for (key, &(hash, likeliest)) in zip(keys.iter().map_while(|key| *key), &wave) {
            answer(match key {
                Ok(short) => self.confirm(hash, short, likeliest, hasher)?,
                Err(long) => self.confirm(hash, long, likeliest, hasher)?,
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn confirm(
        &self,
        hash: u32,
        key: impl Key,
        likeliest: Option<super::Found<'_, Cell>>,
        hasher: &impl BuildHasher,
    ) -> Result<NonZeroU32, Error> {
        match likeliest {
            Some((id, cell)) if key.is_in(cell) => Ok(id),
            _ => Ok(self.find_or_add::<Error>(hash, key, hasher)?.0),
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: NonZeroU32) -> Option<&str> {
        self.0.get(id).map(Cell::as_str)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn limit(&self) -> usize {
        self.0.limit()
    }

    pub(crate) fn set_limit(&self, limit: usize) {
        self.0.set_limit(limit);
    }

    pub(crate) fn text_len(&self) -> usize {
        self.0.owned.lock().arena.text_len()
    }

    pub(crate) fn text_limit(&self) -> usize {
        self.0.owned.lock().arena.text_limit
    }

    pub(crate) fn set_text_limit(&self, limit: usize) {
        self.0.owned.lock().arena.text_limit = limit;
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let arena = self.0.owned.lock().arena.heap_bytes();
        arena + self.0.heap_bytes()
    }

    /// Leaves no text, and the same limits.
    pub(crate) fn take(&mut self) -> Self {
        Self(self.0.take_leaving(Arena::with_limit(self.text_limit())))
    }

    pub(crate) fn shrink_to_fit(&mut self, hasher: &impl BuildHasher) {
        (self.0).shrink(|core| core.hashes(core.len(), |cell| hash_cell(cell, hasher)));
    }
}

impl Clone for Texts {
    fn clone(&self) -> Self {
        let copy_cell = |cell: &Cell, arena: &mut Arena| match cell.as_short() {
            Some(short) => arena.short_cell(short),
            // SAFETY: the copy keeps the cell beside this arena, and `Texts` gives out neither.
            None => unsafe { arena.long_cell(cell.as_str()) },
        };
        let arena = Arena::with_limit(self.text_limit());
        Self(self.0.copy_into(arena, copy_cell))
    }
}
