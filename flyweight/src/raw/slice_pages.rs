//! Pages of slices, whose elements are packed end to end.
//!
//! A page is 65 offsets of two bytes, and then the elements of 64 slices. The directory points
//! between the two. The slice in place `n` runs from offset `n` to offset `n + 1`, and offsets count
//! elements, so that a length needs no division.
//!
//! A page must lie within one chunk, and is begun before its size is known. So a slice that is very
//! long, or finds no room left, is *far*: it has an allocation of its own, the page has its [`Span`],
//! and its end is marked by [`FAR`]. A page always keeps room for a span in each of its later places.

use alloc::vec::Vec;
use core::hint::assert_unchecked;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::num::NonZeroU32;
use core::{ptr, slice};

use super::bytes::{self, LONGEST_INLINED};
use super::chunks::Chunks;
use super::elements::{can_be_plain, is_plain, is_same};
use super::store::{Pages, Store};
use super::{Duplicate, Found, Sizes};
use crate::sync::atomic::Ordering::Relaxed;
use crate::{DefaultHashBuilder, Slice};

const FAR: usize = 1 << 15;
const OFFSET: usize = size_of::<u16>();

/// In bytes, like the next three. A longer slice is far, and hardly notices what that costs.
const LONGEST_NEAR: usize = 2048;

/// Larger elements are always far, since room is kept for one in every place.
const LARGEST_ELEMENT: usize = 256;

/// A page is begun with at least this much for each place.
const LEAST_ROOM: usize = if cfg!(flyweight_loom) { 16 } else { 24 };

/// The first page gets more, since no earlier one tells what to expect.
const LEAST_FIRST_ROOM: usize = if cfg!(flyweight_loom) { 16 } else { 48 };

/// How often the writer looks whether the spare chunk has been used.
const INSERTS_PER_LOOK: usize = 1024;

/// Elements may have padding and hold pointers, so their bytes are not `u8`s.
type Byte = MaybeUninit<u8>;

/// Where the elements of a slice are, and how many they are.
#[derive(Clone, Copy)]
struct Span {
    start: *const u8,
    len: usize,
}

/// Public only because a sealed trait names it.
pub struct SlicePages<T: ?Sized> {
    /// The last page ends where the current chunk does.
    chunks: Chunks<Byte>,
    /// Where in that chunk the page's elements begin.
    start: usize,
    places_left: usize,
    /// The bytes that the page may take beyond a span for each of those places.
    slack: usize,
    /// The bytes of the slices that are far only because the page had no room for them.
    spilled: usize,
    /// The elements are `Copy`, so none needs dropping.
    holds: PhantomData<T>,
}

impl<T: ?Sized> Default for SlicePages<T> {
    fn default() -> Self {
        Self {
            chunks: Chunks::default(),
            start: 0,
            places_left: 0,
            slack: 0,
            spilled: 0,
            holds: PhantomData,
        }
    }
}

// SAFETY: elements and offsets are written once, to chunks that never grow. `holds` gives it the
// `Send` and `Sync` of a `T`.
unsafe impl<T: Slice + ?Sized> Pages for SlicePages<T> {
    type Entry = T;
    type Value = T;
    type Unit = Byte;

    const PAGE_LEN: usize = if cfg!(flyweight_loom) { 2 } else { 64 };
    const FIRST_PAGE_LEN: usize = if cfg!(flyweight_loom) { 1 } else { 8 };
    const LARGEST_CHUNK: usize = 64 << 10;

    #[inline(always)]
    unsafe fn entry<'a>(page: *const u8, place: usize, _: NonZeroU32) -> &'a T {
        // SAFETY: the slice has been written. `near` is right unless its length is negative.
        unsafe {
            let mut span = Self::near(page, place);
            if (span.len as isize) < 0 {
                span = Self::marked(page, place);
            }
            // Spares every caller a test of the `Option`.
            assert_unchecked(!span.start.is_null());
            lend(span.start, span.len)
        }
    }

    #[inline(always)]
    fn value(entry: &T) -> &T {
        entry
    }

    fn chunks(&mut self) -> &mut Chunks<Byte> {
        &mut self.chunks
    }

    /// `push` makes its own room, since only then is the size known.
    unsafe fn make_room(&mut self, store: &Store<Self>) -> usize {
        store.len() + INSERTS_PER_LOOK
    }

    /// Short slices lie side by side and are quickly hashed, so keeping hashes is not worth 4 bytes
    /// each. But another hasher, or an element's own `Hash`, is user code, which growth must not call.
    fn rehasher<S>(hasher: &S) -> Option<DefaultHashBuilder> {
        if !is_same::<S, DefaultHashBuilder>() || !is_plain::<T>() {
            return None;
        }
        // SAFETY: `S` is that type, which has no lifetime for the comparison to overlook.
        let hasher = unsafe { &*ptr::from_ref(hasher).cast::<DefaultHashBuilder>() };
        Some(hasher.clone())
    }

    /// So a step of growth takes no longer in a pool of long text.
    #[inline(always)]
    fn is_rehashed(entry: &T) -> bool {
        size_of_val(entry) <= LONGEST_INLINED
    }

    #[inline(always)]
    unsafe fn rehash(entry: &T, hasher: &DefaultHashBuilder) -> u32 {
        // SAFETY: there is a rehasher only if a `T` is plain, and then all its bytes are initialised.
        let bytes = unsafe { slice::from_raw_parts(start_of(entry), size_of_val(entry)) };
        bytes::hash(bytes, hasher)
    }
}

impl<T: Slice + ?Sized> SlicePages<T> {
    /// Whether its slices can be near. Elements that take no room have no offsets to be counted by.
    const IS_PACKED: bool = matches!(size_of::<T::__Element>(), 1..=LARGEST_ELEMENT);

    /// The bytes that an offset of 1 stands for.
    const UNIT: usize = match Self::IS_PACKED {
        true => size_of::<T::__Element>(),
        false => 1,
    };

    const ALIGN: usize = match Self::IS_PACKED {
        true => align_of::<T::__Element>(),
        false => 1,
    };

    /// The bytes that a span takes in a page.
    const SPAN: usize = size_of::<Span>().next_multiple_of(Self::UNIT);

    /// # Safety
    ///
    /// The slice in this place has been written.
    #[inline(always)]
    unsafe fn offsets(page: *const u8, place: usize) -> [usize; 2] {
        let offsets = page.cast::<u16>().wrapping_sub(Self::PAGE_LEN + 1);
        // SAFETY: both were written with the slice or before it. Later slices write other bytes.
        let read = |index| usize::from(unsafe { offsets.wrapping_add(index).read_unaligned() });
        [read(place), read(place + 1)]
    }

    /// Where the slice is, unless it is far or follows one that is. A mark on either offset makes the
    /// length negative, so one test serves both, and a hit needs none but that for its own length.
    ///
    /// # Safety
    ///
    /// As for [`offsets`](Self::offsets).
    #[inline(always)]
    unsafe fn near(page: *const u8, place: usize) -> Span {
        // SAFETY: the caller's promise is the one that this asks for.
        let [start, end] = unsafe { Self::offsets(page, place) };
        Span {
            start: page.wrapping_add(start * Self::UNIT),
            len: (end as i16 as usize).wrapping_sub(start),
        }
    }

    /// # Safety
    ///
    /// As for [`offsets`](Self::offsets).
    #[inline(always)]
    unsafe fn marked(page: *const u8, place: usize) -> Span {
        seldom();
        // SAFETY: the caller's promise is the one that this asks for.
        let [start, end] = unsafe { Self::offsets(page, place) };
        let start = start % FAR;
        let contents = page.wrapping_add(start * Self::UNIT);
        match end {
            ..FAR => Span {
                start: contents,
                len: end - start,
            },
            // SAFETY: the mark says that a span was written there.
            _ => unsafe { contents.cast::<Span>().read_unaligned() },
        }
    }

    /// Writes a copy of `value` as the next entry.
    ///
    /// # Safety
    ///
    /// `store` is the other half of `self`, and is not read once `self` is dropped. Every entry that
    /// was written before has been published.
    #[inline(always)]
    pub(super) unsafe fn push(
        &mut self,
        value: &T,
        store: &Store<Self>,
        sizes: &Sizes,
    ) -> *const T {
        let size = size_of_val(value);
        if self.places_left == 0 {
            // SAFETY: the caller's promise is the one that this asks for.
            unsafe { self.add_page(size, store, sizes) };
        }
        if !Self::IS_PACKED || size > self.slack + Self::SPAN || size > LONGEST_NEAR {
            return self.push_far(value, sizes);
        }
        sizes.add_text(size);
        // SAFETY: the page has a place and room, and its end is aligned, as a whole number of
        // elements lie before it.
        unsafe { copy(value, self.take_place(size, 0)) }
    }

    #[cold]
    fn push_far(&mut self, value: &T, sizes: &Sizes) -> *const T {
        let size = size_of_val(value);
        let align = align_of::<T::__Element>();
        let mut start = ptr::dangling_mut::<T::__Element>().cast::<u8>();
        if size > 0 {
            let mut chunk = Vec::<Byte>::with_capacity(size + (align - 1));
            let unaligned = chunk.as_mut_ptr().cast::<u8>();
            start = unaligned.wrapping_add(padding(unaligned.addr(), align));
            self.chunks.keep(chunk);
            sizes.pages.store(self.chunks.heap_bytes(), Relaxed);
        }
        if Self::IS_PACKED && size <= LONGEST_NEAR {
            self.spilled += size;
        }
        sizes.add_text(size);
        let len = T::__as_elements(value).len();
        // SAFETY: `push` saw to a place, and every place has room for a span. `start` is aligned, and
        // has room for the elements however far it was moved for that.
        unsafe {
            let place = self.take_place(Self::SPAN, FAR);
            place.cast::<Span>().write_unaligned(Span { start, len });
            copy(value, start)
        }
    }

    /// Ends the next slice after `size` bytes, which it gives for the caller to fill.
    ///
    /// # Safety
    ///
    /// The page has a place left. `size` is a multiple of `UNIT`, and at most `slack + SPAN`.
    #[inline(always)]
    unsafe fn take_place(&mut self, size: usize, mark: usize) -> *mut u8 {
        let chunk = &mut self.chunks.current;
        let used = chunk.len();
        let end = (used + size - self.start) / Self::UNIT;
        debug_assert!(self.places_left > 0 && end < FAR && used + size <= chunk.capacity());
        let offset = self.start - OFFSET * self.places_left;
        self.places_left -= 1;
        self.slack = self.slack + Self::SPAN - size;
        // SAFETY: `add_page` measured the slack within the chunk. No reader looks at this offset
        // or these bytes yet.
        unsafe {
            let bytes = chunk.as_mut_ptr().cast::<u8>();
            let offset = bytes.add(offset).cast::<u16>();
            offset.write_unaligned((end | mark) as u16);
            chunk.set_len(used + size);
            bytes.add(used)
        }
    }

    /// Begins a page whose first slice has `size` bytes.
    ///
    /// # Safety
    ///
    /// As for [`push`](Self::push).
    #[cold]
    unsafe fn add_page(&mut self, size: usize, store: &Store<Self>, sizes: &Sizes) {
        let places = match store.len() {
            0 => Self::FIRST_PAGE_LEN,
            _ => Self::PAGE_LEN,
        };
        let header = OFFSET * (places + 1);
        let most_room = (FAR - 1) * Self::UNIT;
        let room = most_room.min(places * self.room_for_each(size, store.len()));
        let needed = header + (Self::ALIGN - 1) + room;

        // What can fail comes first, so that no page is ever begun and not listed.
        let chunks = &mut self.chunks;
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe { chunks.directory.reserve(store, 1) };
        if chunks.current.capacity() - chunks.current.len() < needed {
            // What is left of a chunk is less than a page, so pages that are large get more.
            let largest = Self::LARGEST_CHUNK.max(16 * needed);
            chunks.begin((sizes.text.load(Relaxed) / 4).clamp(needed, largest));
        }
        let chunk = &mut chunks.current;
        let bytes = chunk.as_mut_ptr().cast::<u8>();
        let unaligned = chunk.len() + header;
        self.start = unaligned + padding(bytes.addr() + unaligned, Self::ALIGN);
        self.places_left = places;
        self.slack = most_room.min(chunk.capacity() - self.start) - places * Self::SPAN;
        self.spilled = 0;
        // SAFETY: the chunk has room for the header, however far it was moved to align the elements.
        unsafe {
            let page = bytes.add(self.start);
            page.sub(header).cast::<u16>().write_unaligned(0);
            chunk.set_len(self.start);
            chunks.directory.add(page, 1);
        }
        sizes.pages.store(chunks.heap_bytes(), Relaxed);
    }

    /// How many bytes a new page should have for each place: a quarter more than the last page wanted.
    fn room_for_each(&self, first_size: usize, len: usize) -> usize {
        let last_page = self.chunks.current.len() - self.start + self.spilled;
        let (expected, least) = match len {
            _ if !Self::IS_PACKED => (0, 0),
            0 if first_size > LONGEST_NEAR => (0, LEAST_FIRST_ROOM),
            0 => (first_size, LEAST_FIRST_ROOM),
            _ => (last_page / len.min(Self::PAGE_LEN), LEAST_ROOM),
        };
        (expected + expected / 4).max(least).max(Self::SPAN)
    }
}

impl<T: Slice + ?Sized> Store<SlicePages<T>> {
    /// The slice that a slot names, if it has as many elements as `asked` and `matches` it. It may
    /// overlook one that is far or follows one, which keeps the code of a hit small.
    #[inline(always)]
    pub(super) fn get_matching(
        &self,
        id: u32,
        asked: &T,
        matches: impl Fn(&T) -> bool,
    ) -> Option<Found<'_, T>> {
        if !SlicePages::<T>::IS_PACKED || !self.has(id) {
            return None;
        }
        let len = T::__as_elements(asked).len();
        // SAFETY: the store was seen that long, and has no id 0. The elements take room, so `len`
        // is at most `isize::MAX`, and a span of that length is right.
        let found = unsafe {
            let id = NonZeroU32::new_unchecked(id);
            let (page, place) = self.locate(id);
            let span = SlicePages::<T>::near(page, place);
            if span.len != len {
                return None;
            }
            (id, lend(span.start, len))
        };
        matches(found.1).then_some(found)
    }
}

// SAFETY: `push` adds one entry to the last page.
unsafe impl<T: Slice + ?Sized> Duplicate for SlicePages<T> {
    unsafe fn write_copy(&mut self, entry: &T, store: &Store<Self>, sizes: &Sizes) {
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe { self.push(entry, store, sizes) };
    }
}

#[inline(always)]
fn start_of<T: ?Sized>(value: &T) -> *const u8 {
    ptr::from_ref(value).cast()
}

/// How far `address` lies before the next multiple of `align`.
fn padding(address: usize, align: usize) -> usize {
    address.wrapping_neg() % align
}

/// # Safety
///
/// `place` is aligned for the elements of `value`, has room for them, and is borrowed by nothing.
#[inline(always)]
unsafe fn copy<T: Slice + ?Sized>(value: &T, place: *mut u8) -> *const T {
    let elements = T::__as_elements(value);
    // SAFETY: that is what the caller promises. Both copies keep padding and pointers, and the first
    // cuts no element that is larger than its pieces, unless that is an integer.
    unsafe {
        if can_be_plain::<T>() {
            bytes::copy(start_of(value), place, size_of_val(value));
        } else {
            ptr::copy_nonoverlapping(elements.as_ptr(), place.cast(), elements.len());
        }
        lend::<T>(place, elements.len())
    }
}

/// # Safety
///
/// `start` points to a copy of the `len` elements of a `T`, which stay unchanged for `'a`.
#[inline(always)]
unsafe fn lend<'a, T: Slice + ?Sized>(start: *const u8, len: usize) -> &'a T {
    // SAFETY: that is what the caller promises.
    unsafe { T::__from_elements(slice::from_raw_parts(start.cast(), len)) }
}

/// Tells the compiler that the caller's branch is seldom taken.
#[cold]
#[inline]
fn seldom() {}
