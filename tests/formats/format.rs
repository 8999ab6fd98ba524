//! The formats behind one pair of calls.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    Ron,
    Toml,
    Cbor,
    /// With structs as sequences, which is its default.
    MessagePack,
    MessagePackNamed,
    Postcard,
    Bitcode,
}

use Format::*;

/// What became of a value that was saved and loaded. A changed value fails the test instead.
#[derive(Debug, PartialEq)]
pub enum Outcome {
    Equal,
    NotSaved(String),
    NotLoaded(String),
}

fn told<T>(result: Result<T, impl ToString>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}

impl Format {
    pub const ALL: [Self; 8] = [
        Json,
        Ron,
        Toml,
        Cbor,
        MessagePack,
        MessagePackNamed,
        Postcard,
        Bitcode,
    ];

    pub fn save(self, value: &impl Serialize) -> Result<Vec<u8>, String> {
        match self {
            Json => told(serde_json::to_vec(value)),
            Ron => told(ron::to_string(value)).map(String::into_bytes),
            Toml => told(toml::to_string(value)).map(String::into_bytes),
            Cbor => {
                let mut bytes = Vec::new();
                told(ciborium::into_writer(value, &mut bytes)).map(|()| bytes)
            }
            MessagePack => told(rmp_serde::to_vec(value)),
            MessagePackNamed => told(rmp_serde::to_vec_named(value)),
            Postcard => told(postcard::to_stdvec(value)),
            Bitcode => told(bitcode::serialize(value)),
        }
    }

    /// Loads from a slice and from a reader, or twice in the one way that the format has.
    pub fn load<T: DeserializeOwned>(self, bytes: &[u8]) -> [Result<T, String>; 2] {
        [false, true].map(|from_reader| match (self, from_reader) {
            (Json, false) => told(serde_json::from_slice(bytes)),
            (Json, true) => told(serde_json::from_reader(bytes)),
            (Ron, false) => told(ron::de::from_bytes(bytes)),
            (Ron, true) => told(ron::de::from_reader(bytes)),
            (Toml, _) => told(toml::from_slice(bytes)),
            (Cbor, _) => told(ciborium::from_reader(bytes)),
            (MessagePack | MessagePackNamed, false) => told(rmp_serde::from_slice(bytes)),
            (MessagePack | MessagePackNamed, true) => told(rmp_serde::from_read(bytes)),
            (Postcard, false) => told(postcard::from_bytes(bytes)),
            (Postcard, true) => {
                let scratch = &mut vec![0; bytes.len()];
                told(postcard::from_io((bytes, scratch))).map(|(value, _)| value)
            }
            (Bitcode, _) => told(bitcode::deserialize(bytes)),
        })
    }

    /// Values are compared as they print, since not every table has `==`. Tables print their ids.
    #[track_caller]
    pub fn round_trip<T: Serialize + DeserializeOwned + Debug>(self, value: &T) -> Outcome {
        let bytes = match self.save(value) {
            Ok(bytes) => bytes,
            Err(cause) => return Outcome::NotSaved(cause),
        };
        match self.load::<T>(&bytes) {
            [Err(cause), Err(_)] => Outcome::NotLoaded(cause),
            loaded => {
                let expected = format!("[Ok({value:?}), Ok({value:?})]");
                assert_eq!(format!("{loaded:?}"), expected, "{self:?}");
                Outcome::Equal
            }
        }
    }
}
