//! Maps from the Tiled editor.

mod bounds;
mod canvas;
mod document;
mod json;
mod layers;
mod payload;
mod properties;
mod tilesets;
mod tmx;
mod xml;

use std::{fs::File, io::Read, path::Path};

use super::{Format, Legend, ReadError, foreign, terrains::Numbering, text, with_file};
use crate::Grid;
use canvas::Canvas;
use document::Map;
use tilesets::Tilesets;

const MAX_MEBIBYTES: usize = 256;
/// Of XML's elements, and of JSON's arrays and objects, where it is serde_json's own limit.
const MAX_DEPTH: usize = 128;

impl Grid {
    /// Reads a map saved by the Tiled editor, as TMX or as JSON. Errors name the file.
    ///
    /// At each position the topmost tile of the visible layers wins. `layer` picks one layer or
    /// group instead, even a hidden one, by its name or by a path such as `group/name`. An
    /// infinite map is cropped to its tiles, and [`origin`](Self::origin) says where. Hexagonal and
    /// staggered maps are refused.
    ///
    /// With a legend, its `tiles` say what each number is, an unlisted one is an error, and no
    /// tileset is read. Without one, a tile's class names its terrain, its `cost` and `blocked`
    /// properties apply, and its other properties become its [`data`](Self::data). A tile with no
    /// class is named after its number, as in `tile 30`. The cost is 1 where none is given.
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
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(path);
        with_file(path, |file| {
            check_length(&file)?;
            Self::read_tiled(file, folder, layer, legend)
        })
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
        foreign::naming_others(Format::Tiled, input, |input| {
            let text = text::read_all(input, "the map", MAX_MEBIBYTES)?;
            let map = match Syntax::of(&text)? {
                Syntax::Xml => tmx::map(&text)?,
                Syntax::Json => json::map(&text)?,
            };
            build(map, &text, folder.as_ref(), layer, legend)
        })
    }
}

enum Syntax {
    Xml,
    Json,
}

impl Syntax {
    fn of(text: &str) -> Result<Self, ReadError> {
        match text.trim_start().chars().next() {
            Some('<') => Ok(Self::Xml),
            Some('{') => Ok(Self::Json),
            Some(_) => Err(ReadError::at(1, "this is neither Tiled's XML nor its JSON")),
            None => Err(ReadError::at(1, "the file is empty")),
        }
    }
}

/// Refuses a file that is over the limit without reading it.
fn check_length(file: &File) -> Result<(), ReadError> {
    if file.metadata().map_err(ReadError::io)?.len() <= (MAX_MEBIBYTES as u64) << 20 {
        return Ok(());
    }
    let message = format!("the file is over the limit of {MAX_MEBIBYTES} MiB");
    Err(ReadError::anywhere(message))
}

fn build(
    map: Map,
    text: &str,
    folder: &Path,
    layer: Option<&str>,
    legend: Option<&Legend>,
) -> Result<Grid, ReadError> {
    map.check_orientation()?;
    let Canvas {
        origin,
        size,
        mut tiles,
    } = canvas::paint(&map, layer, text)?;
    let mut tilesets = Tilesets::new(map.tilesets, folder);
    let mut numbering = Numbering::new(legend);
    for (offset, tile) in tiles.iter_mut().enumerate() {
        let Some(number) = tile.map(|it| it.get()) else {
            continue;
        };
        let describe = || tilesets.describe(number);
        let place = || place(offset, size.0, origin);
        *tile = Some(numbering.id_of(number, describe, place, ReadError::anywhere)?);
    }
    let mut grid = numbering.into_grid(size, tiles);
    grid.origin = origin;
    Ok(grid)
}

/// A tile's position in the grid, and in the editor if that differs.
fn place(offset: usize, width: u32, origin: (i32, i32)) -> String {
    let (x, y) = (offset as i32 % width as i32, offset as i32 / width as i32);
    match origin {
        (0, 0) => format!("({x},{y})"),
        (left, top) => format!("({x},{y}), which is ({},{}) in Tiled,", left + x, top + y),
    }
}
