//! What is wrong with a file, and where.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use crate::{
    memory::OutOfMemory,
    printable::{excerpt, printable},
};

/// Why a map or a legend could not be read.
///
/// It displays as one line with the file, the line and the cause. Control characters from the
/// input are spelled out, so it is safe to print.
///
/// ```
/// use terrain_map::Grid;
///
/// let error = Grid::read("...\n..\n".as_bytes(), None).unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// assert_eq!(error.to_string(), "line 2: this row has width 2, but the first row has width 3");
/// ```
#[derive(Debug)]
pub struct ReadError {
    path: Option<PathBuf>,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    Io(io::Error),
    Content {
        line: Option<usize>,
        message: String,
    },
}

impl ReadError {
    /// The line at fault, counted from 1. `None` if the input itself could not be read, or if no
    /// one line of a Tiled map is to blame.
    pub fn line(&self) -> Option<usize> {
        match self.cause {
            Cause::Io(_) => None,
            Cause::Content { line, .. } => line,
        }
    }

    /// The failure, if the input itself could not be read. Its kind is
    /// [`OutOfMemory`](io::ErrorKind::OutOfMemory) if there was no room for it.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.cause {
            Cause::Io(error) => Some(error),
            Cause::Content { .. } => None,
        }
    }

    pub(super) fn at(line: usize, message: impl Into<String>) -> Self {
        Self::content(Some(line), message.into())
    }

    #[cfg(feature = "tiled")]
    pub(super) fn anywhere(message: impl Into<String>) -> Self {
        Self::content(None, message.into())
    }

    /// Blames the line that holds this offset of the text.
    pub(super) fn at_offset(text: &str, offset: usize, message: impl Into<String>) -> Self {
        Self::at(line_at(text.as_bytes(), offset), message)
    }

    fn content(line: Option<usize>, message: String) -> Self {
        let cause = Cause::Content { line, message };
        Self { path: None, cause }
    }

    pub(super) fn io(error: io::Error) -> Self {
        let cause = Cause::Io(error);
        Self { path: None, cause }
    }

    pub(super) fn not_text(line: usize) -> Self {
        Self::at(line, "this is not UTF-8 text; save the file as UTF-8")
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        let path = Some(path.to_owned());
        Self { path, ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", printable(&path.to_string_lossy()))?;
        }
        match &self.cause {
            Cause::Io(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                f.write_str("there is not enough memory to read it")
            }
            Cause::Io(error) => error.fmt(f),
            Cause::Content { line, message } => {
                if let Some(line) = line {
                    write!(f, "line {line}: ")?;
                }
                f.write_str(&printable(message))
            }
        }
    }
}

impl std::error::Error for ReadError {}

impl From<OutOfMemory> for ReadError {
    fn from(_: OutOfMemory) -> Self {
        Self::io(io::ErrorKind::OutOfMemory.into())
    }
}

pub fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &bytes[..offset.min(bytes.len())]).count()
}

/// An [`excerpt`] in backticks.
pub fn quoted(text: &str) -> String {
    format!("`{}`", excerpt(text))
}
