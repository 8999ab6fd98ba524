//! The choice between Tiled's XML and its JSON, and reading the files that a map names.

mod json;
mod json_list;
mod json_schema;
mod tmx;
mod xml;

use std::fs::{self, File};
use std::{fmt::Display, path::Path};

use super::limits::{MAX_FILE_MEBIBYTES, check_length};
use super::model::{Map, Template, Tileset};
use crate::printable::abridged;
use crate::read::{ReadError, Result, text};

pub fn map(text: &str) -> Result<Map<'_>> {
    by_syntax(text, tmx::map, json::map)
}

pub fn tileset(path: &Path) -> Result<Tileset> {
    let read = || by_syntax(&text_of(path)?, tmx::tileset, json::tileset);
    read().map_err(|error| in_part("tileset", path, error))
}

/// Gives the length of the file too.
pub fn template(path: &Path) -> Result<(Template, usize)> {
    let read = |text: String| Ok((by_syntax(&text, tmx::template, json::template)?, text.len()));
    let template = text_of(path).and_then(read);
    template.map_err(|error| in_part("template", path, error))
}

/// Blames a file that the map names.
pub fn in_part(kind: &str, path: &Path, cause: impl Display) -> ReadError {
    let path = abridged(&path.to_string_lossy());
    ReadError::anywhere(format!("the {kind} {path}: {cause}"))
}

fn by_syntax<'a, T>(
    text: &'a str,
    xml: fn(&'a str) -> Result<T>,
    json: fn(&'a str) -> Result<T>,
) -> Result<T> {
    match text.trim_start().chars().next() {
        Some('<') => xml(text),
        Some('{') => json(text),
        Some(_) => Err(ReadError::at(1, "this is neither Tiled's XML nor its JSON")),
        None => Err(ReadError::at(1, "the file is empty")),
    }
}

fn text_of(path: &Path) -> Result<String> {
    // A map could name a pipe, and opening that would wait for ever.
    if !fs::metadata(path).map_err(ReadError::io)?.is_file() {
        return Err(ReadError::anywhere("this is not a regular file"));
    }
    let file = File::open(path).map_err(ReadError::io)?;
    check_length(&file)?;
    text::read_all(text::decoded(file), "the file", MAX_FILE_MEBIBYTES)
}
