//! The table of a save: each entry's number, and the digest of its value.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use std::collections::HashMap;

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use super::digest::{Digest, digest_apart, push_to_digest};
use super::{Current, Identity, Scope, load, stack, writer};
use crate::DefaultHashBuilder;

std::thread_local!(static TABLE: Current<Written> = const { Current::new() });

/// Tells whether a value that was loaded, in a `Box`, lacks this digest. Code that loads a value cannot
/// ask that it be `Serialize`, so saving leaves this function for it.
type Differs = fn(&dyn Any, Digest) -> bool;

#[derive(Default)]
struct Written {
    /// The entries' positions, by a handle's type and its number or bits.
    positions: HashMap<(TypeId, u64), usize, DefaultHashBuilder>,
    entries: Vec<Entry>,
    /// Holding these keeps a later value from taking one's address.
    counted: Vec<Box<dyn Any>>,
    /// While the bytes are being loaded, a handle that somebody saves is no entry of theirs.
    is_paused: bool,
    has_misread_entry: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    digest: Digest,
    differs: Differs,
}

impl Written {
    /// The position of the object's entry, and whether that entry is new.
    fn position(&mut self, identity: Identity<'_>, differs: Differs) -> (usize, bool) {
        let key = match identity {
            Identity::Numbered(handle, number) => (handle, number.into()),
            Identity::Counted(handle, bits, _) => (handle, bits),
        };
        let next = self.entries.len();
        let position = *self.positions.entry(key).or_insert(next);
        if position != next {
            return (position, false);
        }
        let digest = Digest::default();
        self.entries.push(Entry { digest, differs });
        if let Identity::Counted(.., hold) = identity {
            self.counted.push(hold());
        }
        (position, true)
    }
}

fn with_table<R>(action: impl FnOnce(&mut Written) -> R) -> Option<R> {
    TABLE.with(|current| current.with(action))
}

pub(super) fn with_new_table<R>(work: impl FnOnce() -> R) -> R {
    let _scope = Scope::enter(&TABLE, Written::default());
    work()
}

/// Saves a handle's `value`: in `to_bytes` as an entry or a reference, and elsewhere as it is.
pub(crate) fn save<'h, T: Serialize + ?Sized + 'static, S: Serializer>(
    identity: impl FnOnce() -> Identity<'h>,
    value: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let found =
        with_table(|table| (!table.is_paused).then(|| table.position(identity(), differs::<T>)));
    let Some((position, is_new)) = found.flatten() else {
        return value.serialize(serializer);
    };
    let number = position as u64 + 1;

    // Numbers depend on the order of writing, so a handle is digested as its value alone.
    let (outcome, _) = digest_apart(|| {
        if !is_new {
            return serializer.collect_seq([number]);
        }
        let mut entry = serializer.serialize_seq(Some(2))?;
        entry.serialize_element(&number)?;
        entry.serialize_element(&EntryValue { position, value })?;
        entry.end()
    });
    with_table(|table| push_to_digest(table.entries[position].digest));
    outcome
}

/// Saves as `value`, and leaves its digest in the table.
struct EntryValue<'v, T: ?Sized> {
    position: usize,
    value: &'v T,
}

impl<T: Serialize + ?Sized> Serialize for EntryValue<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let write = || digest_apart(|| self.value.serialize(serializer));
        let (outcome, digest) = stack::for_entry(write).map_err(Error::custom)?;
        with_table(|table| table.entries[self.position].digest = digest);
        outcome
    }
}

/// Makes handles save as they do outside `to_bytes`, or ends that.
pub(super) fn set_paused(is_paused: bool) {
    with_table(|table| table.is_paused = is_paused);
}

/// Whether `loaded`, and each entry that was read for it, has the digest that it was written with.
pub(super) fn is_unchanged(loaded: &impl Serialize, written: Digest) -> bool {
    with_table(|table| table.has_misread_entry) == Some(false) && digest_of(loaded) == Some(written)
}

/// Compares the innermost entry's value, if `to_bytes` is loading it, with the one that it wrote.
///
/// Once the value is interned that is too late. The factory gives back the original for an equal key,
/// and so would hide a change in the other fields, which another process does see.
pub(crate) fn checked<T: 'static>(loaded: T) -> T {
    match load::position_on_trial() {
        Some(_) => *checked_box(Box::new(loaded)),
        None => loaded,
    }
}

/// [`checked`] for a value that need not be sized.
pub(crate) fn checked_box<T: ?Sized + 'static>(loaded: Box<T>) -> Box<T> {
    let Some(position) = load::position_on_trial() else {
        return loaded;
    };
    let entry = with_table(|table| table.entries.get(position).copied()).flatten();
    let is_misread = entry.is_none_or(|entry| (entry.differs)(&loaded, entry.digest));
    with_table(|table| table.has_misread_entry |= is_misread);
    loaded
}

/// An entry may be loaded as another type than it was saved as. Then only its holder is compared.
fn differs<T: Serialize + ?Sized + 'static>(loaded: &dyn Any, written: Digest) -> bool {
    let loaded = loaded.downcast_ref::<Box<T>>();
    loaded.is_some_and(|loaded| digest_of(loaded) != Some(written))
}

/// Handles that were written already are not looked into again, so the whole check takes linear time.
fn digest_of(loaded: &impl Serialize) -> Option<Digest> {
    set_paused(false);
    let outcome = writer::write(loaded);
    set_paused(true);
    outcome.ok().map(|(_, digest)| digest)
}
