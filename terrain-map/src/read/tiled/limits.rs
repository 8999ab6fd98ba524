//! The limits that XML and JSON share. `docs/formats.md` states them.

use super::document::Point;
use crate::{memory, read::ReadError};

pub const MAX_FILE_MEBIBYTES: usize = 256;
/// Of XML's elements, and of JSON's arrays and objects.
pub const MAX_DEPTH: usize = 128;
/// Of a name, a class or a path, and of the properties of one owner, as the file has them.
pub const MAX_TEXT_BYTES: usize = 4 << 20;
/// Of one polygon or polyline.
const MAX_POINTS: usize = 1 << 20;

/// A generous share of what one value of a property takes, since a table cannot fail gracefully.
pub const BYTES_PER_VALUE: usize = 768;

/// Refuses a text that is too long, or that there is no room to copy.
pub fn check_text(
    what: &str,
    bytes: usize,
    blame: impl FnOnce(String) -> ReadError,
) -> Result<(), ReadError> {
    const SHORT: usize = 256;
    match bytes {
        ..=SHORT => Ok(()),
        _ if bytes > MAX_TEXT_BYTES => Err(blame(over_text_limit(what))),
        _ => Ok(memory::check_room(4 * bytes)?),
    }
}

pub fn over_text_limit(what: &str) -> String {
    let limit = MAX_TEXT_BYTES >> 20;
    format!("the text of `{what}` is over the limit of {limit} MiB")
}

pub fn push_point(
    points: &mut Vec<Point>,
    point: Point,
    blame: impl FnOnce(String) -> ReadError,
) -> Result<(), ReadError> {
    if points.len() == MAX_POINTS {
        let cause = format!("an object is over the limit of {MAX_POINTS} points");
        return Err(blame(cause));
    }
    Ok(memory::push(points, point)?)
}
