//! The pointers that own a share of a value's node.

use alloc::sync::Arc;
use core::marker::PhantomData;
use core::mem;

use super::count::Count;
use super::draft::{Block, Countable, Header};
use super::table::{Node, Table};
use crate::counted::release::release;

/// Has the auto traits and the variance of an `Arc<T>`: any handle may read the value while others
/// do, and any may be the one that drops it.
type Shares<T> = PhantomData<Arc<T>>;

/// Owns one of the count of a whole node, whose value is a `T` and is `'static`.
pub(crate) struct Strong<T: Countable + ?Sized>(Node, Shares<T>);

/// Owns one of a node's weak count, which keeps the allocation and all of the header but `table`.
pub(crate) struct Weak<T: Countable + ?Sized>(Node, Shares<T>);

/// # Safety
///
/// The node must be a value's, and must not be freed while the result is in use.
#[inline(always)]
pub(super) unsafe fn header<'n>(node: Node) -> &'n Header {
    // SAFETY: the caller's promise.
    unsafe { node.0.cast().as_ref() }
}

/// # Safety
///
/// The node must be a `T`'s, and not freed.
#[inline(always)]
unsafe fn block<T: Countable + ?Sized>(node: Node) -> Block<T> {
    Block {
        node,
        // SAFETY: the caller's promise.
        len: unsafe { header(node).len },
        value: PhantomData,
    }
}

impl<T: Countable + ?Sized> Strong<T> {
    /// # Safety
    ///
    /// The node must be whole, its value must be a `T` and be `'static`, and one of its count must
    /// be the caller's to give.
    #[inline(always)]
    pub(super) unsafe fn adopt(node: Node) -> Self {
        Self(node, PhantomData)
    }

    #[inline(always)]
    pub(super) fn header(&self) -> &Header {
        // SAFETY: this handle keeps the node whole.
        unsafe { header(self.0) }
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> &T {
        // SAFETY: this handle keeps the node whole, and nothing writes the value meanwhile.
        unsafe { &*block::<T>(self.0).value() }
    }

    #[inline]
    pub(crate) fn address(&self) -> usize {
        self.0.0.addr().get()
    }

    #[inline]
    pub(crate) fn serial(&self) -> u64 {
        self.header().serial
    }

    #[inline]
    pub(crate) fn count(&self) -> u32 {
        self.header().head.count.get()
    }

    #[inline]
    pub(crate) fn downgrade(&self) -> Weak<T> {
        self.header().weak.raise();
        Weak(self.0, PhantomData)
    }
}

impl<T: Countable + ?Sized> Clone for Strong<T> {
    #[inline]
    fn clone(&self) -> Self {
        self.header().head.count.raise();
        Self(self.0, PhantomData)
    }
}

impl<T: Countable + ?Sized> Drop for Strong<T> {
    #[inline]
    fn drop(&mut self) {
        if self.header().head.count.lower() {
            // SAFETY: this thread has lowered the count to 0.
            unsafe { release_node::<T>(self.0) }
        }
    }
}

/// # Safety
///
/// The caller must be the releaser of the node, whose value must be a `T` and be `'static`.
#[inline(never)]
unsafe fn release_node<T: Countable + ?Sized>(node: Node) {
    // SAFETY: nobody else frees a node that has a releaser, until it gives up a count below.
    let Header { head, table, .. } = unsafe { header(node) };
    // SAFETY: likewise.
    let weight = unsafe { block::<T>(node) }.weight();
    while !table.lock(head.hash).remove_if(node, weight, Count::end) {
        // It was revived, and this thread was handed one of the count.
        if !head.count.lower() {
            return;
        }
    }
    let remains = Remains {
        node,
        destroy: destroy::<T>,
    };
    match mem::needs_drop::<T>() {
        true => release(remains),
        false => drop(remains),
    }
}

/// Owns a node whose count has ended, and drops its value. That is `'static`, so this may wait.
pub(crate) struct Remains {
    node: Node,
    destroy: unsafe fn(Node),
}

impl Drop for Remains {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: `release_node` paired the two, and this runs once.
        unsafe { (self.destroy)(self.node) }
    }
}

/// # Safety
///
/// The node must be a `T`'s whose count has ended, and this must be the only call for it.
unsafe fn destroy<T: Countable + ?Sized>(node: Node) {
    // The weak count that stood for the value. It frees the node, also if a `Drop` below panics.
    let _allocation = Weak::<T>(node, PhantomData);
    // SAFETY: no strong handle is left or can be made, and weak ones read neither of these.
    unsafe {
        drop::<Arc<Table>>((&raw const header(node).table).read());
        block::<T>(node).elements().drop_in_place();
    }
}

impl<T: Countable + ?Sized> Weak<T> {
    #[inline]
    fn header(&self) -> &Header {
        // SAFETY: this handle keeps the allocation.
        unsafe { header(self.0) }
    }

    #[inline]
    pub(crate) fn address(&self) -> usize {
        self.0.0.addr().get()
    }

    #[inline]
    pub(crate) fn serial(&self) -> u64 {
        self.header().serial
    }

    #[inline]
    pub(crate) fn upgrade(&self) -> Option<Strong<T>> {
        let is_whole = self.header().head.count.try_raise_or_revive();
        is_whole.then(|| Strong(self.0, PhantomData))
    }
}

impl<T: Countable + ?Sized> Clone for Weak<T> {
    #[inline]
    fn clone(&self) -> Self {
        self.header().weak.raise();
        Self(self.0, PhantomData)
    }
}

impl<T: Countable + ?Sized> Drop for Weak<T> {
    #[inline]
    fn drop(&mut self) {
        let weak = &self.header().weak;
        // The only holder need not lower the count, since nothing is left that could raise it. Reading
        // it again after lowering it puts the other holders' reads before the freeing.
        if weak.is(1) || weak.lower() && weak.is(0) {
            weak.check_is_unshared();
            // SAFETY: the value's own weak count is gone, or is this one, and so is every other.
            unsafe { block::<T>(self.0).free() }
        }
    }
}
