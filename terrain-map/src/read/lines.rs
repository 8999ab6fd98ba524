//! A map's lines, one at a time, with a bound on how much an endless input can make us read.

use std::io::{BufRead, BufReader, Read};

use super::ReadError;
use crate::Grid;

/// The widest row of the longest characters, and room for trailing spaces.
const MAX_LINE_BYTES: usize = 4 * Grid::MAX_SIDE as usize + 1024;
/// The most rows, and as many again for the header and blank lines.
const MAX_LINES: usize = 2 * Grid::MAX_SIDE as usize;

/// A cursor that rests on one line.
pub struct Lines<R> {
    input: BufReader<R>,
    line: Option<String>,
    number: usize,
}

impl<R: Read> Lines<R> {
    /// Starts on the first line.
    pub fn new(input: R) -> Result<Self, ReadError> {
        let mut lines = Self {
            input: BufReader::new(input),
            line: None,
            number: 0,
        };
        lines.advance()?;
        Ok(lines)
    }

    /// The line without its ending, or `None` past the last one.
    pub fn current(&self) -> Option<&str> {
        let line = self.line.as_deref()?;
        Some(line.trim_end_matches(['\n', '\r']))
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
        let mut bounded = self.input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        if bounded
            .read_until(b'\n', &mut bytes)
            .map_err(ReadError::io)?
            == 0
        {
            return Ok(());
        }
        if bytes.len() > MAX_LINE_BYTES {
            return Err(self.over_limit("the line is too long"));
        }
        if self.number > MAX_LINES {
            return Err(self.over_limit("the file has too many lines"));
        }
        let line = String::from_utf8(bytes).map_err(|_| ReadError::not_text(self.number))?;
        self.line = Some(line);
        Ok(())
    }

    pub fn skip_while(&mut self, skip: impl Fn(&str) -> bool) -> Result<(), ReadError> {
        while self.current().is_some_and(&skip) {
            self.advance()?;
        }
        Ok(())
    }

    pub fn over_limit(&self, what: &str) -> ReadError {
        let max = Grid::MAX_SIDE;
        self.error(format!("{what}: the limit is {max} x {max} tiles"))
    }
}
