//! Saving in postcard, which writes each value once and reads them all in that order.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::omitted::RefuseOmitted;
use super::{SaveOnce, Scope, load, save};

/// Why [`SaveOnce`] could not save or load a value. Its message names the cause.
///
/// ```
/// let error = flyweight::SaveOnce::<u8>::from_bytes(&[7, 0]).unwrap_err();
/// assert_eq!(error.to_string(), "bytes are left over: the value takes 1 of 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveOnceError(String);

impl<T> SaveOnce<T> {
    /// Saves `value`, and loads it again to check that it can be. It needs the `save-once` feature.
    ///
    /// # Errors
    ///
    /// If postcard cannot write the value or read it back, as with serde's `untagged`, `tag`,
    /// `flatten` and `skip_serializing_if`; or if a shared value holds a handle to itself.
    pub fn to_bytes(value: &T) -> Result<Vec<u8>, SaveOnceError>
    where
        T: Serialize + DeserializeOwned,
    {
        let refusal = |cause: &dyn fmt::Display| {
            SaveOnceError(format!(
                "`{}` cannot be saved so that it loads: {cause}. The usual causes are serde's \
                 `untagged`, `tag`, `flatten` and `skip_serializing_if`",
                type_name::<T>()
            ))
        };
        with_new_table(|| value.serialize(RefuseOmitted)).map_err(|error| refusal(&error))?;
        let bytes = with_new_table(|| postcard::to_allocvec(value));
        let bytes = bytes.map_err(|error| refusal(&error))?;
        Self::from_bytes(&bytes).map_err(|error| refusal(&error))?;
        Ok(bytes)
    }

    /// Loads what [`to_bytes`](Self::to_bytes) wrote. It needs the `save-once` feature.
    ///
    /// # Errors
    ///
    /// If the bytes are not exactly one `T`, or if a global factory is too full for a value in them.
    pub fn from_bytes<'de>(bytes: &'de [u8]) -> Result<T, SaveOnceError>
    where
        T: Deserialize<'de>,
    {
        let _scope = Scope::enter(&load::TABLE, load::Loaded::new(true));
        match postcard::take_from_bytes(bytes) {
            Ok((value, [])) => Ok(value),
            Ok((_, rest)) => Err(SaveOnceError(format!(
                "bytes are left over: the value takes {} of {}",
                bytes.len() - rest.len(),
                bytes.len()
            ))),
            Err(error) => {
                let cause = load::with_table(|table| table.cause.take()).flatten();
                Err(SaveOnceError(cause.unwrap_or_else(|| error.to_string())))
            }
        }
    }
}

fn with_new_table<R>(write: impl FnOnce() -> R) -> R {
    let _scope = Scope::enter(&save::TABLE, save::Written::default());
    write()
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
