//! Finds a field that `skip_serializing_if` leaves out.
//!
//! postcard would read the next field's bytes in its place. That need not fail: it can give another
//! value, so loading is no test of it.

use serde::de::value::Error;
use serde::ser::{self, Error as _};
use serde::{Serialize, Serializer};

/// Writes nothing, and fails at the first omitted field.
pub(super) struct RefuseOmitted;

type Outcome<T = ()> = Result<T, Error>;

/// Methods that ignore their arguments, for a value that has no parts or whose parts follow.
macro_rules! accept {
    ($output:ty = $value:expr; $($method:ident($($argument:ty),*))*) => {$(
        fn $method(self $(, _: $argument)*) -> Outcome<$output> {
            Ok($value)
        }
    )*};
}

/// A method that looks into one part of a value.
macro_rules! look_into {
    ($method:ident($receiver:ty $(, $argument:ty)*)) => {
        fn $method<T: Serialize + ?Sized>(self: $receiver, $(_: $argument,)* part: &T) -> Outcome {
            part.serialize(RefuseOmitted)
        }
    };
}

impl Serializer for RefuseOmitted {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    accept! {
        () = ();
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_f32(f32) serialize_f64(f64) serialize_bool(bool) serialize_char(char)
        serialize_str(&str) serialize_bytes(&[u8]) serialize_none() serialize_unit()
        serialize_unit_struct(&str) serialize_unit_variant(&str, u32, &str)
    }

    accept! {
        Self = Self;
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_tuple_struct(&str, usize) serialize_tuple_variant(&str, u32, &str, usize)
        serialize_struct(&str, usize) serialize_struct_variant(&str, u32, &str, usize)
    }

    look_into!(serialize_some(Self));
    look_into!(serialize_newtype_struct(Self, &str));
    look_into!(serialize_newtype_variant(Self, &str, u32, &str));

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compounds {
    ($($compound:ident: $($method:ident($($name:ty)?)),+ $(or $skip:ident)?;)*) => {$(
        impl ser::$compound for RefuseOmitted {
            type Ok = ();
            type Error = Error;

            $(look_into!($method(&mut Self $(, $name)?));)+

            $(fn $skip(&mut self, name: &str) -> Outcome {
                Err(Error::custom(format_args!("the field `{name}` is left out")))
            })?

            accept!(() = (); end());
        }
    )*};
}

compounds! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(&str) or skip_field;
    SerializeStructVariant: serialize_field(&str) or skip_field;
}
