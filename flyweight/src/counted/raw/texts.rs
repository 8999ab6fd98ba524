//! The node of a counted atom, and the table of those.

use alloc::alloc::{Layout, handle_alloc_error};
use core::ptr::NonNull;
use core::{slice, str};

use once_cell::sync::Lazy;

use super::census::Weight;
use super::key::Key;
use super::table::{Head, LazyTable, Locked, Node};
use super::{allocate, deallocate};
use crate::{DefaultHashBuilder, Error};

/// The length follows it, in one byte or else in [`LONG`] and a `usize`, and then the text.
#[repr(C)]
pub(super) struct TextHeader {
    pub(super) head: Head,
    /// The low half of the node's serial.
    pub(super) serial: u32,
}

const LONG: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(super) struct TextNode(pub(super) Node);

impl TextNode {
    const LEN_OFFSET: usize = size_of::<TextHeader>();

    #[inline(always)]
    fn text_offset(is_long: bool) -> usize {
        Self::LEN_OFFSET + 1 + if is_long { size_of::<usize>() } else { 0 }
    }

    /// `None` if it would not fit in the address space.
    #[inline]
    fn layout_for(len: usize) -> Option<Layout> {
        let size = Self::text_offset(len >= LONG.into()) + len;
        Layout::from_size_align(size, align_of::<TextHeader>()).ok()
    }

    /// # Safety
    ///
    /// `layout` must be the [one for](Self::layout_for) the text.
    #[inline]
    unsafe fn new(layout: Layout, header: TextHeader, text: &str) -> Self {
        // SAFETY: the layout has a header, so its size is not 0.
        let Some(start) = NonNull::new(unsafe { allocate(layout) }) else {
            handle_alloc_error(layout);
        };
        let short_len = u8::try_from(text.len()).unwrap_or(LONG);
        // SAFETY: the layout has room for all of these, in this order.
        unsafe {
            start.cast().write(header);
            let len = start.add(Self::LEN_OFFSET);
            len.write(short_len);
            if short_len == LONG {
                len.add(1).cast().write_unaligned(text.len());
            }
            let bytes = start.add(Self::text_offset(short_len == LONG));
            Key::new(text).copy_to(bytes.as_ptr());
        }
        Self(Node(start.cast()))
    }

    /// # Safety
    ///
    /// The node must not be freed while the result is in use.
    #[inline(always)]
    pub(super) unsafe fn text<'n>(self) -> &'n str {
        let start = self.0.0.cast::<u8>();
        // SAFETY: this reads what `new` wrote, which never changes.
        unsafe {
            let bytes = match start.add(Self::LEN_OFFSET).read() {
                LONG => self.long_text(),
                len => {
                    slice::from_raw_parts(start.add(Self::text_offset(false)).as_ptr(), len.into())
                }
            };
            str::from_utf8_unchecked(bytes)
        }
    }

    /// # Safety
    ///
    /// As for [`Self::text`], and the length's first byte must be [`LONG`].
    #[cold]
    #[inline]
    unsafe fn long_text<'n>(self) -> &'n [u8] {
        let start = self.0.0.cast::<u8>();
        // SAFETY: this reads what `new` wrote, which never changes.
        unsafe {
            let len = start.add(Self::LEN_OFFSET + 1).cast().read_unaligned();
            slice::from_raw_parts(start.add(Self::text_offset(true)).as_ptr(), len)
        }
    }
}

/// A table whose nodes are all [`TextNode`]s. No user code hashes or compares them, so a request
/// does all its work under one lock.
pub(crate) struct Texts {
    table: LazyTable,
    hasher: Lazy<DefaultHashBuilder>,
}

impl Texts {
    pub(crate) const fn new() -> Self {
        Self {
            table: LazyTable::new(),
            hasher: Lazy::new(DefaultHashBuilder::default),
        }
    }

    #[inline]
    pub(crate) fn table(&self) -> &LazyTable {
        &self.table
    }

    /// The node with this text, with its count raised for the caller.
    pub(super) fn hold(&self, text: &str) -> Option<TextNode> {
        let key = Key::new(text);
        let shard = self.table.get()?.lock(key.hash(&self.hasher));
        // SAFETY: the shard is this table's.
        unsafe { hold_in(&shard, key) }
    }

    /// Like [`hold`](Self::hold), but makes the node if there is none.
    #[inline]
    pub(super) fn hold_or_add(&self, text: &str) -> Result<TextNode, Error> {
        match Key::new(text).is_long() {
            true => self.request_long(text),
            false => self.request(text),
        }
    }

    /// Out of line, so that the other copy of `request` has only the path of four words.
    #[inline(never)]
    fn request_long(&self, text: &str) -> Result<TextNode, Error> {
        self.request(text)
    }

    #[inline(always)]
    fn request(&self, text: &str) -> Result<TextNode, Error> {
        let table = self.table.get_or_make(text.len())?;
        let hasher = &*self.hasher;
        let key = Key::new(text);
        let shard = table.lock(key.hash(hasher));
        // SAFETY: the shard is this table's.
        match unsafe { hold_in(&shard, key) } {
            Some(node) => Ok(node),
            None => self.add(shard, text),
        }
    }

    #[inline(never)]
    fn add(&self, mut shard: Locked<'_>, text: &str) -> Result<TextNode, Error> {
        let layout = TextNode::layout_for(text.len()).ok_or(Error::Full)?;
        let serial = shard.admit(weight(text.len(), layout), &self.table.limits)?;
        let header = TextHeader {
            head: shard.new_head(),
            serial: serial as u32,
        };
        // SAFETY: the layout is the text's. The node is whole, has that head, and is freed only by
        // its releaser.
        unsafe {
            let node = TextNode::new(layout, header, text);
            shard.insert(node.0);
            Ok(node)
        }
    }

    /// # Safety
    ///
    /// The caller must be the node's releaser.
    #[inline(never)]
    pub(super) unsafe fn release(&self, node: TextNode) {
        // SAFETY: nobody else frees a node that has a releaser, until it gives up a count below.
        let head = unsafe { node.0.head() };
        // SAFETY: likewise.
        let len = unsafe { node.text() }.len();
        let layout = TextNode::layout_for(len).expect("it was allocated so");
        let weight = weight(len, layout);
        let table = self.table.get().expect("it was made for the first node");
        // An atom has no weak handles, so nothing revives a node while its shard is locked.
        while !(table.lock(head.hash)).remove_if(node.0, weight, |count| count.is(0)) {
            // It was revived, and this thread was handed one of the count.
            if !head.count.lower() {
                return;
            }
        }
        head.count.check_is_unshared();
        // SAFETY: it has this layout, has no holder, and is in no table.
        unsafe { deallocate(node.0.0.as_ptr().cast(), layout) }
    }
}

#[inline]
fn weight(text_len: usize, layout: Layout) -> Weight {
    Weight {
        text_len,
        node_bytes: layout.size(),
    }
}

/// # Safety
///
/// The shard must be one of a [`Texts`].
#[inline(always)]
unsafe fn hold_in(shard: &Locked<'_>, key: Key<'_>) -> Option<TextNode> {
    let mut node = shard.likeliest()?;
    // SAFETY: the node is in the locked shard, and so is a whole `TextNode`.
    if !key.is(unsafe { TextNode(node).text() }) {
        // SAFETY: the caller's promise.
        node = unsafe { find_after_collision(shard, key.text()) }?;
    }
    // SAFETY: the node is in the locked shard.
    unsafe { node.head() }.count.raise_or_revive();
    Some(TextNode(node))
}

/// # Safety
///
/// The shard must be one of a [`Texts`].
#[cold]
unsafe fn find_after_collision(shard: &Locked<'_>, text: &str) -> Option<Node> {
    // SAFETY: the node is in the locked shard, and so is a whole `TextNode`.
    let has_text = |&node: &Node| unsafe { TextNode(node).text() } == text;
    shard.candidates().find(has_text)
}
