use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::expect_end;
use crate::{Id, IdMap};

/// One sequence for each id from 1 to the highest that has an entry, empty or holding the entry.
impl<T: ?Sized, U: Serialize> Serialize for IdMap<T, U> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = self.iter().next_back().map_or(0, |(id, _)| id.index() + 1);
        serializer.collect_seq((0..count).map(|index| Slot(self.get(Id::at(index)))))
    }
}

/// Every slot of the map is spelled out in the input, so a small file cannot claim much memory.
impl<'de, T: ?Sized, U: Deserialize<'de>> Deserialize<'de> for IdMap<T, U> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(MapLoader(Self::new()))
    }
}

struct MapLoader<T: ?Sized, U>(IdMap<T, U>);

impl<'de, T: ?Sized, U: Deserialize<'de>> Visitor<'de> for MapLoader<T, U> {
    type Value = IdMap<T, U>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence that has a sequence for each id")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut slots: A) -> Result<Self::Value, A::Error> {
        let mut index = 0;
        while let Some(Slot(entry)) = slots.next_element()? {
            let too_long = || A::Error::custom("an IdMap has more entries than there are ids");
            let id = Id::from_index(index).ok_or_else(too_long)?;
            self.0.extend(entry.map(|entry| (id, entry)));
            index += 1;
        }
        Ok(self.0)
    }
}

/// Not saved as an `Option`, which in JSON would lose an entry that is itself `None` or `()`.
struct Slot<U>(Option<U>);

impl<U: Serialize> Serialize for Slot<U> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

impl<'de, U: Deserialize<'de>> Deserialize<'de> for Slot<U> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(SlotLoader(PhantomData))
    }
}

struct SlotLoader<U>(PhantomData<U>);

impl<'de, U: Deserialize<'de>> Visitor<'de> for SlotLoader<U> {
    type Value = Slot<U>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence that is empty or holds one id's entry")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Slot<U>, A::Error> {
        let entry = items.next_element()?;
        if entry.is_some() {
            expect_end(items)?;
        }
        Ok(Slot(entry))
    }
}
