//! Decoding a chunk's tile numbers.

use std::io::{self, Read};

use base64::{engine::general_purpose::STANDARD_PAD_INDIFFERENT, read::DecoderReader};
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use ruzstd::decoding::DEFAULT_MAX_WINDOW_SIZE;

use super::{
    document::{Chunk, Compression, Payload},
    zstd::Frames,
};
use crate::{
    memory::{self, OutOfMemory},
    printable::abridged,
    read::{NUMBER_BITS, ReadError, error::quoted},
};

/// zstd holds a whole window back before it gives a byte, so a window may be no larger than the
/// chunk, or than this, which every decoder is expected to allow.
const USUAL_ZSTD_WINDOW: u64 = 8 << 20;

pub enum Fault {
    Content(String),
    OutOfMemory,
    OfVisitor(ReadError),
}

/// Takes a row's place in its chunk, and its numbers.
pub trait Visit: FnMut(u32, &[u32]) -> Result<(), ReadError> {}

impl<F: FnMut(u32, &[u32]) -> Result<(), ReadError>> Visit for F {}

impl From<OutOfMemory> for Fault {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

impl Chunk<'_> {
    /// Shows `visit` each row from the top, with the flip bits cleared and 0 for no tile.
    ///
    /// Decoding stops at the first tile past the stated size, which must be within a grid's.
    pub fn for_each_row(&self, visit: impl Visit) -> Result<(), Fault> {
        let mut rows = Rows {
            size: self.size,
            row: Vec::with_capacity(self.size.0 as usize),
            y: 0,
            visit,
        };
        match &self.payload {
            Payload::Numbers(numbers) => numbers.iter().try_for_each(|&it| rows.push(it))?,
            Payload::List(list) => read_list(list, &mut rows)?,
            Payload::Base64(text, compression) => {
                let digits = WithoutSpace(text.as_bytes());
                let bytes = DecoderReader::new(digits, &STANDARD_PAD_INDIFFERENT);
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

struct Rows<F> {
    size: (u32, u32),
    row: Vec<u32>,
    y: u32,
    visit: F,
}

impl<F: Visit> Rows<F> {
    #[inline]
    fn push(&mut self, number: u32) -> Result<(), Fault> {
        if self.y == self.size.1 {
            return Err(self.wrong_count("more"));
        }
        self.row.push(number & NUMBER_BITS);
        if self.row.len() == self.size.0 as usize {
            (self.visit)(self.y, &self.row).map_err(Fault::OfVisitor)?;
            self.row.clear();
            self.y += 1;
        }
        Ok(())
    }

    fn bytes(&self) -> u64 {
        4 * u64::from(self.size.0) * u64::from(self.size.1)
    }

    fn finish(self) -> Result<(), Fault> {
        if self.y == self.size.1 {
            return Ok(());
        }
        let found = self.y as usize * self.size.0 as usize + self.row.len();
        Err(self.wrong_count(&found.to_string()))
    }

    #[cold]
    fn wrong_count(&self, found: &str) -> Fault {
        let (width, height) = self.size;
        let stated = self.bytes() / 4;
        Fault::Content(format!(
            "{width} x {height} makes {stated} tiles, but the data has {found}"
        ))
    }
}

fn read_list(list: &str, rows: &mut Rows<impl Visit>) -> Result<(), Fault> {
    for item in list.trim_ascii().split_terminator(',').map(str::trim_ascii) {
        let refusal = |_| Fault::Content(format!("{} is not a tile number", quoted(item)));
        rows.push(item.parse().map_err(refusal)?)?;
    }
    Ok(())
}

fn read_bytes(input: impl Read, rows: &mut Rows<impl Visit>) -> Result<(), Fault> {
    const BLOCK_BYTES: u64 = 1 << 16;
    let mut input = input.take(rows.bytes() + 4);
    let mut block = Vec::new();
    loop {
        block.clear();
        let read = input.by_ref().take(BLOCK_BYTES).read_to_end(&mut block);
        if read.map_err(undecodable)? == 0 {
            return Ok(());
        }
        let (numbers, []) = block.as_chunks() else {
            return Err(Fault::Content("the data ends inside a tile".to_owned()));
        };
        for &bytes in numbers {
            rows.push(u32::from_le_bytes(bytes))?;
        }
    }
}

fn read_zstd(input: impl Read, rows: &mut Rows<impl Visit>) -> Result<(), Fault> {
    let window = rows.bytes().next_power_of_two();
    let window = window.clamp(USUAL_ZSTD_WINDOW, DEFAULT_MAX_WINDOW_SIZE);
    // The decoder doubles its buffer, and panics if it cannot.
    memory::check_room(4 * rows.bytes().min(window) as usize)?;
    read_bytes(Frames::new(input, window), rows)
}

fn undecodable(cause: impl ToString) -> Fault {
    let cause = abridged(&cause.to_string());
    Fault::Content(format!("the data cannot be decoded: {cause}"))
}

/// The bytes of a text, without its white space.
struct WithoutSpace<'a>(&'a [u8]);

impl Read for WithoutSpace<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut rest = self.0.iter();
        let kept = rest.by_ref().filter(|it| !it.is_ascii_whitespace());
        let copied = buffer.iter_mut().zip(kept).map(|(to, from)| *to = *from);
        let count = copied.fold(0, |count, ()| count + 1);
        self.0 = rest.as_slice();
        Ok(count)
    }
}
