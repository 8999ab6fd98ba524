//! How a value lies in its node, and a node that no table holds yet.
//!
//! Every value is stored as an array of *elements* after a [`Header`]: text as its bytes, a slice as
//! its items, and any other value as an array of one.

use alloc::alloc::{Layout, handle_alloc_error};
use alloc::sync::Arc;
use core::marker::PhantomData;
use core::mem;
use core::ptr::{self, NonNull};

use super::census::Weight;
use super::count::Count;
use super::table::{Head, Node, Table};
use super::{allocate, deallocate};
use crate::Error;

/// What a [`CountedPool`](crate::CountedPool) can hold, and a [`Shared`](crate::Shared) point to:
/// `str`, any slice, and any sized type.
///
/// No other type can have it. Name it only in code that is to take text and slices too:
///
/// ```
/// use flyweight::{Countable, CountedPool, Shared};
///
/// fn oldest<T: Countable + ?Sized>(pool: &CountedPool<T>) -> Option<Shared<T>> {
///     pool.iter().next()
/// }
///
/// let words = CountedPool::<str>::new();
/// let held = words.intern_batch(["moss", "fern"]);
/// assert_eq!(oldest(&words).as_ref(), held.first());
/// ```
#[diagnostic::on_unimplemented(
    message = "a counted pool cannot hold `{Self}`, which is neither `str`, a slice nor a sized type",
    note = "name the type that owns it, such as `PathBuf` for `Path`, or a `Box` of it",
    note = "in generic code, give the parameter the bounds `Countable + ?Sized`"
)]
pub trait Countable {
    #[doc(hidden)]
    type __Element;

    /// No other crate can name its parameter's type, so none can implement this trait.
    #[doc(hidden)]
    fn __join(elements: Elements<Self::__Element>) -> *const Self;
}

pub struct Elements<E>(*mut [E]);

#[diagnostic::do_not_recommend]
impl<T> Countable for T {
    // Or the page of every type would show them, among its blanket impls.
    #[doc(hidden)]
    type __Element = T;

    #[doc(hidden)]
    #[inline(always)]
    fn __join(elements: Elements<T>) -> *const T {
        elements.0.cast()
    }
}

#[diagnostic::do_not_recommend]
impl<T> Countable for [T] {
    type __Element = T;

    #[inline(always)]
    fn __join(elements: Elements<T>) -> *const [T] {
        elements.0
    }
}

#[diagnostic::do_not_recommend]
impl Countable for str {
    type __Element = u8;

    #[inline(always)]
    fn __join(elements: Elements<u8>) -> *const str {
        elements.0 as *const str
    }
}

/// 32 bytes, where a pointer takes 8.
#[repr(C)]
pub(super) struct Header {
    pub(super) head: Head,
    /// The weak handles, and one more until the value has been dropped.
    pub(super) weak: Count,
    /// The number of elements.
    pub(super) len: u32,
    pub(super) serial: u64,
    /// Moved out when the value is dropped, so that a weak handle does not keep the table.
    pub(super) table: Arc<Table>,
}

/// The allocation of a node that has `len` elements of a `T`. It owns nothing.
pub(super) struct Block<T: Countable + ?Sized> {
    pub(super) node: Node,
    pub(super) len: u32,
    pub(super) value: PhantomData<T>,
}

impl<T: Countable + ?Sized> Block<T> {
    const OFFSET: usize = size_of::<Header>().next_multiple_of(align_of::<T::__Element>());

    /// `None` if it would not fit in the address space.
    #[inline(always)]
    fn layout_for(len: u32) -> Option<Layout> {
        let elements = Layout::array::<T::__Element>(len as usize).ok()?;
        let (layout, offset) = Layout::new::<Header>().extend(elements).ok()?;
        debug_assert_eq!(offset, Self::OFFSET);
        Some(layout)
    }

    #[inline(always)]
    fn first(&self) -> *mut T::__Element {
        self.node.0.as_ptr().wrapping_byte_add(Self::OFFSET).cast()
    }

    #[inline(always)]
    pub(super) fn elements(&self) -> *mut [T::__Element] {
        ptr::slice_from_raw_parts_mut(self.first(), self.len as usize)
    }

    #[inline(always)]
    pub(super) fn value(&self) -> *const T {
        T::__join(Elements(self.elements()))
    }

    #[inline]
    pub(super) fn weight(&self) -> Weight {
        let text_len = self.len as usize * size_of::<T::__Element>();
        Weight {
            text_len,
            node_bytes: Self::OFFSET + text_len,
        }
    }

    /// # Safety
    ///
    /// Nothing may use the node afterwards.
    #[inline]
    pub(super) unsafe fn free(&self) {
        let layout = Self::layout_for(self.len).expect("it was allocated so");
        // SAFETY: `Draft::empty` allocated it with this layout.
        unsafe { deallocate(self.node.0.as_ptr().cast(), layout) }
    }
}

/// Owns a value in a node whose header is not written yet. Outside this file it is always full.
pub(crate) struct Draft<T: Countable + ?Sized> {
    block: Block<T>,
    /// How many of the elements are written.
    filled: usize,
}

impl<T: Countable + ?Sized> Draft<T> {
    #[inline]
    fn empty(len: usize) -> Result<Self, Error> {
        let len = u32::try_from(len).map_err(|_| Error::Full)?;
        let layout = Block::<T>::layout_for(len).ok_or(Error::Full)?;
        // SAFETY: the layout has a header, so its size is not 0.
        let Some(start) = NonNull::new(unsafe { allocate(layout) }) else {
            handle_alloc_error(layout);
        };
        let block = Block {
            node: Node(start.cast()),
            len,
            value: PhantomData,
        };
        Ok(Self { block, filled: 0 })
    }

    #[inline]
    fn push(&mut self, element: T::__Element) {
        assert!(self.filled < self.block.len as usize);
        // SAFETY: the place is in the allocation, and is aligned for an element.
        unsafe { self.block.first().add(self.filled).write(element) };
        self.filled += 1;
    }

    #[inline]
    pub(super) fn get(&self) -> &T {
        // SAFETY: every constructor fills the draft, and that of text with UTF-8.
        unsafe { &*self.block.value() }
    }

    #[inline]
    pub(super) fn weight(&self) -> Weight {
        self.block.weight()
    }

    /// Makes a whole node of it, which the caller then owns.
    #[inline]
    pub(super) fn commit(self, head: Head, serial: u64, table: Arc<Table>) -> Node {
        let Block { node, len, .. } = self.block;
        mem::forget(self);
        let header = Header {
            head,
            weak: Count::one(),
            len,
            serial,
            table,
        };
        // SAFETY: the allocation begins with room for a header, and nothing else points to it.
        unsafe { node.0.cast().write(header) };
        node
    }
}

impl<T> Draft<T> {
    #[inline]
    pub(crate) fn of_value(value: T) -> Result<Self, Error> {
        let mut draft = Self::empty(1)?;
        draft.push(value);
        Ok(draft)
    }
}

impl<T: Clone> Draft<[T]> {
    #[inline]
    pub(crate) fn of_slice(slice: &[T]) -> Result<Self, Error> {
        let mut draft = Self::empty(slice.len())?;
        for element in slice {
            draft.push(element.clone());
        }
        Ok(draft)
    }
}

impl Draft<str> {
    #[inline]
    pub(crate) fn of_text(text: &str) -> Result<Self, Error> {
        let mut draft = Self::empty(text.len())?;
        // SAFETY: the new allocation has room for that many bytes.
        unsafe { ptr::copy_nonoverlapping(text.as_ptr(), draft.block.first(), text.len()) };
        draft.filled = text.len();
        Ok(draft)
    }
}

impl<T: Countable + ?Sized> Drop for Draft<T> {
    fn drop(&mut self) {
        /// Frees the allocation, also if an element's `Drop` panics.
        struct Free<'d, T: Countable + ?Sized>(&'d Block<T>);

        impl<T: Countable + ?Sized> Drop for Free<'_, T> {
            fn drop(&mut self) {
                // SAFETY: only the draft pointed to it.
                unsafe { self.0.free() }
            }
        }

        let _free = Free(&self.block);
        let written = ptr::slice_from_raw_parts_mut(self.block.first(), self.filled);
        // SAFETY: the draft owns these elements, and never reads them again.
        unsafe { written.drop_in_place() }
    }
}
