//! The slices that are interned. Peers that need an owned value keep them in boxes.

use std::hash::Hash;

use crate::values::Value;
use crate::workload::Fields;

/// A user's own id: its `Hash` and `Eq` are derived, so no table may take it for plain bytes.
#[derive(Clone, Copy, Default, Hash, PartialEq, Eq)]
pub struct NodeId(u32);

/// What a slice is made of. blazinterner needs the `Default`.
pub trait Element: Copy + Default + Hash + Eq + Send + Sync + 'static {
    fn slice(fields: Fields) -> &'static [Self];
}

impl Element for u8 {
    fn slice((text, ..): Fields) -> &'static [u8] {
        text.as_bytes()
    }
}

impl Element for u32 {
    fn slice((_, number, _): Fields) -> &'static [u32] {
        list(number).collect::<Vec<_>>().leak()
    }
}

impl Element for NodeId {
    fn slice((_, number, _): Fields) -> &'static [NodeId] {
        list(number).map(NodeId).collect::<Vec<_>>().leak()
    }
}

/// One to six numbers: `number` itself, which makes the list distinct, and then smaller ones.
pub fn list(number: u32) -> impl Iterator<Item = u32> {
    (0..=number % 6).map(move |place| number >> place)
}

impl<T: Element> Value for Box<[T]> {
    type Key = &'static [T];
    type Borrowed = [T];

    fn key(fields: Fields) -> Self::Key {
        T::slice(fields)
    }

    #[inline]
    fn borrowed(key: &Self::Key) -> &[T] {
        key
    }

    #[inline]
    fn from_key(key: &[T]) -> Self {
        key.into()
    }

    #[inline]
    fn has_key(&self, key: &[T]) -> bool {
        **self == *key
    }
}
