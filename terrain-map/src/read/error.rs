//! What is wrong with a file, and where.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use crate::printable::printable;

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
    Content { line: usize, message: String },
}

impl ReadError {
    /// The line at fault, counted from 1. `None` if the input itself could not be read.
    pub fn line(&self) -> Option<usize> {
        match self.cause {
            Cause::Io(_) => None,
            Cause::Content { line, .. } => Some(line),
        }
    }

    /// The failure, if the input itself could not be read.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.cause {
            Cause::Io(error) => Some(error),
            Cause::Content { .. } => None,
        }
    }

    pub(super) fn at(line: usize, message: impl Into<String>) -> Self {
        let message = message.into();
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
            Cause::Io(error) => error.fmt(f),
            Cause::Content { line, message } => write!(f, "line {line}: {}", printable(message)),
        }
    }
}

impl std::error::Error for ReadError {}
