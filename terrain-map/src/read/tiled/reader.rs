//! The choices with which a Tiled map is read.

use std::{fmt, io::Read, path::Path, sync::Arc};

use super::{build::build, limits::MAX_FILE_MEBIBYTES, properties::is_same_name, syntax};
use crate::{
    Grid,
    printable::printable,
    read::{Format, Legend, ReadError, foreign, text, with_file},
};

/// Reads maps saved by the Tiled editor, as TMX or as JSON, and knows where they keep their walls.
///
/// At each position the topmost tile of the visible layers wins. An infinite map is cropped to its
/// tiles, and [`Grid::origin`] says where. Hexagonal and staggered maps are refused.
///
/// A tile's class names its terrain, its `cost` and `blocked` properties apply in any letter case,
/// and its other properties become its [`data`](Grid::data). A tile with no class is named after
/// its number, as in `tile 30`. The cost is 1 where none is given.
///
/// ```
/// use terrain_map::{Moves, TiledReader};
///
/// let tmx = r#"
///     <map width="3" height="2" tilewidth="16" tileheight="16">
///       <layer name="Floor"><data encoding="csv">1,1,1,1,1,1</data></layer>
///       <objectgroup name="Things">
///         <object name="Wall" x="16" y="0" width="16" height="16"/>
///       </objectgroup>
///     </map>"#;
/// let grid = TiledReader::new().blocked_by("wall").read(tmx.as_bytes(), ".")?;
/// assert_eq!(grid.get(1, 0).unwrap().name(), "wall");
/// assert_eq!(grid.route((0, 0), (2, 0), Moves::Eight)?.cost(), 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use = "a reader does nothing until it is asked to open or read a map"]
pub struct TiledReader<'a> {
    pub(super) layer: Option<String>,
    pub(super) legend: Option<&'a Legend>,
    pub(super) walls: Vec<String>,
    pub(super) cost_property: Option<String>,
    pub(super) listener: Option<Arc<Listener<'a>>>,
}

type Listener<'a> = dyn Fn(&str) + Send + Sync + 'a;

impl<'a> TiledReader<'a> {
    /// Makes a reader of the visible layers, with no legend and no name for walls.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the terrains from one tile layer or group, even a hidden one, by its name or by a
    /// path such as `group/name`. Walls are still looked for in the whole map.
    pub fn layer(mut self, name: impl AsRef<str>) -> Self {
        self.layer = Some(name.as_ref().to_owned());
        self
    }

    /// Lets a legend's `tiles` say what each number is. An unlisted one is an error, unless it lies
    /// under a wall. Tilesets are then read only to look for walls.
    pub fn legend(mut self, legend: &'a Legend) -> Self {
        self.legend = Some(legend);
        self
    }

    /// Closes everything that has this name, in any letter case. Call it once for each name.
    ///
    /// | What has the name | What is closed |
    /// |---|---|
    /// | a layer or a group, as its name, path or class; hidden or not | every position with a tile in it, and what its objects cover |
    /// | an object, as its name or class; hidden or not | what it covers |
    /// | a tile, as its class | every position where a visible layer or the picked one has it, and what its tile objects cover |
    /// | a property of one of those, if it is `true` or a number other than 0 | as if its owner had the name |
    ///
    /// `NAME=VALUE` asks for a property with that value. A tile with collision shapes has the
    /// property `collision`. A shape covers the tiles whose centres lie in it, and where it is too
    /// thin for that, enough others that no route crosses it.
    ///
    /// A tile that has the name keeps its own name and data, and is blocked. Any other closed
    /// position, and with a legend every one, gets a blocked terrain that is called by the name.
    ///
    /// Reading fails if nothing has the name, or if an object that counts takes its shape from a
    /// template.
    pub fn blocked_by(mut self, name: impl AsRef<str>) -> Self {
        let name = name.as_ref();
        if !self.walls.iter().any(|it| is_same_name(it, name)) {
            self.walls.push(name.to_owned());
        }
        self
    }

    /// Takes each tile's cost from this property, in any letter case, in place of `cost`.
    ///
    /// Reading fails if no tile has it. With a legend it has no effect, since that gives the costs.
    pub fn cost_property(mut self, name: impl AsRef<str>) -> Self {
        self.cost_property = Some(name.as_ref().to_owned());
        self
    }

    /// Shows `listener` the warnings that the program prints, once a map has been read: that
    /// nothing is blocked, that a name closes nothing, and the like.
    ///
    /// Each is one line for a person to read, and safe to print. The wording may change. Looking
    /// for walls to suggest takes one more pass over the map, and reads tilesets despite a legend.
    ///
    /// ```
    /// use std::sync::mpsc;
    /// use terrain_map::TiledReader;
    ///
    /// let json = r#"{"width": 1, "height": 1,
    ///                "layers": [{"type": "tilelayer", "name": "Solid", "data": [1]}]}"#;
    /// let (sender, warnings) = mpsc::channel();
    /// TiledReader::new()
    ///     .on_warning(|warning| sender.send(warning.to_owned()).unwrap())
    ///     .read(json.as_bytes(), ".")?;
    /// assert!(warnings.try_recv()?.ends_with("--blocked-by Solid"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on_warning(mut self, listener: impl Fn(&str) + Send + Sync + 'a) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Reads a map file. Errors name the file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Grid, ReadError> {
        let path = path.as_ref();
        with_file(path, |file| {
            syntax::check_length(&file)?;
            self.read(file, path.parent().unwrap_or(path))
        })
    }

    /// Reads a map from any input. The paths of outside tilesets are taken from `folder`.
    pub fn read(&self, input: impl Read, folder: impl AsRef<Path>) -> Result<Grid, ReadError> {
        let (grid, warnings) = foreign::naming_others(Format::Tiled, input, |input| {
            let text = text::read_all(input, "the map", MAX_FILE_MEBIBYTES)?;
            build(syntax::map(&text)?, folder.as_ref(), self)
        })?;
        if let Some(listener) = &self.listener {
            warnings.iter().for_each(|it| listener(&printable(it)));
        }
        Ok(grid)
    }
}

impl fmt::Debug for TiledReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TiledReader")
            .field("layer", &self.layer)
            .field("blocked_by", &self.walls)
            .field("cost_property", &self.cost_property)
            .finish_non_exhaustive()
    }
}
