//! A slice as it is asked for: a [`Short`], or else a reference to one that needs a long cell.

use core::hash::{BuildHasher, Hasher};

use super::arena::Arena;
use super::cell::{Cell, Short};
use super::elements::{Elements, is_same, plain_bytes};
use crate::DefaultHashBuilder;
use crate::hasher::{hash_ends, hash_of, hash_with};
use crate::sync::atomic::AtomicUsize;

pub(super) trait Key<T: ?Sized>: Copy {
    fn hash_by<S: BuildHasher>(self, hasher: &S) -> u32;
    fn is_in(self, cell: &Cell<T>) -> bool;

    /// The bytes of its elements.
    fn size(self) -> usize;

    /// # Safety
    ///
    /// The cell is not read once the arena is dropped.
    unsafe fn into_cell(self, hash: u32, arena: &mut Arena, arena_bytes: &AtomicUsize) -> Cell<T>;
}

impl<T: Elements + ?Sized> Key<T> for Short<T> {
    #[inline(always)]
    fn hash_by<S: BuildHasher>(self, hasher: &S) -> u32 {
        hash_of(hasher, &self.bits())
    }

    #[inline(always)]
    fn is_in(self, cell: &Cell<T>) -> bool {
        cell.holds_short(self)
    }

    #[inline(always)]
    fn size(self) -> usize {
        Short::size(self)
    }

    #[inline(always)]
    unsafe fn into_cell(self, _: u32, _: &mut Arena, _: &AtomicUsize) -> Cell<T> {
        Cell::short(self)
    }
}

impl<T: Elements + ?Sized> Key<T> for &T {
    #[inline(always)]
    fn hash_by<S: BuildHasher>(self, hasher: &S) -> u32 {
        match plain_bytes(self) {
            Some(bytes)
                if is_same::<S, DefaultHashBuilder>() && (16..32).contains(&bytes.len()) =>
            {
                hash_ends(hasher, bytes)
            }
            Some(bytes) => hash_with(
                hasher,
                #[inline(always)]
                |state| state.write(bytes),
            ),
            None => hash_of(hasher, self),
        }
    }

    #[inline(always)]
    fn is_in(self, cell: &Cell<T>) -> bool {
        cell.holds_long(self)
    }

    #[inline(always)]
    fn size(self) -> usize {
        size_of_val(self)
    }

    #[inline(always)]
    unsafe fn into_cell(self, hash: u32, arena: &mut Arena, arena_bytes: &AtomicUsize) -> Cell<T> {
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe { arena.long_cell(self, hash, arena_bytes) }
    }
}

/// For a batch, whose keys wait side by side.
impl<T: Elements + ?Sized> Key<T> for Result<Short<T>, &T> {
    #[inline(always)]
    fn hash_by<S: BuildHasher>(self, hasher: &S) -> u32 {
        match self {
            Ok(short) => short.hash_by(hasher),
            Err(long) => Key::<T>::hash_by(long, hasher),
        }
    }

    #[inline(always)]
    fn is_in(self, cell: &Cell<T>) -> bool {
        self.map_or_else(|long| long.is_in(cell), |short| short.is_in(cell))
    }

    #[inline(always)]
    fn size(self) -> usize {
        self.map_or_else(size_of_val, Short::size)
    }

    #[inline(always)]
    unsafe fn into_cell(self, hash: u32, arena: &mut Arena, arena_bytes: &AtomicUsize) -> Cell<T> {
        match self {
            Ok(short) => Cell::short(short),
            // SAFETY: the caller's promise is the one that this asks for.
            Err(long) => unsafe { long.into_cell(hash, arena, arena_bytes) },
        }
    }
}

/// Compiles `$work` once for each kind of [`Key`], so that a request tests the kind only once.
macro_rules! with_key {
    ($value:expr, |$key:ident| $work:expr) => {
        match Short::new($value) {
            Some($key) => $work,
            None => {
                let $key = $value;
                $work
            }
        }
    };
}

pub(super) use with_key;
