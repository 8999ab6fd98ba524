//! A map's lines, one at a time, with a bound on how much an endless input can make us read.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use super::ReadError;
use crate::Grid;

/// The most rows, and as many again for the header and blank lines.
const MAX_LINES: usize = 2 * Grid::MAX_SIDE as usize;

/// A cursor that rests on one line.
pub struct Lines<R> {
    input: BufReader<R>,
    line: Option<String>,
    number: usize,
    max_bytes: usize,
    /// An LF that comes next belongs to the line already read.
    is_after_cr: bool,
}

impl<R: Read> Lines<R> {
    /// Starts on the first line. A line may be as long as the widest row of tiles that take
    /// `bytes_per_tile` each, with room for trailing spaces.
    pub fn new(input: R, bytes_per_tile: usize) -> Result<Self, ReadError> {
        let mut lines = Self {
            input: BufReader::new(input),
            line: None,
            number: 0,
            max_bytes: bytes_per_tile * Grid::MAX_SIDE as usize + 1024,
            is_after_cr: false,
        };
        lines.advance()?;
        Ok(lines)
    }

    /// The line without its ending, or `None` past the last one.
    pub fn current(&self) -> Option<&str> {
        self.line.as_deref()
    }

    pub fn number(&self) -> usize {
        self.number
    }

    pub fn error(&self, message: impl Into<String>) -> ReadError {
        ReadError::at(self.number, message)
    }

    pub fn advance(&mut self) -> Result<(), ReadError> {
        let mut bytes = self.line.take().unwrap_or_default().into_bytes();
        bytes.clear();
        self.number += 1;
        if !self.read_line(&mut bytes).map_err(ReadError::io)? {
            return Ok(());
        }
        if bytes.len() > self.max_bytes {
            let limit = self.max_bytes;
            return Err(self.error(format!("the line is too long: the limit is {limit} bytes")));
        }
        if self.number > MAX_LINES {
            let message = format!("the file has too many lines: the limit is {MAX_LINES}");
            return Err(self.error(message));
        }
        let line = String::from_utf8(bytes).map_err(|_| ReadError::not_text(self.number))?;
        self.line = Some(line);
        Ok(())
    }

    /// Reads up to an LF, a CRLF or a CR, and stops early once the line is too long. Gives `false`
    /// at the end of the input.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        while line.len() <= self.max_bytes {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok(!line.is_empty()),
                buffer => buffer?,
            };
            if mem::take(&mut self.is_after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            self.is_after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            if end.is_some() {
                break;
            }
        }
        Ok(true)
    }

    pub fn skip_while(&mut self, skip: impl Fn(&str) -> bool) -> Result<(), ReadError> {
        while self.current().is_some_and(&skip) {
            self.advance()?;
        }
        Ok(())
    }

    pub fn over_limit(&self, what: &str) -> ReadError {
        self.error(over_tile_limit(what))
    }
}

pub fn over_tile_limit(what: &str) -> String {
    let max = Grid::MAX_SIDE;
    format!("{what}: the limit is {max} x {max} tiles")
}
