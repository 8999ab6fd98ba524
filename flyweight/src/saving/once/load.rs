use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::{Any, type_name};
use core::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};

use super::Current;
use crate::saving::expect_end;

std::thread_local!(pub(super) static TABLE: Current<Table> = const { Current::new() });

/// The handle of each entry, or `None` while the entry is being read.
pub(super) type Table = Vec<Option<Box<dyn Any>>>;

fn with_table<R>(action: impl FnOnce(&mut Table) -> R) -> Option<R> {
    TABLE.with(|current| current.with(action))
}

/// Loads what [`save`](super::save) wrote. `seed` reads the bare value, and gives its handle.
pub(crate) fn load<'de, D: Deserializer<'de>, Seed>(
    seed: Seed,
    deserializer: D,
) -> Result<Seed::Value, D::Error>
where
    Seed: DeserializeSeed<'de, Value: Clone + 'static>,
{
    match with_table(|_| ()) {
        Some(()) => deserializer.deserialize_seq(EntryOrReference(seed)),
        None => seed.deserialize(deserializer),
    }
}

struct EntryOrReference<Seed>(Seed);

impl<'de, Seed> Visitor<'de> for EntryOrReference<Seed>
where
    Seed: DeserializeSeed<'de, Value: Clone + 'static>,
{
    type Value = Seed::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a SaveOnce entry `[number, value]`, or a reference `[number]`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Seed::Value, A::Error> {
        let Some(number) = items.next_element()? else {
            return Err(Error::invalid_length(0, &self));
        };
        let seed = self.0;
        match items.next_element_seed(Entry { number, seed })? {
            Some(handle) => expect_end(items).map(|()| handle),
            None => follow_reference(number),
        }
    }
}

/// Reads the value that follows an entry's number.
struct Entry<Seed> {
    number: u64,
    seed: Seed,
}

impl<'de, Seed> DeserializeSeed<'de> for Entry<Seed>
where
    Seed: DeserializeSeed<'de, Value: Clone + 'static>,
{
    type Value = Seed::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Seed::Value, D::Error> {
        let index = begin_entry::<D::Error>(self.number)?;
        let handle = self.seed.deserialize(deserializer)?;
        with_table(|table| table[index] = Some(Box::new(handle.clone())));
        Ok(handle)
    }
}

fn begin_entry<E: Error>(number: u64) -> Result<usize, E> {
    let index = with_table(|table| table.len()).unwrap_or(0);
    let expected = index as u64 + 1;
    if number != expected {
        return Err(E::custom(format_args!(
            "SaveOnce entry {number} was read where entry {expected} was due; entries must be \
             read in the order in which they were written"
        )));
    }
    with_table(|table| table.push(None));
    Ok(index)
}

fn follow_reference<Handle: Clone + 'static, E: Error>(number: u64) -> Result<Handle, E> {
    let found = with_table(|table| {
        let index = usize::try_from(number).ok()?.checked_sub(1)?;
        Some(table.get(index)?.as_ref()?.downcast_ref().cloned())
    });
    match found.flatten() {
        Some(Some(handle)) => Ok(handle),
        Some(None) => Err(E::custom(format_args!(
            "SaveOnce entry {number} is referred to as `{}`, but has another type",
            type_name::<Handle>()
        ))),
        None => Err(E::custom(format_args!(
            "SaveOnce entry {number} is unknown: it is referred to before it has been read"
        ))),
    }
}
