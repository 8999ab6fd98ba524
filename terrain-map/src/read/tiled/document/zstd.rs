//! zstd data of any number of frames. The decoder reads only one.

use std::io::{self, BufRead, BufReader, Read};

use ruzstd::decoding::errors::FrameDecoderError::ReadFrameHeaderError;
use ruzstd::decoding::errors::ReadFrameHeaderError::SkipFrame;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

pub struct Frames<R> {
    input: BufReader<R>,
    max_window: u64,
    /// `None` between frames.
    frame: Option<FrameDecoder>,
}

impl<R: Read> Frames<R> {
    pub fn new(input: R, max_window: u64) -> Self {
        Self {
            input: BufReader::new(input),
            max_window,
            frame: None,
        }
    }

    /// Reads a frame's header, or the whole of a frame that is marked to be skipped.
    fn begin_frame(&mut self) -> io::Result<()> {
        let mut frame = FrameDecoder::new();
        frame.set_max_window_size(self.max_window);
        match frame.init(&mut self.input) {
            Ok(()) => self.frame = Some(frame),
            Err(ReadFrameHeaderError(SkipFrame { length, .. })) => {
                let mut skipped = self.input.by_ref().take(length.into());
                if io::copy(&mut skipped, &mut io::sink())? < length.into() {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
            }
            Err(error) => return Err(io::Error::other(error)),
        }
        Ok(())
    }
}

impl<R: Read> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match &mut self.frame {
                Some(frame) if frame.can_collect() > 0 => return frame.read(buffer),
                Some(frame) if frame.is_finished() => {
                    let stated = frame.get_checksum_from_data();
                    if stated.is_some() && stated != frame.get_calculated_checksum() {
                        return Err(io::Error::other("the checksum does not match"));
                    }
                    self.frame = None;
                }
                Some(frame) => {
                    let one_block = BlockDecodingStrategy::UptoBlocks(1);
                    let decoded = frame.decode_blocks(&mut self.input, one_block);
                    decoded.map_err(io::Error::other)?;
                }
                None => {
                    if self.input.fill_buf()?.is_empty() {
                        return Ok(0);
                    }
                    self.begin_frame()?;
                }
            }
        }
    }
}
