//! Reading maps and legends.

mod error;
mod header;
mod legend;
mod lines;
mod rows;

use std::{fs::File, io::Read, path::Path};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub use error::ReadError;
pub(crate) use header::starts_header;
pub use legend::Legend;
pub(crate) use legend::is_reserved;

use crate::Grid;
use header::Header;
use lines::Lines;

impl Grid {
    /// Reads a map file as [`read`](Self::read) does. Errors name the file.
    pub fn open(path: impl AsRef<Path>, legend: Option<&Legend>) -> Result<Self, ReadError> {
        with_file(path.as_ref(), |file| {
            let metadata = file.metadata().map_err(ReadError::io)?;
            // A pipe or a device has no length to hold the header to.
            let length = metadata.is_file().then_some(metadata.len());
            read_grid(file, legend, length)
        })
    }

    /// Reads a Moving AI map, known by its header, or else plain rows of symbols.
    ///
    /// Without a legend, [`Legend::moving_ai`] applies to a Moving AI map, and this to plain rows:
    ///
    /// | Symbol | `.` | `=` | `:` | `~` | `f` | `%` | `^` | `w` | `#` |
    /// |---|---|---|---|---|---|---|---|---|---|
    /// | Name | grass | road | sand | water | forest | swamp | mountain | sea | wall |
    /// | Cost | 1 | 1 | 2 | 3 | 4 | 6 | 9 | 1, blocked | 1, blocked |
    ///
    /// Terrains are numbered as they first appear on the map, and those of the legend that never
    /// do come last.
    ///
    /// The text is UTF-8, or UTF-16 with a byte-order mark. Time and memory are in proportion to
    /// the tiles read, whatever the header claims, and no side may exceed
    /// [`MAX_SIDE`](Self::MAX_SIDE).
    ///
    /// ```
    /// use terrain_map::Grid;
    ///
    /// let file = "type octile\nheight 1\nwidth 3\nmap\n.T.\n";
    /// let grid = Grid::read(file.as_bytes(), None)?;
    /// let trees = grid.get(1, 0).unwrap();
    /// assert_eq!(trees.name(), "trees");
    /// assert!(grid.is_blocked(trees.to_id()));
    /// # Ok::<(), terrain_map::ReadError>(())
    /// ```
    pub fn read(input: impl Read, legend: Option<&Legend>) -> Result<Self, ReadError> {
        read_grid(input, legend, None)
    }
}

fn read_grid(
    input: impl Read,
    legend: Option<&Legend>,
    length: Option<u64>,
) -> Result<Grid, ReadError> {
    let mut lines = Lines::new(decoded(input))?;
    let header = Header::read(&mut lines, legend)?;
    if let (Some(header), Some(length)) = (&header, length) {
        header.check_fits(length)?;
    }
    let built_in = match header {
        Some(_) => Legend::moving_ai,
        None => Legend::plain,
    };
    rows::read(&mut lines, legend.unwrap_or_else(|| built_in()), header)
}

fn with_file<T>(
    path: &Path,
    read: impl FnOnce(File) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let file = File::open(path).map_err(ReadError::io);
    file.and_then(read).map_err(|error| error.in_file(path))
}

/// The input as UTF-8 with no byte-order mark. Invalid UTF-8 passes through, to be reported.
fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input)
}
