use alloc::sync::Weak;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::hash::{Hash, Hasher};
use std::collections::HashMap;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use super::Current;
use crate::DefaultHashBuilder;

std::thread_local!(pub(super) static TABLE: Current<Written> = const { Current::new() });

/// What tells one shared object from all others.
pub(crate) enum Identity {
    /// The type of a process-wide handle, and its number.
    Numbered(TypeId, u32),
    /// Holding the allocation keeps a later value from taking its address.
    Counted(Weak<dyn Any>),
}

impl Identity {
    fn key(&self) -> (Option<TypeId>, usize) {
        match self {
            Self::Numbered(handle, number) => (Some(*handle), *number as usize),
            Self::Counted(node) => (None, node.as_ptr().addr()),
        }
    }
}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Identity {}

impl Hash for Identity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

#[derive(Default)]
pub(super) struct Written {
    indices: HashMap<Identity, usize, DefaultHashBuilder>,
    /// Whether each entry has been written to its end.
    is_whole: Vec<bool>,
    /// Whether writing an entry failed. That used up a number which the output does not have.
    has_gap: bool,
}

enum Seen {
    Never { index: usize },
    Whole { index: usize },
    Unfinished,
    AfterGap,
}

impl Written {
    fn see(&mut self, identity: Identity) -> Seen {
        if self.has_gap {
            return Seen::AfterGap;
        }
        let next = self.is_whole.len();
        let index = *self.indices.entry(identity).or_insert(next);
        match self.is_whole.get(index) {
            Some(true) => Seen::Whole { index },
            Some(false) => Seen::Unfinished,
            None => {
                self.is_whole.push(false);
                Seen::Never { index }
            }
        }
    }

    fn end(&mut self, index: usize, is_whole: bool) {
        self.is_whole[index] = is_whole;
        self.has_gap |= !is_whole;
    }
}

/// Saves a handle's `value`: inside a wrapper as an entry or a reference, and elsewhere as it is.
pub(crate) fn save<S: Serializer>(
    identity: impl FnOnce() -> Identity,
    value: &(impl Serialize + ?Sized),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let number = |index: usize| index as u64 + 1;
    match TABLE.with(|current| current.with(|table| table.see(identity()))) {
        None => value.serialize(serializer),
        Some(Seen::Whole { index }) => serializer.collect_seq([number(index)]),
        Some(Seen::Never { index }) => {
            let outcome = write_entry(number(index), value, serializer);
            TABLE.with(|current| current.with(|table| table.end(index, outcome.is_ok())));
            outcome
        }
        Some(Seen::Unfinished) => Err(Error::custom(
            "a shared value holds a handle to itself, so it could not be loaded again",
        )),
        // Numbering afresh would be no cure: toml, which does this, also sorts fields as it loads.
        Some(Seen::AfterGap) => Err(Error::custom(
            "a SaveOnce must be written in one pass, but an entry was begun and then abandoned, \
             as happens in a format that serializes a value twice, such as TOML",
        )),
    }
}

fn write_entry<S: Serializer>(
    number: u64,
    value: &(impl Serialize + ?Sized),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut entry = serializer.serialize_seq(Some(2))?;
    entry.serialize_element(&number)?;
    entry.serialize_element(value)?;
    entry.end()
}
