//! The files in `samples` are released formats: never change one.

use std::fmt::Debug;
use std::fs;

use flyweight::SaveOnce;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// `value` is saved as the samples of this name, each loads as `value`, and no truncation loads.
#[track_caller]
pub fn assert_stored<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T, name: &str) {
    let (json, bytes) = samples(name);
    assert_eq!(serde_json::to_string(value).unwrap(), json);
    assert_eq!(postcard::to_stdvec(value).unwrap(), bytes);
    assert_eq!(&serde_json::from_str::<T>(&json).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&bytes).unwrap(), value);
    assert!((0..json.len()).all(|end| serde_json::from_str::<T>(&json[..end]).is_err()));
    assert!((0..bytes.len()).all(|end| postcard::from_bytes::<T>(&bytes[..end]).is_err()));
}

/// The same for `SaveOnce`, which reads the JSON sample and writes only postcard.
#[track_caller]
pub fn assert_stored_once<T>(value: &T, name: &str)
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    let (json, bytes) = samples(name);
    assert_eq!(SaveOnce::to_bytes(value).unwrap(), bytes);
    assert_eq!(&SaveOnce::<T>::from_bytes(&bytes).unwrap(), value);
    assert_eq!(
        &postcard::from_bytes::<SaveOnce<T>>(&bytes).unwrap().0,
        value
    );
    assert_eq!(
        &serde_json::from_str::<SaveOnce<T>>(&json).unwrap().0,
        value
    );
    assert!((0..bytes.len()).all(|end| SaveOnce::<T>::from_bytes(&bytes[..end]).is_err()));
}

fn samples(name: &str) -> (String, Vec<u8>) {
    let path = format!("{}/moving/samples/{name}", env!("CARGO_MANIFEST_DIR"));
    let json = fs::read_to_string(format!("{path}.json")).unwrap();
    let bytes = fs::read(path + ".postcard").unwrap();
    (json.trim_end().into(), bytes)
}

#[track_caller]
pub fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let json = serde_json::to_string(value).unwrap();
    assert!(
        serde_json::from_str::<T>(&json).unwrap() == *value,
        "{json}"
    );
    let bytes = postcard::to_stdvec(value).unwrap();
    assert!(
        postcard::from_bytes::<T>(&bytes).unwrap() == *value,
        "{json}"
    );
}

#[track_caller]
pub fn error_of<T: DeserializeOwned + Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).unwrap_err().to_string()
}
