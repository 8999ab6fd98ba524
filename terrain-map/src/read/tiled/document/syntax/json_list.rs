//! A JSON array that fails with an error, where a `Vec` would abort for want of memory.

use std::{fmt, marker::PhantomData};

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use crate::memory;
use crate::read::tiled::document::limits::{self, MAX_ITEMS};

/// The message by which running out of memory gets through serde.
pub const NO_ROOM: &str = "no room for an array";

pub struct List<T>(pub Vec<T>);

/// The items of an array that may be absent.
pub fn items<T>(list: Option<List<T>>) -> Vec<T> {
    list.map_or(Vec::new(), |it| it.0)
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = List<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<List<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = array.next_element()? {
            if items.len() == MAX_ITEMS {
                return Err(Error::custom(limits::too_many("items in a list")));
            }
            memory::push(&mut items, item).map_err(|_| Error::custom(NO_ROOM))?;
        }
        Ok(List(items))
    }
}
