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

/// Counts the objects of a JSON text, and checks its depth and the length of its lists of them.
/// serde_json does not count the levels of a value that it passes over.
pub fn check_json(text: &str) -> Result<usize> {
    let mut bytes = text.bytes().enumerate();
    let mut is_in_string = false;
    // For each level that is open, the objects in it so far.
    let mut levels = vec![0];
    let mut objects = 0;
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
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
    Ok(objects)
}

pub fn too_deep() -> String {
    format!("it is nested deeper than the limit of {MAX_DEPTH}")
}
