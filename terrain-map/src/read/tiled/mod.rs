//! Maps from the Tiled editor.
//!
//! Each part uses only those before it: `document`, `walls`, `terrains`, `doubts`, `build`, `reader`.

mod build;
mod document;
mod doubts;
mod reader;
mod terrains;
mod walls;

use std::{io::Read, path::Path};

pub use reader::TiledReader;

use super::{Legend, ReadError};
use crate::Grid;

impl Grid {
    /// Reads a map saved by the Tiled editor, as TMX or as JSON. Errors name the file.
    ///
    /// It is short for [`TiledReader::open`], with that [`layer`](TiledReader::layer) and
    /// [`legend`](TiledReader::legend) if they are given. So it fails unless the legend or the
    /// tiles' property `blocked` gives [all the walls](TiledReader#walls).
    ///
    /// ```
    /// use terrain_map::Grid;
    ///
    /// let grid = Grid::open_tiled("maps/skirmish.tmx", None, None)?;
    /// let forest = grid.terrain_named("forest").unwrap();
    /// assert_eq!((grid.width(), grid.height(), forest.cost()), (12, 7, 2));
    /// # Ok::<(), terrain_map::ReadError>(())
    /// ```
    pub fn open_tiled(
        path: impl AsRef<Path>,
        layer: Option<&str>,
        legend: Option<&Legend>,
    ) -> Result<Self, ReadError> {
        reader_of(layer, legend).open(path)
    }

    /// Reads a Tiled map as [`open_tiled`](Self::open_tiled) does, from any input. The paths of
    /// outside tilesets are taken from `folder`.
    ///
    /// ```
    /// use terrain_map::Grid;
    ///
    /// let tmx = std::fs::File::open("maps/skirmish.tmx").unwrap();
    /// let grid = Grid::read_tiled(tmx, "maps", Some("Ground"), None)?;
    /// assert_eq!(grid.get(5, 3).unwrap().name(), "water");
    /// # Ok::<(), terrain_map::ReadError>(())
    /// ```
    pub fn read_tiled(
        input: impl Read,
        folder: impl AsRef<Path>,
        layer: Option<&str>,
        legend: Option<&Legend>,
    ) -> Result<Self, ReadError> {
        reader_of(layer, legend).read(input, folder)
    }
}

fn reader_of<'a>(layer: Option<&str>, legend: Option<&'a Legend>) -> TiledReader<'a> {
    let mut reader = TiledReader::new();
    reader.choices.layer = layer.map(String::from);
    reader.choices.legend = legend;
    reader
}
