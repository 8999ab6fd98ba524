use alloc::sync::Weak;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use std::collections::HashMap;

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::{Current, with_room_on_stack};
use crate::DefaultHashBuilder;

std::thread_local!(pub(super) static TABLE: Current<Written> = const { Current::new() });

/// What tells one shared object from all others.
pub(crate) enum Identity {
    /// The type of a process-wide handle, and its number.
    Numbered(TypeId, u32),
    Counted(Weak<dyn Any>),
}

#[derive(Default)]
pub(super) struct Written {
    /// The entries' numbers, by a handle's type and number or else by its address.
    numbers: HashMap<(Option<TypeId>, usize), u64, DefaultHashBuilder>,
    /// Holding these allocations keeps a later value from taking one's address.
    counted: Vec<Weak<dyn Any>>,
}

impl Written {
    /// The number of the object's entry, and whether that entry is new.
    fn number(&mut self, identity: Identity) -> (u64, bool) {
        let key = match &identity {
            Identity::Numbered(handle, number) => (Some(*handle), *number as usize),
            Identity::Counted(node) => (None, node.as_ptr().addr()),
        };
        let next = self.numbers.len() as u64 + 1;
        let number = *self.numbers.entry(key).or_insert(next);
        let is_new = number == next;
        if let (true, Identity::Counted(node)) = (is_new, identity) {
            self.counted.push(node);
        }
        (number, is_new)
    }
}

/// Saves a handle's `value`: in `to_bytes` as an entry or a reference, and elsewhere as it is.
pub(crate) fn save<S: Serializer>(
    identity: impl FnOnce() -> Identity,
    value: &(impl Serialize + ?Sized),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match TABLE.with(|current| current.with(|table| table.number(identity()))) {
        None => value.serialize(serializer),
        Some((number, false)) => serializer.collect_seq([number]),
        Some((number, true)) => {
            let mut entry = serializer.serialize_seq(Some(2))?;
            entry.serialize_element(&number)?;
            with_room_on_stack(|| entry.serialize_element(value))?;
            entry.end()
        }
    }
}
