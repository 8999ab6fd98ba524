//! Bytes into text.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{ReadError, error::line_at};

/// The input as UTF-8 with no byte-order mark. Invalid UTF-8 passes through, to be reported.
pub fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input)
}

/// All of a [`decoded`] input, unless it is over the limit. Messages call it `what`.
pub fn read_all(input: impl Read, what: &str, mebibytes: usize) -> Result<String, ReadError> {
    let limit = mebibytes << 20;
    let mut bytes = Vec::new();
    let mut bounded = input.take(limit as u64 + 1);
    if bounded.read_to_end(&mut bytes).map_err(ReadError::io)? > limit {
        let message = format!("{what} is over the limit of {mebibytes} MiB");
        return Err(ReadError::at(line_at(&bytes, limit), message));
    }
    bytes.shrink_to_fit();
    String::from_utf8(bytes).map_err(|error| {
        ReadError::not_text(line_at(error.as_bytes(), error.utf8_error().valid_up_to()))
    })
}
