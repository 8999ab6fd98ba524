//! Reading maps and legends.

#[cfg(feature = "tiled")]
mod candidate;
mod csv;
mod doubt;
mod error;
mod foreign;
mod header;
mod legend;
mod lines;
mod numbering;
mod rows;
mod symbols;
mod terrains;
mod text;
#[cfg(feature = "tiled")]
mod tiled;

use std::{fs::File, io::Read, path::Path};

#[cfg(feature = "tiled")]
pub use candidate::{WallCandidate, WallKind};
pub use doubt::{Choice, Doubt, Offer};
pub use error::ReadError;
pub(crate) use header::starts_header;
pub use legend::Legend;
pub(crate) use symbols::is_reserved;
#[cfg(feature = "tiled")]
pub use tiled::TiledReader;

use crate::Grid;
use foreign::Format;
use header::Header;
use lines::Lines;

type Result<T, E = ReadError> = std::result::Result<T, E>;

/// The bits of a tile's number. Tiled keeps the four above them for flips and turns.
const NUMBER_BITS: u32 = u32::MAX >> 4;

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

    /// Reads a CSV table of tile numbers, with -1 or an empty cell for no tile.
    ///
    /// Commas, semicolons, tabs or spaces separate the cells, which may be quoted or padded. A last
    /// column that is empty in every row is dropped, and Tiled's flip bits are cleared.
    ///
    /// A legend's `tiles` say what each number is, and an unlisted one is an error. Without a
    /// legend, number 30 is a terrain called `tile 30`, of cost 1.
    ///
    /// ```
    /// use terrain_map::{Grid, Legend};
    ///
    /// let toml = r#"terrain = [
    ///     { name = "grass", cost = 1, tiles = [0, 1] },
    ///     { name = "wall", blocked = true, tiles = [7], symbol = "X" },
    /// ]"#;
    /// let legend = Legend::read(toml.as_bytes())?;
    /// let grid = Grid::read_csv("0,1,7\n-1,0,7\n".as_bytes(), Some(&legend))?;
    /// assert_eq!(grid.to_rows()?, "ggX\n∅gX\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_csv(input: impl Read, legend: Option<&Legend>) -> Result<Self, ReadError> {
        foreign::naming_others(Format::Csv, input, |text| csv::read(text, legend))
    }
}

fn read_grid(
    input: impl Read,
    legend: Option<&Legend>,
    length: Option<u64>,
) -> Result<Grid, ReadError> {
    foreign::naming_others(Format::Rows, input, |text| {
        let mut lines = Lines::new(text, size_of::<char>())?;
        let header = Header::read(&mut lines, legend)?;
        if let Some(header) = &header
            && let Some(length) = length
        {
            header.check_fits(length)?;
        }
        let built_in = match header {
            Some(_) => Legend::moving_ai,
            None => Legend::plain,
        };
        rows::read(&mut lines, legend.unwrap_or_else(|| built_in()), header)
    })
}

fn with_file<T>(
    path: &Path,
    read: impl FnOnce(File) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let file = File::open(path).map_err(ReadError::io);
    file.and_then(read).map_err(|error| error.in_file(path))
}
