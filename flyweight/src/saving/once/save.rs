use alloc::sync::Weak;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::hash::{Hash, Hasher};
use std::collections::HashMap;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use super::Current;
use crate::DefaultHashBuilder;

std::thread_local!(pub(super) static TABLE: Current<Table> = const { Current::new() });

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
pub(super) struct Table {
    indices: HashMap<Identity, usize, DefaultHashBuilder>,
    /// Whether each entry has been written to its end.
    is_whole: Vec<bool>,
}

enum Seen {
    Never { index: usize },
    Whole { index: usize },
    Unfinished,
}

impl Table {
    fn see(&mut self, identity: Identity) -> Seen {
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
            let mut entry = serializer.serialize_seq(Some(2))?;
            entry.serialize_element(&number(index))?;
            entry.serialize_element(value)?;
            TABLE.with(|current| current.with(|table| table.is_whole[index] = true));
            entry.end()
        }
        Some(Seen::Unfinished) => Err(Error::custom(
            "a shared value holds a handle to itself, so it could not be loaded again",
        )),
    }
}
