//! Decoding a chunk's tile numbers.

use std::io::{self, Read};

use base64::{engine::general_purpose::STANDARD_PAD_INDIFFERENT, read::DecoderReader};
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use ruzstd::decoding::DEFAULT_MAX_WINDOW_SIZE;

use super::model::{Chunk, Compression, Payload};
use super::zstd::Frames;
use crate::read::{ReadError, Result, error::quoted};
use crate::{memory, printable::abridged};

/// zstd holds a whole window back before it gives a byte, so a window may be no larger than the
/// chunk, or than this, which every decoder is expected to allow.
const USUAL_ZSTD_WINDOW: u64 = 8 << 20;

impl Chunk<'_> {
    /// Shows `visit` each row from the top, with its flip bits.
    ///
    /// Decoding stops at the first tile past the stated size, which must be within a grid's.
    /// `blame` makes an error of a fault in the data.
    pub fn for_each_row(&self, visit: Visit, blame: &dyn Fn(String) -> ReadError) -> Result<()> {
        let mut rows = Rows {
            size: self.size,
            row: Vec::with_capacity(self.size.0 as usize),
            y: 0,
            visit,
            blame,
        };
        match &self.payload {
            Payload::Numbers(numbers) => numbers.iter().try_for_each(|&it| rows.push(it))?,
            Payload::List(list) => read_list(list, &mut rows)?,
            Payload::Base64(text, compression) => {
                let bytes = DecoderReader::new(text.as_bytes(), &STANDARD_PAD_INDIFFERENT);
                match compression {
                    Compression::None => read_bytes(bytes, &mut rows)?,
                    Compression::Gzip => read_bytes(MultiGzDecoder::new(bytes), &mut rows)?,
                    Compression::Zlib => read_bytes(ZlibDecoder::new(bytes), &mut rows)?,
                    Compression::Zstd => read_zstd(bytes, &mut rows)?,
                }
            }
        }
        rows.finish()
    }
}

/// Takes a row's place in its chunk, and its numbers.
type Visit<'a> = &'a mut dyn FnMut(u32, &[u32]) -> Result<()>;

struct Rows<'v, 'b> {
    size: (u32, u32),
    row: Vec<u32>,
    y: u32,
    visit: Visit<'v>,
    blame: &'b dyn Fn(String) -> ReadError,
}

impl Rows<'_, '_> {
    #[inline]
    fn push(&mut self, number: u32) -> Result<()> {
        if self.y == self.size.1 {
            return Err(self.wrong_count("more"));
        }
        self.row.push(number);
        if self.row.len() == self.size.0 as usize {
            (self.visit)(self.y, &self.row)?;
            self.row.clear();
            self.y += 1;
        }
        Ok(())
    }

    fn bytes(&self) -> u64 {
        4 * u64::from(self.size.0) * u64::from(self.size.1)
    }

    fn finish(self) -> Result<()> {
        if self.y == self.size.1 {
            return Ok(());
        }
        let found = self.y as usize * self.size.0 as usize + self.row.len();
        Err(self.wrong_count(&found.to_string()))
    }

    #[cold]
    fn wrong_count(&self, found: &str) -> ReadError {
        let (width, height) = self.size;
        let stated = self.bytes() / 4;
        (self.blame)(format!(
            "{width} x {height} makes {stated} tiles, but the data has {found}"
        ))
    }
}

fn read_list(list: &str, rows: &mut Rows) -> Result<()> {
    for item in list.trim_ascii().split_terminator(',').map(str::trim_ascii) {
        let refusal = |_| (rows.blame)(format!("{} is not a tile number", quoted(item)));
        let digits = item.strip_suffix(".0").unwrap_or(item);
        let number = digits.parse().map_err(refusal)?;
        rows.push(number)?;
    }
    Ok(())
}

fn read_bytes(input: impl Read, rows: &mut Rows) -> Result<()> {
    const BLOCK_BYTES: u64 = 1 << 16;
    let mut input = input.take(rows.bytes() + 4);
    let mut block = Vec::new();
    loop {
        block.clear();
        let read = input.by_ref().take(BLOCK_BYTES).read_to_end(&mut block);
        if read.map_err(|it| (rows.blame)(undecodable(it)))? == 0 {
            return Ok(());
        }
        let (numbers, []) = block.as_chunks() else {
            return Err((rows.blame)("the data ends inside a tile".to_owned()));
        };
        for &bytes in numbers {
            rows.push(u32::from_le_bytes(bytes))?;
        }
    }
}

fn read_zstd(input: impl Read, rows: &mut Rows) -> Result<()> {
    let window = rows.bytes().next_power_of_two();
    let window = window.clamp(USUAL_ZSTD_WINDOW, DEFAULT_MAX_WINDOW_SIZE);
    // The decoder doubles its buffer, and panics if it cannot.
    memory::check_room(4 * rows.bytes().min(window) as usize)?;
    read_bytes(Frames::new(input, window), rows)
}

fn undecodable(cause: io::Error) -> String {
    let cause = abridged(&cause.to_string());
    format!("the data cannot be decoded: {cause}")
}
