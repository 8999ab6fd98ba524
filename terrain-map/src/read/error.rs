//! What is wrong with a file, and where.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::Doubt;
use crate::memory::OutOfMemory;
use crate::printable::{excerpt, printable};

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
    doubts: Box<[Doubt]>,
    #[cfg(feature = "tiled")]
    wall_candidates: Option<Box<[super::WallCandidate]>>,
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

    /// What the reader would not guess, with the ways out. It is empty for any other error.
    ///
    /// A Tiled map may raise two at once, on its walls and on its floor, and each needs an answer.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    /// The file and the line, as they begin a message.
    fn place(&self) -> String {
        let path = self.path.iter().map(|it| printable(&it.to_string_lossy()));
        let line = self.line().map(|it| format!("line {it}"));
        path.chain(line).map(|it| it + ": ").collect()
    }

    pub(super) fn of_doubts(line: Option<usize>, doubts: Vec<Doubt>) -> Self {
        let messages: Vec<_> = doubts.iter().map(Doubt::to_string).collect();
        Self {
            doubts: doubts.into(),
            ..Self::content(line, messages.join("; also, "))
        }
    }

    pub(super) fn at(line: usize, message: impl Into<String>) -> Self {
        Self::content(Some(line), message.into())
    }

    /// Blames the line that holds this offset of the text.
    pub(super) fn at_offset(text: &str, offset: usize, message: impl Into<String>) -> Self {
        Self::at(line_at(text.as_bytes(), offset), message)
    }

    fn content(line: Option<usize>, message: String) -> Self {
        Self::new(Cause::Content { line, message })
    }

    pub(super) fn io(error: io::Error) -> Self {
        Self::new(Cause::Io(error))
    }

    fn new(cause: Cause) -> Self {
        Self {
            path: None,
            cause,
            doubts: Box::default(),
            #[cfg(feature = "tiled")]
            wall_candidates: None,
        }
    }

    pub(super) fn not_text(line: usize) -> Self {
        Self::at(line, "this is not UTF-8 text; save the file as UTF-8")
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        let path = Some(path.to_owned());
        Self { path, ..self }
    }
}

#[cfg(feature = "tiled")]
impl ReadError {
    /// The names that could be a Tiled map's walls, if the error is that those are unknown.
    ///
    /// Names that suggest walls come first, and then every other object layer, hidden layer and
    /// true property. If the reader was given names, these are the others that speak of collisions
    /// or blocking and would close more. There are at most 64, and there may be none.
    pub fn wall_candidates(&self) -> Option<&[super::WallCandidate]> {
        self.wall_candidates.as_deref()
    }

    pub(super) fn with_wall_candidates(mut self, candidates: Vec<super::WallCandidate>) -> Self {
        self.wall_candidates = Some(candidates.into());
        self
    }

    pub(super) fn anywhere(message: impl Into<String>) -> Self {
        Self::content(None, message.into())
    }

    /// Makes another error of the message, unless the fault is not in the content.
    pub(super) fn reworded(self, reword: impl FnOnce(&str) -> Self) -> Self {
        match &self.cause {
            Cause::Content { message, .. } => reword(message),
            Cause::Io(_) => self,
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.place())?;
        match &self.cause {
            Cause::Io(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                f.write_str("there is not enough memory to read it")
            }
            Cause::Io(error) => error.fmt(f),
            Cause::Content { message, .. } => f.write_str(&printable(message)),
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
