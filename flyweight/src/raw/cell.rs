//! A slice in 16 bytes.
//!
//! The last byte tells the kind:
//!
//! | Last byte | The cell holds |
//! |---|---|
//! | below `0xC0` | 16 bytes of elements |
//! | `0xC0 + n` | `n` bytes of elements, and then zeros |
//! | `0xFF` | a pointer to the elements, from byte 8 their hash, and from byte 12 their number |
//!
//! The first two are short cells, and the third is a long one. Only [plain](plain_bytes) slices can be
//! short. UTF-8 never ends in a byte from `0xC0` up; 16 other bytes that do get a long cell.
//!
//! With its hash in the cell, a growing index never reads a long slice. That leaves 24 bits for the
//! number of elements. If they are too few, the number is [`VAST`] and the pointer is to a [`Span`].
//!
//! The cell's own numbers are little-endian on every target, so equal short slices have equal cells.

use core::marker::PhantomData;
use core::{ptr, slice};

use super::elements::{Elements, can_be_plain, plain_bytes};
use crate::text::{half, same_bytes, word};

/// The most bytes of elements that are stored in the cell itself.
const INLINE: usize = 16;

const SHORT: u8 = 0xc0;
const LONG: u8 = 0xff;
const POINTER: usize = size_of::<*const u8>();

/// The fewest elements whose number a cell cannot hold.
pub(super) const VAST: usize = (1 << 24) - 1;

/// How many bytes of elements a short cell holds, by its last byte.
static SIZES: [u8; 256] = {
    let mut sizes = [INLINE as u8; 256];
    let mut size = 0;
    while size < INLINE {
        sizes[SHORT as usize + size] = size as u8;
        size += 1;
    }
    sizes
};

/// Where the elements of a slice are, and how many they are.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) start: *const u8,
    pub(super) len: usize,
}

/// The invariant: a short cell holds a plain `T`. A long one leads to the elements of a `T`, which
/// stay unchanged for as long as the cell is read.
#[repr(C, align(16))]
pub struct Cell<T: ?Sized> {
    /// In a short cell, these are bytes of elements, and no address.
    start: *const u8,
    rest: [u8; INLINE - POINTER],
    holds: PhantomData<T>,
}

// SAFETY: a cell stands for a `T` that its pool owns, and frees nothing.
unsafe impl<T: Send + ?Sized> Send for Cell<T> {}
// SAFETY: a cell only lends its `T`, and neither is ever changed.
unsafe impl<T: Sync + ?Sized> Sync for Cell<T> {}

/// The bytes of a short `T`'s cell.
pub(super) struct Short<T: ?Sized>([u64; 2], PhantomData<T>);

impl<T: ?Sized> Clone for Short<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Short<T> {}

impl<T: Elements + ?Sized> Short<T> {
    #[inline(always)]
    pub(super) fn new(value: &T) -> Option<Self> {
        let bytes = plain_bytes(value)?;
        let len = bytes.len();
        let byte = |at: usize| u64::from(bytes[at]) << (8 * at);
        let kind = (u64::from(SHORT) | len as u64) << 56;
        // The pieces overlap, and agree where they do.
        let words = if len > INLINE {
            return None;
        } else if size_of::<T::__Element>() == 4 && len > 0 {
            let [first, last] = padded_quarters(bytes);
            if last >> 56 >= SHORT.into() {
                return None;
            }
            [first, last | (kind * u64::from(len < INLINE))]
        } else if len > 8 {
            let kind = if len == INLINE { 0 } else { kind };
            let last = word(bytes, len - 8) >> (8 * (INLINE - len));
            if !T::__IS_TEXT && last >> 56 >= SHORT.into() {
                return None;
            }
            [word(bytes, 0), last | kind]
        } else if len >= 4 {
            [
                half(bytes, 0) | half(bytes, len - 4) << (8 * (len - 4)),
                kind,
            ]
        } else if len > 0 {
            [byte(0) | byte(len / 2) | byte(len - 1), kind]
        } else {
            [0, kind]
        };
        Some(Self(words, PhantomData))
    }

    /// The bytes of its elements.
    #[inline(always)]
    pub(super) fn size(self) -> usize {
        SIZES[(self.0[1] >> 56) as usize].into()
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }
}

/// One to four elements of four bytes, and then zeros. It has no branch, since the lengths of lists
/// are hard to foresee.
#[inline(always)]
fn padded_quarters(bytes: &[u8]) -> [u64; 2] {
    const KEPT: [[u64; 2]; 4] = [[!0 >> 32, 0], [!0, 0], [!0, !0 >> 32], [!0, !0]];
    let last = bytes.len() / 4 - 1;
    let quarter = |index: usize| half(bytes, 4 * index);
    let first_word = quarter(0) | quarter(last.min(1)) << 32;
    let last_word = quarter(last & 2) | quarter(last) << 32;
    [first_word & KEPT[last][0], last_word & KEPT[last][1]]
}

/// The last four bytes of a long cell.
#[inline(always)]
fn long_tail(len: usize) -> u32 {
    len.min(VAST) as u32 | u32::from(LONG) << 24
}

/// Tells the compiler that the caller's branch is seldom taken.
#[cold]
#[inline]
fn seldom() {}

impl<T: Elements + ?Sized> Cell<T> {
    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        let bytes = bits.to_le_bytes();
        let mut start = [0; POINTER];
        start.copy_from_slice(&bytes[..POINTER]);
        let mut rest = [0; INLINE - POINTER];
        rest.copy_from_slice(&bytes[POINTER..]);
        Self {
            start: ptr::without_provenance(usize::from_ne_bytes(start)),
            rest,
            holds: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn short(value: Short<T>) -> Self {
        debug_assert!(can_be_plain::<T>() && value.0[1] >> 56 != LONG.into());
        Self::from_bits(value.bits())
    }

    /// # Safety
    ///
    /// `start` points to a copy of the `len` elements of a `T`, or, if they are at least [`VAST`],
    /// to their [`Span`]. All that stays there unchanged for as long as the cell is read.
    #[inline]
    pub(super) unsafe fn long(start: *const u8, len: usize, hash: u32) -> Self {
        let last_word = u64::from(hash) | u64::from(long_tail(len)) << 32;
        debug_assert!(!start.is_null());
        let mut cell = Self::from_bits(u128::from(last_word) << 64);
        cell.start = start;
        cell
    }

    #[inline(always)]
    fn words(&self) -> [u64; 2] {
        let mut first = [0; 8];
        first[..POINTER].copy_from_slice(&self.start.addr().to_ne_bytes());
        first[POINTER..].copy_from_slice(&self.rest[..8 - POINTER]);
        [u64::from_le_bytes(first), word(&self.rest, 8 - POINTER)]
    }

    #[inline(always)]
    fn tail(&self) -> u32 {
        half(&self.rest, 12 - POINTER) as u32
    }

    #[inline(always)]
    fn last_byte(&self) -> u8 {
        self.rest[INLINE - POINTER - 1]
    }

    #[inline(always)]
    fn is_short(&self) -> bool {
        self.last_byte() != LONG
    }

    /// What a short cell holds, or else the hash that a long one does.
    #[inline(always)]
    pub(super) fn short_or_hash(&self) -> Result<Short<T>, u32> {
        let words = self.words();
        match self.is_short() {
            true => Ok(Short(words, PhantomData)),
            false => Err(words[1] as u32),
        }
    }

    #[inline(always)]
    pub(super) fn holds_short(&self, value: Short<T>) -> bool {
        let [first, second] = self.words();
        first == value.0[0] && second == value.0[1]
    }

    /// For a value that is not short. Unless that is plain, this calls the elements' `Eq`.
    #[inline(always)]
    pub(super) fn holds_long(&self, value: &T) -> bool {
        let len = T::__as_elements(value).len();
        if len >= VAST {
            return self.holds_vast(value);
        }
        if self.tail() != long_tail(len) {
            return false;
        }
        // SAFETY: the cell is long, and has as many elements as `value`, which are not vast. If
        // those are plain, so are these.
        unsafe {
            match plain_bytes(value) {
                Some(asked) => same_bytes(slice::from_raw_parts(self.start, asked.len()), asked),
                None => Self::lend(self.start, len) == value,
            }
        }
    }

    /// Apart, to keep the code of a hit small.
    #[cold]
    #[inline(never)]
    fn holds_vast(&self, value: &T) -> bool {
        self.get() == value
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> &T {
        let Span { start, len } = self.span();
        // SAFETY: by the type's invariant these are the elements of a `T`, and outlast the borrow.
        // A cell has no padding, the pointer in a short one is plain bytes, and no integer is
        // aligned to more than a cell is.
        unsafe { Self::lend(start, len) }
    }

    /// Short and long text often come in no order, so this does not branch on the kind.
    #[inline(always)]
    fn span(&self) -> Span {
        if self.tail() == long_tail(VAST) {
            seldom();
            // SAFETY: the cell is long and vast, so `long` was promised a pointer to a span.
            return unsafe { self.start.cast::<Span>().read() };
        }
        if !can_be_plain::<T>() {
            return self.long_span();
        }
        self.span_of_either_kind()
    }

    #[inline(always)]
    fn short_span(&self) -> Span {
        let size = SIZES[usize::from(self.last_byte())];
        Span {
            start: ptr::from_ref(self).cast(),
            len: usize::from(size) / size_of::<T::__Element>(),
        }
    }

    #[inline(always)]
    fn long_span(&self) -> Span {
        Span {
            start: self.start,
            len: self.tail().wrapping_sub(long_tail(0)) as usize,
        }
    }

    #[cfg(not(all(target_arch = "x86_64", target_pointer_width = "64", not(miri))))]
    #[inline(always)]
    fn span_of_either_kind(&self) -> Span {
        if self.last_byte() == LONG {
            self.long_span()
        } else {
            self.short_span()
        }
    }

    /// On this target the compiler would turn that `if` into a branch, and `select_unpredictable`
    /// needs Rust 1.88. Miri cannot run assembly.
    #[cfg(all(target_arch = "x86_64", target_pointer_width = "64", not(miri)))]
    #[inline(always)]
    fn span_of_either_kind(&self) -> Span {
        let mut span = self.short_span();
        // SAFETY: it reads the first word of this cell, and writes only registers.
        unsafe {
            core::arch::asm!(
                // This carries exactly if the last byte is `LONG`, and then leaves the length.
                "add {tail:e}, 1 << 24",
                "cmovc {len}, {tail}",
                "cmovc {start}, [{start}]",
                tail = inout(reg) u64::from(self.tail()) => _,
                start = inout(reg) span.start,
                len = inout(reg) span.len,
                options(pure, readonly, nostack),
            );
        }
        span
    }

    /// # Safety
    ///
    /// `start` points to a copy of the `len` elements of a `T`, which stay unchanged for `'a`.
    #[inline(always)]
    unsafe fn lend<'a>(start: *const u8, len: usize) -> &'a T {
        // SAFETY: that is what the caller promises.
        unsafe { T::__from_elements(slice::from_raw_parts(start.cast(), len)) }
    }
}
