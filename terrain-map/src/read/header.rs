//! The header of a Moving AI map.

use std::io::Read;
use std::num::{IntErrorKind, ParseIntError};

use super::{Legend, Lines, ReadError};
use crate::{Grid, read::error::quoted};

pub struct Header {
    pub width: Side,
    pub height: Side,
}

/// A claimed width or height, and the line that claims it.
#[derive(Clone, Copy)]
pub struct Side {
    pub tiles: u32,
    pub line: usize,
}

/// Whether a file that begins with this line is a Moving AI map.
pub fn starts_header(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let mut words = line.split_whitespace();
    matches!(words.next(), Some("type" | "height" | "width")) && words.next().is_some()
}

impl Header {
    /// Reads the header if the file has one, and leaves `lines` after it.
    pub fn read(
        lines: &mut Lines<impl Read>,
        legend: Option<&Legend>,
    ) -> Result<Option<Self>, ReadError> {
        // Where a space is a terrain, a line of spaces is the first row.
        lines.skip_while(|line| legend.map_or(line.trim(), |it| it.trim(line)).is_empty())?;
        if !lines.current().is_some_and(starts_header) {
            return Ok(None);
        }
        let mut has_type = false;
        let mut height = None;
        let mut width = None;
        loop {
            let line = lines.current().map(str::to_ascii_lowercase);
            let words = line.iter().flat_map(|line| line.split_whitespace());
            match (&words.collect::<Vec<_>>()[..], height, width) {
                ([], ..) if line.is_some() => {}
                (["type", "octile"], ..) if !has_type => has_type = true,
                (["type", other @ ..], ..) if !has_type => {
                    let other = quoted(&other.join(" "));
                    let message = format!("map type {other} is not supported, only `octile`");
                    return Err(lines.error(message));
                }
                (["height", value], None, _) => height = Some(side(lines, "height", value)?),
                (["width", value], _, None) => width = Some(side(lines, "width", value)?),
                (["map"], Some(height), Some(width)) if has_type => {
                    lines.advance()?;
                    return Ok(Some(Self { width, height }));
                }
                _ => {
                    let expected = match (has_type, height, width) {
                        (false, ..) => "type octile",
                        (_, None, _) => "height NUMBER",
                        (.., None) => "width NUMBER",
                        _ => "map",
                    };
                    let found = lines.current().map(quoted);
                    let found = found.as_deref().unwrap_or("the end of the file");
                    let message = format!("expected `{expected}` in the header, found {found}");
                    return Err(lines.error(message));
                }
            }
            lines.advance()?;
        }
    }

    /// Refuses a claim that a file of this length cannot meet, before any row is read.
    pub fn check_fits(&self, file_bytes: u64) -> Result<(), ReadError> {
        let width = self.width.tiles;
        let height = self.height.tiles;
        if u64::from(width) * u64::from(height) <= file_bytes {
            return Ok(());
        }
        let message = format!(
            "the header gives height {height} and width {width}, \
             more tiles than the file's {file_bytes} bytes can hold"
        );
        Err(ReadError::at(self.height.line, message))
    }
}

fn side(lines: &Lines<impl Read>, name: &str, value: &str) -> Result<Side, ReadError> {
    let line = lines.number();
    let shown = quoted(value);
    let too_large = || lines.over_limit(&format!("{name} {shown} is too large"));
    let is_overflow = |error: &ParseIntError| *error.kind() == IntErrorKind::PosOverflow;
    match value.parse::<u32>() {
        Ok(tiles @ 1..=Grid::MAX_SIDE) => Ok(Side { tiles, line }),
        Ok(1..) => Err(too_large()),
        Err(error) if is_overflow(&error) => Err(too_large()),
        _ => Err(lines.error(format!("{name} {shown} is not a whole number above 0"))),
    }
}
