//! Saving in postcard, which writes each value once and reads them all in that order.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt;

use postcard::de_flavors::{Flavor, Slice};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Serialize};

use super::load::{self, Loaded};
use super::{SaveOnce, Scope, save, stack, writer};

/// Why [`SaveOnce`] could not save or load a value. Its message names the cause.
///
/// ```
/// let error = flyweight::SaveOnce::<u8>::from_bytes(&[7, 0]).unwrap_err();
/// assert_eq!(error.to_string(), "bytes are left over: the value takes 1 of 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveOnceError(String);

impl<T> SaveOnce<T> {
    /// Saves `value`, and checks that it loads as itself. It needs the `save-once` feature.
    ///
    /// # Errors
    ///
    /// - If postcard cannot write the value or read it back, as with serde's `untagged`, `tag`,
    ///   `flatten` and `skip_serializing_if`; or if a shared value holds a handle to itself.
    /// - If it [loads as another value](crate::manual::saving#what-saveonce-refuses).
    /// - If it [nests too deeply](crate::manual::saving#depth).
    pub fn to_bytes(value: &T) -> Result<Vec<u8>, SaveOnceError>
    where
        T: Serialize + DeserializeOwned,
    {
        let outcome = stack::for_root(|| save::with_new_table(|| write_and_check(value)));
        outcome.map_err(SaveOnceError::new)?
    }

    /// Loads what [`to_bytes`](Self::to_bytes) wrote. It needs the `save-once` feature.
    ///
    /// # Errors
    ///
    /// If the bytes are not exactly one `T`, if a global factory is too full for a value in them, or
    /// if they [nest too deeply](crate::manual::saving#depth).
    pub fn from_bytes<'de>(bytes: &'de [u8]) -> Result<T, SaveOnceError>
    where
        T: Deserialize<'de>,
    {
        stack::for_root(|| read(bytes, Loaded::new(true))).map_err(SaveOnceError::new)?
    }
}

fn write_and_check<T: Serialize + DeserializeOwned>(value: &T) -> Result<Vec<u8>, SaveOnceError> {
    let name = type_name::<T>();
    let refusal = |cause: &dyn fmt::Display| {
        SaveOnceError(format!(
            "`{name}` cannot be saved so that it loads: {cause}. The usual causes are serde's \
             `untagged`, `tag`, `flatten` and `skip_serializing_if`, and `skip` on a variant"
        ))
    };
    let (bytes, digest) = writer::write(value).map_err(|error| refusal(&error))?;
    save::set_paused(true);
    let loaded: T = read(&bytes, Loaded::on_trial()).map_err(|error| refusal(&error))?;
    if !save::is_unchanged(&loaded, digest) {
        return Err(SaveOnceError(format!(
            "`{name}` cannot be saved, since it would load as another value. The usual causes are \
             serde's `skip` on a variant, `skip_serializing`, `skip_serializing_if` and \
             `skip_deserializing`"
        )));
    }
    Ok(bytes)
}

fn read<'de, T: Deserialize<'de>>(bytes: &'de [u8], table: Loaded) -> Result<T, SaveOnceError> {
    let _scope = Scope::enter(&load::TABLE, table);
    let mut deserializer = postcard::Deserializer::from_flavor(Input(Slice::new(bytes)));
    let value = T::deserialize(&mut deserializer).map_err(|error| {
        let cause = load::with_table(|table| table.cause.take()).flatten();
        SaveOnceError(cause.unwrap_or_else(|| error.to_string()))
    })?;
    match deserializer.finalize().map_err(SaveOnceError::new)? {
        [] => Ok(value),
        rest => Err(SaveOnceError(format!(
            "bytes are left over: the value takes {} of {}",
            bytes.len() - rest.len(),
            bytes.len()
        ))),
    }
}

/// Bytes that end where the stack does. Each level of a recursive type pops at least one, for a tag
/// or a length, so no other method needs the check.
struct Input<'de>(Slice<'de>);

impl<'de> Flavor<'de> for Input<'de> {
    type Remainder = &'de [u8];
    type Source = &'de [u8];

    #[inline]
    fn pop(&mut self) -> postcard::Result<u8> {
        stack::check().map_err(postcard::Error::custom)?;
        self.0.pop()
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        self.0.size_hint()
    }

    #[inline]
    fn try_take_n(&mut self, count: usize) -> postcard::Result<&'de [u8]> {
        self.0.try_take_n(count)
    }

    fn finalize(self) -> postcard::Result<&'de [u8]> {
        self.0.finalize()
    }
}

impl SaveOnceError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

impl fmt::Display for SaveOnceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for SaveOnceError {}

impl From<SaveOnceError> for std::io::Error {
    fn from(error: SaveOnceError) -> Self {
        Self::new(std::io::ErrorKind::InvalidData, error)
    }
}
