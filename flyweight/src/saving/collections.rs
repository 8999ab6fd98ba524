use core::fmt;
use core::hash::{BuildHasher, Hash};

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Error, Factory, Flyweight, Id, Interner, Pool};

/// The sequence of its values in id order.
impl<V: Serialize, S> Serialize for Pool<V, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self)
    }
}

/// The sequence of its values in id order.
impl<V: Serialize, S> Serialize for Factory<V, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self)
    }
}

/// The sequence of its `(key, value)` pairs in id order.
impl<K: Hash + Eq + Serialize, V: Serialize, S> Serialize for Interner<K, V, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self.entries())
    }
}

/// Every value gets the id it had. Equal values are an error.
impl<'de, V, S> Deserialize<'de> for Pool<V, S>
where
    V: Hash + Eq + Deserialize<'de>,
    S: BuildHasher + Default,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load(deserializer, |pool: &Self, value| {
            Ok(pool.try_intern_owned(value)?.to_id())
        })
    }
}

/// Every value gets the id it had. Equal keys are an error.
impl<'de, V, S> Deserialize<'de> for Factory<V, S>
where
    V: Flyweight + Deserialize<'de>,
    S: BuildHasher + Default,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load(deserializer, |factory: &Self, value| {
            Ok(factory.try_intern_owned(value)?.to_id())
        })
    }
}

/// Every value gets the id it had. Equal keys are an error.
impl<'de, K, V, S> Deserialize<'de> for Interner<K, V, S>
where
    K: Hash + Eq + Deserialize<'de>,
    V: Deserialize<'de>,
    S: BuildHasher + Default,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load(deserializer, |interner: &Self, (key, value)| {
            Ok(interner
                .try_get_or_insert_owned(key, |_| Ok(value))?
                .to_id())
        })
    }
}

type Add<Target, Item, V> = fn(&Target, Item) -> Result<Id<V>, Error>;

fn load<'de, D: Deserializer<'de>, Target: Default, Item: Deserialize<'de>, V>(
    deserializer: D,
    add: Add<Target, Item, V>,
) -> Result<Target, D::Error> {
    deserializer.deserialize_seq(Loader(add))
}

struct Loader<Target, Item, V>(Add<Target, Item, V>);

impl<'de, Target: Default, Item: Deserialize<'de>, V> Visitor<'de> for Loader<Target, Item, V> {
    type Value = Target;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of distinct values in id order")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Target, A::Error> {
        // The claimed length is untrusted, so nothing is reserved for it.
        let target = Target::default();
        let mut position = 0;
        while let Some(item) = items.next_element()? {
            position += 1;
            let id = (self.0)(&target, item).map_err(de::Error::custom)?;
            if id.get() != position {
                return Err(de::Error::custom(format_args!(
                    "duplicate value: positions {id} and {position}, counted from 1, have the same key"
                )));
            }
        }
        Ok(target)
    }
}
