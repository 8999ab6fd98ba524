//! An append-only list whose entries never move and are read without a lock.
//!
//! Entries live in pages of equal length, and a directory has a pointer for each page. So finding
//! an entry takes a shift and a load, and then whatever its kind of [`Pages`] needs. The first page
//! has only its last few places, which keeps a small pool small.
//!
//! The invariant: once `len` is stored as `n`, the directory that `directory` points to, and every
//! later one, has the pointer for each page of the first `n` entries, and those entries are
//! written. No entry, and no pointer in use, is moved, changed or freed while the store is shared.
//! `n` is at most [`MAX_LEN`].

use core::marker::PhantomData;
use core::num::NonZeroU32;
use core::ops::Range;
use core::ptr;

use super::Found;
use super::chunks::Chunks;
use super::limits::MAX_LEN;
use crate::DefaultHashBuilder;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicPtr, AtomicUsize};

/// The half of a store that owns its memory, for the writer, and that says how a page is laid out.
/// Public only because a sealed trait names it.
///
/// # Safety
///
/// An entry stays unchanged, and where it is, until `self` is dropped or consumed. `Self` is `Send`
/// or `Sync` only if its entries are.
pub unsafe trait Pages: Default {
    /// What a page holds for each id.
    type Entry: ?Sized;

    /// The part of an entry that users read.
    type Value: ?Sized;

    /// What its chunks are vectors of.
    type Unit;

    /// How many entries a page holds. It is a power of two.
    const PAGE_LEN: usize;

    /// How many the first page holds.
    const FIRST_PAGE_LEN: usize;

    /// The capacity that chunks grow to.
    const LARGEST_CHUNK: usize;

    /// # Safety
    ///
    /// `page` is the directory's pointer for an entry that has this id, has this `place` in its page,
    /// and was written before this call. It lasts for `'a`.
    unsafe fn entry<'a>(page: *const u8, place: usize, id: NonZeroU32) -> &'a Self::Entry;

    fn value(entry: &Self::Entry) -> &Self::Value;

    fn chunks(&mut self) -> &mut Chunks<Self::Unit>;

    /// Makes room for one more entry, and gives the length at which it must be called again.
    ///
    /// # Safety
    ///
    /// `store` is the other half of `self`, and is not read once `self` is dropped.
    unsafe fn make_room(&mut self, store: &Store<Self>) -> usize;

    /// A copy of `hasher`, if growth may hash some entries again with it.
    fn rehasher<S>(_hasher: &S) -> Option<DefaultHashBuilder> {
        None
    }

    /// Whether a [`rehasher`](Self::rehasher) is used for this entry. If not, its hash is kept.
    #[inline(always)]
    fn is_rehashed(_entry: &Self::Entry) -> bool {
        false
    }

    /// # Safety
    ///
    /// `hasher` came from [`rehasher`](Self::rehasher).
    #[inline(always)]
    unsafe fn rehash(_entry: &Self::Entry, _hasher: &DefaultHashBuilder) -> u32 {
        unreachable!("there is no rehasher")
    }
}

/// The half of the store that readers use. Public only because a sealed trait names it.
pub struct Store<P> {
    len: AtomicUsize,
    pub(super) directory: AtomicPtr<AtomicPtr<u8>>,
    /// Makes the store `Sync` only if its entries are: `get` lends them outside the lock.
    lends: PhantomData<P>,
}

impl<P> Store<P> {
    pub(super) fn new() -> Self {
        Self {
            len: AtomicUsize::new(0),
            directory: AtomicPtr::new(ptr::null_mut()),
            lends: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        // Pairs with the store in `publish`: what was written before that store is visible.
        self.len.load(Acquire)
    }

    /// For the writer.
    #[inline(always)]
    pub(super) fn next_id(&self) -> NonZeroU32 {
        let len = self.len.load(Relaxed);
        debug_assert!(len < MAX_LEN);
        NonZeroU32::MIN.saturating_add(len as u32)
    }

    /// Lets readers see one more entry.
    ///
    /// # Safety
    ///
    /// `id` is the [next](Self::next_id) and at most [`MAX_LEN`], and its entry has been written to this store's pages.
    #[inline(always)]
    pub(super) unsafe fn publish(&self, id: NonZeroU32) {
        self.len.store(id.get() as usize, Release);
    }
}

impl<P: Pages> Store<P> {
    #[inline(always)]
    pub(super) fn get(&self, id: NonZeroU32) -> Option<&P::Entry> {
        // SAFETY: it is called only if the store was seen that long.
        (id.get() as usize <= self.len()).then(|| unsafe { self.get_unchecked(id) })
    }

    /// Like [`get`](Self::get) for what a slot says, which may be 0. That takes no further test.
    #[inline(always)]
    pub(super) fn get_hinted(&self, id: u32) -> Option<Found<'_, P::Entry>> {
        if !self.has(id) {
            return None;
        }
        // SAFETY: the store was seen that long, and has no id 0.
        unsafe {
            let id = NonZeroU32::new_unchecked(id);
            Some((id, self.get_unchecked(id)))
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, id: u32) -> bool {
        // An id of 0 wraps to a number above `MAX_LEN`.
        (id.wrapping_sub(1) as usize) < self.len()
    }

    /// # Safety
    ///
    /// A call of [`len`](Self::len) that gave `id` or more happened before this one.
    #[inline(always)]
    pub(super) unsafe fn get_unchecked(&self, id: NonZeroU32) -> &P::Entry {
        // SAFETY: the entry was written before `len` passed it, and stays untouched as long as
        // `self` is shared.
        unsafe {
            let (page, place) = self.locate(id);
            P::entry(page, place, id)
        }
    }

    /// The directory's pointer for an entry, and its place in that page.
    ///
    /// # Safety
    ///
    /// As for [`get_unchecked`](Self::get_unchecked).
    #[inline(always)]
    pub(super) unsafe fn locate(&self, id: NonZeroU32) -> (*const u8, usize) {
        debug_assert!(cfg!(flyweight_loom) || id.get() as usize <= self.len());
        // Pairs with the store in `Directory::reserve`, as this may be a directory newer than `len`.
        let directory = self.directory.load(Acquire);
        let places_lacking = P::PAGE_LEN - P::FIRST_PAGE_LEN;
        let position = (id.get() - 1 + places_lacking as u32) as usize;
        // SAFETY: by the module's invariant this directory lives as long as `self`, and has the
        // page's pointer, which is not written again.
        let page = unsafe { read_settled(&*directory.add(position / P::PAGE_LEN)) };
        (page, position % P::PAGE_LEN)
    }

    #[inline]
    pub(super) fn entries(
        &self,
        indices: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = &P::Entry> + ExactSizeIterator + Clone {
        assert!(indices.end <= self.len());
        // SAFETY: the store was seen that long, so no id wraps to 0.
        indices
            .map(|index| unsafe { self.get_unchecked(NonZeroU32::new_unchecked(index as u32 + 1)) })
    }
}

/// A plain read, which the compiler can fold into the addition that follows. loom gets an atomic one,
/// whose order it can check.
///
/// # Safety
///
/// Every write to `pointer` happened before this call.
#[inline(always)]
unsafe fn read_settled(pointer: &AtomicPtr<u8>) -> *const u8 {
    #[cfg(flyweight_loom)]
    return pointer.load(Relaxed);
    #[cfg(not(flyweight_loom))]
    // SAFETY: no write races with it.
    unsafe {
        *pointer.as_ptr()
    }
}
