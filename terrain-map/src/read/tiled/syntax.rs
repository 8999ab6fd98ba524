//! The choice between Tiled's XML and its JSON.

use std::{fs::File, io::Read};

use super::{
    document::{Map, Object, Properties, Tileset},
    json::{self, Json},
    limits::MAX_FILE_MEBIBYTES,
    tmx::{self, Fragment},
};
use crate::read::{ReadError, text};

enum Syntax {
    Xml,
    Json,
}

impl Syntax {
    fn of(text: &str) -> Result<Self, ReadError> {
        match text.trim_start().chars().next() {
            Some('<') => Ok(Self::Xml),
            Some('{') => Ok(Self::Json),
            Some(_) => Err(ReadError::at(1, "this is neither Tiled's XML nor its JSON")),
            None => Err(ReadError::at(1, "the file is empty")),
        }
    }
}

pub fn map(text: &str) -> Result<Map<'_>, ReadError> {
    match Syntax::of(text)? {
        Syntax::Xml => tmx::map(text),
        Syntax::Json => json::map(text),
    }
}

pub fn tileset(input: impl Read) -> Result<Tileset, ReadError> {
    let text = text::read_all(text::decoded(input), "the file", MAX_FILE_MEBIBYTES)?;
    match Syntax::of(&text)? {
        Syntax::Xml => tmx::tileset(&text),
        Syntax::Json => json::tileset(&text),
    }
}

/// Refuses a file that is over the limit without reading it.
pub fn check_length(file: &File) -> Result<(), ReadError> {
    if file.metadata().map_err(ReadError::io)?.len() <= (MAX_FILE_MEBIBYTES as u64) << 20 {
        return Ok(());
    }
    let message = format!("the file is over the limit of {MAX_FILE_MEBIBYTES} MiB");
    Err(ReadError::anywhere(message))
}

/// A part of a map that only the search for walls needs. Until then it takes no memory, and its
/// faults stop nothing.
#[derive(Clone, Copy)]
pub enum Unread<'a> {
    Xml(Fragment<'a>),
    Json(Json<'a>),
}

impl Unread<'_> {
    pub fn properties(self) -> Result<Properties, ReadError> {
        match self {
            Self::Xml(fragment) => tmx::properties(fragment),
            Self::Json(json) => json::properties(json),
        }
    }

    pub fn for_each_object(
        self,
        visit: impl FnMut(Object) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        match self {
            Self::Xml(fragment) => tmx::for_each_object(fragment, visit),
            Self::Json(json) => json::for_each_object(json, visit),
        }
    }
}
