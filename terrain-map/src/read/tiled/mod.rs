//! Maps from the Tiled editor.

mod bounds;
mod build;
mod canvas;
mod describe;
mod document;
mod json;
mod layers;
mod limits;
mod payload;
mod pieces;
mod properties;
mod reader;
mod shapes;
mod source;
mod syntax;
mod tilesets;
mod tmx;
mod walls;
mod zstd;

use std::{io::Read, path::Path};

pub use reader::TiledReader;

use super::{Legend, ReadError};
use crate::Grid;

impl Grid {
    /// Reads a map saved by the Tiled editor, as TMX or as JSON. Errors name the file.
    ///
    /// It is short for [`TiledReader::open`], with that [`layer`](TiledReader::layer) and
    /// [`legend`](TiledReader::legend) if they are given. Only the topmost tiles are blocked, by
    /// their property `blocked` or by the legend; for other walls, see [`TiledReader::blocked_by`].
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
    /// let json = r#"{"width": 2, "height": 1, "layers": [{"type": "tilelayer", "data": [30, 0]}]}"#;
    /// let grid = Grid::read_tiled(json.as_bytes(), ".", None, None)?;
    /// assert_eq!((grid.get(0, 0).unwrap().name(), grid.get(1, 0)), ("tile 30", None));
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
    TiledReader {
        layer: layer.map(String::from),
        legend,
        ..TiledReader::new()
    }
}
