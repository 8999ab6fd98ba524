//! The types that peers intern, and the borrowed keys by which they look them up.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};

use compact_str::CompactString;

use crate::workload::Fields;

#[derive(Clone, Hash, PartialEq, Eq)]
pub struct Record {
    name: String,
    pub cost: u32,
    symbol: char,
}

#[derive(Clone, Hash, PartialEq, Eq)]
pub struct CompactRecord {
    name: CompactString,
    cost: u32,
    symbol: char,
}

#[derive(Clone, Hash, PartialEq, Eq)]
pub struct Name(String);

#[derive(Clone, Hash, PartialEq, Eq)]
pub struct Number(u32);

/// What a peer needs to intern a type without building a value for every request.
pub trait Value: Borrow<Self::Borrowed> + Clone + Hash + Eq + Send + Sync + 'static {
    /// Hashes like the value.
    type Key: Copy + Hash + Sync;
    /// The key, for peers that look up through `Borrow` alone.
    type Borrowed: Hash + Eq + ?Sized;

    fn key(fields: Fields) -> Self::Key;
    fn borrowed(key: &Self::Key) -> &Self::Borrowed;
    fn from_key(key: Self::Key) -> Self;
    fn has_key(&self, key: Self::Key) -> bool;
}

/// `Borrow` must return a reference, so a key of several fields has to be a trait object.
pub trait AsFields {
    fn as_fields(&self) -> (&str, u32, char);
}

impl AsFields for Fields {
    #[inline]
    fn as_fields(&self) -> (&str, u32, char) {
        *self
    }
}

impl Hash for dyn AsFields {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_fields().hash(state);
    }
}

impl PartialEq for dyn AsFields {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.as_fields() == other.as_fields()
    }
}

impl Eq for dyn AsFields {}

/// The conversions through which internment builds a value on a miss.
macro_rules! from_borrowed {
    ($value:ty, |$key:ident: $borrowed:ty| $build:expr) => {
        impl From<&$borrowed> for $value {
            #[inline]
            fn from($key: &$borrowed) -> Self {
                $build
            }
        }

        impl From<&$borrowed> for Box<$value> {
            #[inline]
            fn from(key: &$borrowed) -> Self {
                Box::new(key.into())
            }
        }
    };
}

macro_rules! record_value {
    ($record:ident) => {
        impl Value for $record {
            type Key = Fields;
            type Borrowed = dyn AsFields;

            fn key(fields: Fields) -> Fields {
                fields
            }

            #[inline]
            fn borrowed(key: &Fields) -> &Self::Borrowed {
                key
            }

            #[inline]
            fn from_key(key: Fields) -> Self {
                Self::borrowed(&key).into()
            }

            #[inline]
            fn has_key(&self, key: Fields) -> bool {
                self.as_fields() == key
            }
        }

        impl AsFields for $record {
            #[inline]
            fn as_fields(&self) -> (&str, u32, char) {
                (&self.name, self.cost, self.symbol)
            }
        }

        impl Borrow<dyn AsFields> for $record {
            #[inline]
            fn borrow(&self) -> &(dyn AsFields + 'static) {
                self
            }
        }

        from_borrowed!($record, |key: (dyn AsFields + 'static)| {
            let (name, cost, symbol) = key.as_fields();
            let name = name.into();
            Self { name, cost, symbol }
        });
    };
}

record_value!(Record);
record_value!(CompactRecord);

impl Value for Name {
    type Key = &'static str;
    type Borrowed = str;

    fn key((text, ..): Fields) -> Self::Key {
        text
    }

    #[inline]
    fn borrowed(key: &Self::Key) -> &str {
        key
    }

    #[inline]
    fn from_key(key: &str) -> Self {
        Self(key.to_owned())
    }

    #[inline]
    fn has_key(&self, key: &str) -> bool {
        self.0 == key
    }
}

impl Borrow<str> for Name {
    #[inline]
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl Value for Number {
    type Key = u32;
    type Borrowed = u32;

    fn key((_, number, _): Fields) -> u32 {
        number
    }

    #[inline]
    fn borrowed(key: &u32) -> &u32 {
        key
    }

    #[inline]
    fn from_key(key: u32) -> Self {
        Self(key)
    }

    #[inline]
    fn has_key(&self, key: u32) -> bool {
        self.0 == key
    }
}

impl Borrow<u32> for Number {
    #[inline]
    fn borrow(&self) -> &u32 {
        &self.0
    }
}

from_borrowed!(Number, |key: u32| Self(*key));

/// The key, for peers that look up through `Equivalent`.
pub struct Probe<V: Value>(pub V::Key);

impl<V: Value> Hash for Probe<V> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<V: Value> indexmap::Equivalent<V> for Probe<V> {
    #[inline]
    fn equivalent(&self, value: &V) -> bool {
        value.has_key(self.0)
    }
}
