//! An atom's three cases.
//!
//! | The word's two lowest bits | The rest of it |
//! |---|---|
//! | [`COUNTED`] | the address of a node |
//! | [`INLINE`] | the text's length, in the lowest byte, and the text in the other seven |
//! | [`PRESET`] | the text's position among its type's presets |
//!
//! A text has only the first case that fits it, of inline, preset and counted. So equal words mean
//! equal text, and the other way round.

use core::marker::PhantomData;
use core::num::NonZeroU64;
use core::ptr::{self, NonNull};
use core::{slice, str};

use super::table::Node;
use super::texts::{TextHeader, TextNode};
use crate::atom::presets;
use crate::{AtomPool, Error};

const TAG_BITS: u32 = 2;
const TAG: u64 = (1 << TAG_BITS) - 1;
const COUNTED: u64 = 0;
const INLINE: u64 = 1;
const PRESET: u64 = 2;

const MAX_INLINE: usize = 7;

/// Where inline text begins among the word's bytes: beside the lowest, wherever that one lies.
const INLINE_START: usize = if cfg!(target_endian = "little") { 1 } else { 0 };

/// A type that `atoms!` declares. An impl that lies gives wrong text or a panic, and nothing worse.
pub trait AtomType: 'static {
    /// The presets' text, in the order of their numbers.
    const PRESETS: &'static [&'static str];
    /// What [`presets::index`] makes of them.
    const PRESET_INDEX: &'static [u32];

    /// Holds the type's counted text.
    fn pool() -> &'static AtomPool;
}

/// An atom of the type `A`. If it is counted, it owns one of the count of a whole `TextNode`.
///
/// It is a number, with a derived `PartialEq`, because only such a constant can be a pattern.
#[derive(PartialEq, Eq)]
#[repr(transparent)]
pub struct Word<A: AtomType>(NonZeroU64, PhantomData<fn(A) -> A>);

impl<A: AtomType> Word<A> {
    /// The preset with this number, counted from 1.
    pub const fn preset(number: usize) -> Self {
        let text = A::PRESETS[number - 1];
        match text.len() {
            ..=MAX_INLINE => Self::inline(text),
            _ => Self::long_preset(number - 1),
        }
    }

    #[inline(always)]
    const fn inline(text: &str) -> Self {
        let bytes = text.as_bytes();
        let len = bytes.len();
        debug_assert!(len <= MAX_INLINE);
        // Pieces that may overlap, with the first byte lowest.
        let packed = if let (Some(front), Some(back)) = (bytes.first_chunk(), bytes.last_chunk()) {
            u32::from_le_bytes(*front) as u64
                | (u32::from_le_bytes(*back) as u64) << (8 * (len - 4))
        } else if len > 0 {
            byte_in_place(bytes, 0) | byte_in_place(bytes, len / 2) | byte_in_place(bytes, len - 1)
        } else {
            0
        };
        let text = u64::from_le(packed << (8 * INLINE_START));
        Self::uncounted(text | (len as u64) << TAG_BITS | INLINE)
    }

    #[inline(always)]
    const fn long_preset(position: usize) -> Self {
        Self::uncounted((position as u64) << TAG_BITS | PRESET)
    }

    #[inline(always)]
    const fn uncounted(bits: u64) -> Self {
        Self(NonZeroU64::new(bits).expect("it has a tag"), PhantomData)
    }

    /// The atom for text that needs no node.
    #[inline(always)]
    fn without_node(text: &str) -> Option<Self> {
        if text.len() <= MAX_INLINE {
            return Some(Self::inline(text));
        }
        presets::find(A::PRESETS, A::PRESET_INDEX, text).map(Self::long_preset)
    }

    /// # Safety
    ///
    /// The node must be whole, and one of its count must be the caller's to give.
    #[inline(always)]
    unsafe fn adopt(TextNode(Node(start)): TextNode) -> Self {
        const { assert!(align_of::<TextHeader>() > TAG as usize) };
        let address = start.as_ptr().expose_provenance() as u64;
        // SAFETY: the pointer is not null.
        Self(unsafe { NonZeroU64::new_unchecked(address) }, PhantomData)
    }

    #[inline(always)]
    fn node(&self) -> Option<TextNode> {
        let bits = self.0.get();
        (bits & TAG == COUNTED).then(|| {
            let start = ptr::with_exposed_provenance_mut(bits as usize);
            // SAFETY: `adopt` made the word of a pointer that is not null.
            TextNode(Node(unsafe { NonNull::new_unchecked(start) }))
        })
    }

    #[inline(always)]
    pub(super) fn header(&self) -> Option<&TextHeader> {
        // SAFETY: this word keeps the node whole.
        self.node().map(|node| unsafe { node.0.0.cast().as_ref() })
    }

    /// Fails if the text needs a new node, and a limit refuses that.
    #[inline(always)]
    pub fn try_new(text: &str) -> Result<Self, Error> {
        if let Some(word) = Self::without_node(text) {
            return Ok(word);
        }
        let node = A::pool().texts.hold_or_add(text)?;
        // SAFETY: its count was raised for this word.
        Ok(unsafe { Self::adopt(node) })
    }

    /// `None` if the text would need a new node.
    #[inline]
    pub fn find(text: &str) -> Option<Self> {
        Self::without_node(text).or_else(|| {
            let node = A::pool().texts.hold(text)?;
            // SAFETY: its count was raised for this word.
            Some(unsafe { Self::adopt(node) })
        })
    }

    /// Inline text is borrowed from the word itself.
    #[inline(always)]
    pub fn as_str(&self) -> &str {
        if let Some(node) = self.node() {
            // SAFETY: this word keeps the node whole.
            return unsafe { node.text() };
        }
        let bits = self.0.get();
        if bits & TAG == PRESET && !A::PRESETS.is_empty() {
            return A::PRESETS[(bits >> TAG_BITS) as usize];
        }
        debug_assert_eq!(bits & TAG, INLINE);
        let len = (bits >> TAG_BITS) as usize & MAX_INLINE;
        // SAFETY: `inline` put that many bytes of a `str` there. A type without presets has no word
        // of that case, since both ways to one read the preset's text first.
        unsafe {
            let start = ptr::from_ref(&self.0).cast::<u8>().add(INLINE_START);
            str::from_utf8_unchecked(slice::from_raw_parts(start, len))
        }
    }

    /// A number that stands for the atom, and does not depend on any address or seed. Two live atoms
    /// of a type have the same only if a multiple of 2³² nodes was made from one to the other.
    #[inline]
    pub(crate) fn stable_bits(&self) -> u64 {
        match self.header() {
            Some(header) => u64::from(header.serial) << TAG_BITS | COUNTED,
            None => self.0.get(),
        }
    }

    /// What tells it from the other live atoms of its type.
    #[cfg(feature = "serde")]
    pub(crate) fn bits(&self) -> u64 {
        self.0.get()
    }
}

#[inline(always)]
const fn byte_in_place(bytes: &[u8], at: usize) -> u64 {
    (bytes[at] as u64) << (8 * at)
}

impl<A: AtomType> Clone for Word<A> {
    #[inline(always)]
    fn clone(&self) -> Self {
        if let Some(header) = self.header() {
            header.head.count.raise();
        }
        Self(self.0, PhantomData)
    }
}

impl<A: AtomType> Drop for Word<A> {
    #[inline(always)]
    fn drop(&mut self) {
        let Some(node) = self.node() else { return };
        // SAFETY: this word keeps the node whole, until the count falls. If it falls to 0, this
        // thread is the releaser.
        unsafe {
            if node.0.head().count.lower() {
                A::pool().texts.release(node);
            }
        }
    }
}
