//! The choices with which a Tiled map is read.

use std::{fmt, io::Read, path::Path, sync::Arc};

use super::build::{Choices, build};
use super::document::{MAX_FILE_MEBIBYTES, check_length, properties::is_same_name};
use crate::read::{Format, Legend, ReadError, foreign, text, with_file};
use crate::{Grid, printable::printable};

/// Reads maps saved by the Tiled editor, as TMX or as JSON, and knows where they keep their walls.
///
/// At each position the topmost tile of the visible layers wins. An infinite map is cropped to its
/// tiles, and [`Grid::origin`] says where. Hexagonal and staggered maps are refused.
///
/// A tile's class names its terrain, its `cost` and `blocked` properties apply in any letter case,
/// and its other properties become its [`data`](Grid::data). A tile with no class is named after
/// its number, as in `tile 30`. The cost is 1 where none is given.
///
/// # Walls
///
/// The reader does not guess. It fails, with an error whose [`doubts`](ReadError::doubts) say what
/// to call, if:
///
/// - it has no [name for walls](Self::blocked_by), no [`legend`](Self::legend) and no
///   [`no_walls`](Self::no_walls), unless a tile on the map is `blocked` and no name that suggests
///   walls would close more. [`ReadError::wall_candidates`] then lists the names;
/// - it has names for walls but no `no_walls`, and another name that speaks of collisions or
///   blocking would close more;
/// - a tile with no class, cost or `blocked` lies over one that is blocked or does not cost 1;
/// - more positions have only hidden tiles than visible ones, and no [`layer`](Self::layer) is
///   picked. Layers that are named as walls do not count.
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
    pub(super) choices: Choices<'a>,
    on_warning: Option<Arc<Listener<'a, str>>>,
    on_doubt: Option<Arc<Listener<'a, ReadError>>>,
}

type Listener<'a, T> = dyn Fn(&T) + Send + Sync + 'a;

impl<'a> TiledReader<'a> {
    /// Makes a reader of the visible layers, with no legend and no name for walls.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the terrains from one tile layer or group, even a hidden one, by its name or by a
    /// path such as `group/name`. Walls are still looked for in the whole map.
    pub fn layer(mut self, name: impl AsRef<str>) -> Self {
        self.choices.layer = Some(name.as_ref().to_owned());
        self
    }

    /// Lets a legend's `tiles` say what each number is. An unlisted one is an error, unless it lies
    /// under a wall. Tilesets are then needed only to look for walls by name.
    pub fn legend(mut self, legend: &'a Legend) -> Self {
        self.choices.legend = Some(legend);
        self
    }

    /// Closes everything that has this name, in any letter case. Call it once for each name.
    ///
    /// - A layer or a group has it as its name, path or class, and closes all its tiles and objects.
    /// - An object has it as its name or class, and closes what it covers. Hidden ones count too.
    /// - A tile has it as its class, and closes its positions on the visible layers and the picked
    ///   one, whatever lies above it.
    /// - A property that is `true` or a number other than 0 gives its name to its owner.
    ///
    /// `NAME=VALUE` asks for a property with that value. A tile with collision shapes has the
    /// property `collision`. An object's own class and properties override its template's, and
    /// those its tile's. A shape covers the tiles whose centres lie in it, and where it is too thin
    /// for that, enough others that no route crosses it.
    ///
    /// A tile that has the name keeps its own name and data, and is blocked. Any other closed
    /// position, and with a legend every one, gets a blocked terrain that is called by the name.
    ///
    /// Reading fails if nothing has the name, or if a tileset in use or a template cannot be read.
    /// It also fails if another name that speaks of collisions or blocking, such as `collides` but
    /// not `nonblocking`, would close more. Give that name too, or call [`no_walls`](Self::no_walls).
    pub fn blocked_by(mut self, name: impl AsRef<str>) -> Self {
        let name = name.as_ref();
        let names = &mut self.choices.blocked_by;
        if !names.iter().any(|it| is_same_name(it, name)) {
            names.push(name.to_owned());
        }
        self
    }

    /// States that the map has no walls but its `blocked` tiles and any that
    /// [`blocked_by`](Self::blocked_by) names, so that the reader asks for no others.
    ///
    /// ```
    /// use terrain_map::TiledReader;
    ///
    /// let json = r#"{"width": 2, "height": 1, "layers": [{"type": "tilelayer", "data": [30, 0]}]}"#;
    /// let grid = TiledReader::new().no_walls().read(json.as_bytes(), ".")?;
    /// assert_eq!((grid.get(0, 0).unwrap().name(), grid.get(1, 0)), ("tile 30", None));
    /// # Ok::<(), terrain_map::ReadError>(())
    /// ```
    pub fn no_walls(mut self) -> Self {
        self.choices.no_walls = true;
        self
    }

    /// Takes each tile's cost from this property, in any letter case, in place of `cost`.
    ///
    /// Reading fails if no tile has it. With a legend it has no effect, since that gives the costs.
    pub fn cost_property(mut self, name: impl AsRef<str>) -> Self {
        self.choices.cost_property = Some(name.as_ref().to_owned());
        self
    }

    /// Shows `listener` the warnings, once a map has been read. They are about what cannot change
    /// a route, such as a name that closes nothing.
    ///
    /// Each is one line for a person to read, and safe to print. The wording may change.
    pub fn on_warning(mut self, listener: impl Fn(&str) + Send + Sync + 'a) -> Self {
        self.on_warning = Some(Arc::new(listener));
        self
    }

    /// Reads a map even if [its routes would rest on a guess](Self#walls), or if a template that
    /// could be a wall cannot be read, and shows `listener` each error that it would have got.
    ///
    /// It is for drawing a map. A route across such a grid may lead through a wall.
    ///
    /// ```
    /// use terrain_map::TiledReader;
    ///
    /// let reader = TiledReader::new().despite_doubts(|error| eprintln!("warning: {error}"));
    /// assert_eq!(reader.open("maps/cellar.tmx")?.width(), 8);
    /// # Ok::<(), terrain_map::ReadError>(())
    /// ```
    pub fn despite_doubts(mut self, listener: impl Fn(&ReadError) + Send + Sync + 'a) -> Self {
        self.on_doubt = Some(Arc::new(listener));
        self
    }

    /// Reads a map file. Errors name the file.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Grid, ReadError> {
        let path = path.as_ref();
        with_file(path, |file| {
            check_length(&file)?;
            self.read(file, path.parent().unwrap_or(path))
        })
    }

    /// Reads a map from any input. The paths of outside tilesets are taken from `folder`.
    pub fn read(&self, input: impl Read, folder: impl AsRef<Path>) -> Result<Grid, ReadError> {
        let on_doubt = |doubt| {
            let listener = self.on_doubt.as_ref();
            listener.map(|listener| listener(&doubt)).ok_or(doubt)
        };
        let (grid, warnings) = foreign::naming_others(Format::Tiled, input, |input| {
            let text = text::read_all(input, "the map", MAX_FILE_MEBIBYTES)?;
            build(&text, folder.as_ref(), &self.choices, on_doubt)
        })?;
        if let Some(listener) = &self.on_warning {
            warnings.iter().for_each(|it| listener(&printable(it)));
        }
        Ok(grid)
    }
}

impl fmt::Debug for TiledReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TiledReader")
            .field("choices", &self.choices)
            .finish_non_exhaustive()
    }
}
