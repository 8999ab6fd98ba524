//! The limits that XML and JSON share. `docs/formats.md` states them.

use std::fs::File;

use crate::read::{ReadError, Result};

pub const MAX_FILE_MEBIBYTES: usize = 256;
/// Of XML's elements, and of JSON's arrays and objects.
pub const MAX_DEPTH: usize = 128;
/// Of a name, a class or a path, and of the properties of one owner, as the file has them.
const MAX_TEXT_BYTES: usize = 4 << 20;
/// Of the objects of a map, and of the points of one object.
pub const MAX_ITEMS: usize = 1 << 20;

/// A generous share of what one value of a property takes, since a table cannot fail gracefully.
pub const BYTES_PER_VALUE: usize = 768;

/// Refuses a file that is over the limit without reading it.
pub fn check_length(file: &File) -> Result<()> {
    if file.metadata().map_err(ReadError::io)?.len() <= (MAX_FILE_MEBIBYTES as u64) << 20 {
        return Ok(());
    }
    let message = format!("the file is over the limit of {MAX_FILE_MEBIBYTES} MiB");
    Err(ReadError::anywhere(message))
}

pub fn check_text(what: &str, bytes: usize) -> Result<(), String> {
    if bytes <= MAX_TEXT_BYTES {
        return Ok(());
    }
    let limit = MAX_TEXT_BYTES >> 20;
    Err(format!(
        "the text of {what} is over the limit of {limit} MiB"
    ))
}

pub fn too_many(items: &str) -> String {
    format!("it is over the limit of {MAX_ITEMS} {items}")
}

/// What decides the memory that it takes to parse a JSON text.
pub struct JsonSize {
    /// Of objects and arrays.
    pub objects: usize,
    /// The most bytes that a string takes when an error quotes it, as serde's do in full.
    pub longest_quote: usize,
}

/// Measures a JSON text, and checks its depth and the length of its lists of objects.
/// serde_json does not count the levels of a value that it passes over.
pub fn check_json(text: &str) -> Result<JsonSize> {
    let mut bytes = text.bytes().enumerate();
    let mut string_start = None;
    let mut last_string = "";
    let mut longest_quote = 0;
    // For each level that is open, the objects in it so far.
    let mut levels = vec![0];
    let mut objects = 0;
    while let Some((offset, byte)) = bytes.next() {
        let is_in_string = string_start.is_some();
        match byte {
            b'"' => match string_start.take() {
                None => string_start = Some(offset + 1),
                Some(start) => {
                    let string = &text[start..offset];
                    // A layer's data may be long, and no error quotes it.
                    if last_string != "data" {
                        longest_quote = longest_quote.max(quoted_length(string));
                    }
                    last_string = string;
                }
            },
            b'\\' => _ = bytes.next(),
            b']' | b'}' if !is_in_string && levels.len() > 1 => _ = levels.pop(),
            b'[' | b'{' if !is_in_string => {
                let depth = levels.len();
                objects += 1;
                levels[depth - 1] += 1;
                if depth > MAX_DEPTH {
                    return Err(ReadError::at_offset(text, offset, too_deep()));
                } else if levels[depth - 1] > MAX_ITEMS {
                    let cause = too_many("objects or points in a list");
                    return Err(ReadError::at_offset(text, offset, cause));
                }
                levels.push(0);
            }
            _ => {}
        }
    }
    Ok(JsonSize {
        objects,
        longest_quote,
    })
}

/// At most, since a byte may be spelled out as in `\u{7f}`.
fn quoted_length(string: &str) -> usize {
    let unusual = string.bytes().filter(|&it| it >= 0x7f || it == b'\\');
    string.len() + 5 * unusual.count()
}

pub fn too_deep() -> String {
    format!("it is nested deeper than the limit of {MAX_DEPTH}")
}
