//! Writes postcard's bytes, and adds all that it writes to the thread's digest.
//!
//! One pass does both, since a value need not give a serializer the same twice: other threads may
//! be adding to a pool.

use alloc::vec::Vec;

use postcard::ser_flavors::{AllocVec, Flavor};
use serde::de::value::Error;
use serde::ser::{self, Error as _};
use serde::{Serialize, Serializer};

use super::digest::{Digest, digest_apart, push_to_digest};
use super::stack;

type Outcome<T = ()> = Result<T, Error>;

/// The bytes of `value`, and its digest.
pub(super) fn write(value: &impl Serialize) -> Outcome<(Vec<u8>, Digest)> {
    let output = AllocVec::new();
    let mut writer = Writer(postcard::Serializer { output });
    let digest = writer.member(value)?;
    let bytes = writer.0.output.finalize().map_err(Error::custom)?;
    Ok((bytes, digest))
}

/// Called as each value with parts begins, since only those can nest.
#[inline]
fn check_stack() -> Outcome {
    stack::check().map_err(Error::custom)
}

struct Writer(postcard::Serializer<AllocVec>);

impl Writer {
    /// Writes the contents of an option or a newtype.
    fn contents(&mut self, contents: &(impl Serialize + ?Sized)) -> Outcome {
        check_stack()?;
        contents.serialize(self)
    }

    /// Writes a part that has a digest of its own.
    #[inline]
    fn member(&mut self, member: &(impl Serialize + ?Sized)) -> Outcome<Digest> {
        let (outcome, digest) = digest_apart(|| member.serialize(self));
        outcome.map(|()| digest)
    }

    /// postcard begins a sequence and a map alike.
    #[inline]
    fn begin_collection(&mut self, len: Option<usize>) -> Outcome<Collection<'_>> {
        check_stack()?;
        self.0.serialize_seq(len).map_err(Error::custom)?;
        Ok(Collection {
            writer: self,
            members: Digest::default(),
            key: Digest::default(),
        })
    }
}

/// Methods for a value without parts, each with what stands for that value in the digest.
macro_rules! plain_values {
    ($($method:ident($value:ident: $type:ty) => $digested:expr,)*) => {$(
        #[inline]
        fn $method(self, $value: $type) -> Outcome {
            push_to_digest($digested);
            self.0.$method($value).map_err(Error::custom)
        }
    )*};
}

impl<'w> Serializer for &'w mut Writer {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Collection<'w>;
    type SerializeMap = Collection<'w>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    plain_values! {
        serialize_bool(value: bool) => value,
        serialize_i8(value: i8) => value,
        serialize_i16(value: i16) => value,
        serialize_i32(value: i32) => value,
        serialize_i64(value: i64) => value,
        serialize_i128(value: i128) => value,
        serialize_u8(value: u8) => value,
        serialize_u16(value: u16) => value,
        serialize_u32(value: u32) => value,
        serialize_u64(value: u64) => value,
        serialize_u128(value: u128) => value,
        serialize_f32(value: f32) => value.to_bits(),
        serialize_f64(value: f64) => value.to_bits(),
        serialize_char(value: char) => value,
        serialize_str(text: &str) => text,
        serialize_bytes(bytes: &[u8]) => bytes,
        serialize_unit_struct(name: &'static str) => name,
    }

    fn serialize_unit(self) -> Outcome {
        self.serialize_unit_struct("()")
    }

    #[inline]
    fn serialize_none(self) -> Outcome {
        push_to_digest("None");
        self.0.serialize_none().map_err(Error::custom)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        push_to_digest("Some");
        self.0.serialize_some(&()).map_err(Error::custom)?;
        self.contents(value)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Outcome {
        self.contents(value)
    }

    /// postcard begins every kind of variant like this one.
    #[inline]
    fn serialize_unit_variant(self, of: &'static str, index: u32, name: &'static str) -> Outcome {
        push_to_digest((index, name));
        let outcome = self.0.serialize_unit_variant(of, index, name);
        outcome.map_err(Error::custom)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        of: &'static str,
        index: u32,
        name: &'static str,
        value: &T,
    ) -> Outcome {
        self.serialize_unit_variant(of, index, name)?;
        self.contents(value)
    }

    fn serialize_tuple_variant(
        self,
        of: &'static str,
        index: u32,
        name: &'static str,
        len: usize,
    ) -> Outcome<Self> {
        self.serialize_unit_variant(of, index, name)?;
        self.serialize_tuple(len)
    }

    fn serialize_struct_variant(
        self,
        of: &'static str,
        index: u32,
        name: &'static str,
        len: usize,
    ) -> Outcome<Self> {
        self.serialize_tuple_variant(of, index, name, len)
    }

    /// postcard writes nothing before or after the fields of a tuple or a struct.
    #[inline]
    fn serialize_tuple(self, len: usize) -> Outcome<Self> {
        check_stack()?;
        push_to_digest(len);
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &str, len: usize) -> Outcome<Self> {
        self.serialize_tuple(len)
    }

    fn serialize_struct(self, _: &str, len: usize) -> Outcome<Self> {
        self.serialize_tuple(len)
    }

    fn serialize_seq(self, len: Option<usize>) -> Outcome<Collection<'w>> {
        self.begin_collection(len)
    }

    fn serialize_map(self, len: Option<usize>) -> Outcome<Collection<'w>> {
        self.begin_collection(len)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! unnamed_fields {
    ($($compound:ident::$method:ident),*) => {$(
        impl ser::$compound for &mut Writer {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
                value.serialize(&mut **self)
            }

            fn end(self) -> Outcome {
                Ok(())
            }
        }
    )*};
}

unnamed_fields!(
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

macro_rules! named_fields {
    ($($compound:ident),*) => {$(
        impl ser::$compound for &mut Writer {
            type Ok = ();
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Outcome {
                push_to_digest(name);
                value.serialize(&mut **self)
            }

            /// Comparing digests would refuse this too, but could not name the field.
            fn skip_field(&mut self, name: &str) -> Outcome {
                Err(Error::custom(format_args!("the field `{name}` is left out")))
            }

            fn end(self) -> Outcome {
                Ok(())
            }
        }
    )*};
}

named_fields!(SerializeStruct, SerializeStructVariant);

/// A sequence or a map. Its order is not digested, since a `HashSet` or a `HashMap` loads in another,
/// and a serializer cannot tell a `HashSet` from a `Vec`.
struct Collection<'w> {
    writer: &'w mut Writer,
    members: Digest,
    /// The key whose value comes next.
    key: Digest,
}

impl ser::SerializeSeq for Collection<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        self.members.insert(self.writer.member(value)?);
        Ok(())
    }

    fn end(self) -> Outcome {
        push_to_digest(self.members);
        Ok(())
    }
}

impl ser::SerializeMap for Collection<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome {
        self.key = self.writer.member(key)?;
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome {
        let mut pair = self.key;
        pair.push(self.writer.member(value)?);
        self.members.insert(pair);
        Ok(())
    }

    fn end(self) -> Outcome {
        ser::SerializeSeq::end(self)
    }
}
