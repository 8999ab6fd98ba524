//! A map as a dense rectangle of terrain ids.

use std::{fmt, ops::Range};

use flyweight::IdMap;

use crate::{
    ConcreteTerrain, GameMap, TerrainFactory, TerrainId, TerrainRef, game_map::StoredCell,
};

/// A rectangle of tiles, 4 bytes each, with (0,0) at the top left.
///
/// A tile holds the id of one of the grid's own [`terrains`](Self::terrains), or is empty. No
/// route enters an empty tile.
///
/// ```
/// use terrain_map::Grid;
///
/// let mut grid = Grid::new(4, 2)?;
/// let grass = grid.terrains().get("grass", 1, '.').to_id();
/// let wall = grid.terrains().get("wall", 1, '#').to_id();
/// grid.set_blocked(wall, true)?;
/// grid.fill(0..4, 0..2, grass)?;
/// grid.set(2, 1, wall)?;
///
/// assert_eq!(grid.get(2, 1).unwrap().name(), "wall");
/// assert_eq!(grid.to_rows()?, "....\n..#.\n");
/// # Ok::<(), terrain_map::GridError>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// Row by row. Every id resolves in `terrains`.
    pub(crate) tiles: Vec<Option<TerrainId>>,
    pub(crate) terrains: TerrainFactory,
    pub(crate) details: IdMap<ConcreteTerrain, Details>,
}

/// What a legend says of a terrain beyond its three shared values.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Details {
    pub blocked: bool,
    pub color: Option<[u8; 3]>,
}

const _: () = assert!(size_of::<Option<TerrainId>>() == 4);

impl Grid {
    /// The greatest width and the greatest height. A grid of that size takes 1 GiB.
    pub const MAX_SIDE: u32 = 16_384;

    /// Stands for an empty tile in rows of symbols. No legend may use it.
    pub const EMPTY_SYMBOL: char = '∅';

    /// Makes a grid of empty tiles, unless a side exceeds [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(width: u32, height: u32) -> Result<Self, GridError> {
        if width.max(height) > Self::MAX_SIDE {
            return Err(GridError::TooLarge { width, height });
        }
        Ok(Self {
            width,
            height,
            tiles: vec![None; width as usize * height as usize],
            terrains: TerrainFactory::new(),
            details: IdMap::new(),
        })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The factory that the tiles' ids belong to. It may hold terrains that no tile uses.
    pub fn terrains(&self) -> &TerrainFactory {
        &self.terrains
    }

    /// The terrain at a position, or `None` if the tile is empty or off the grid. O(1).
    #[inline]
    pub fn get(&self, x: u32, y: u32) -> Option<TerrainRef<'_>> {
        self.terrains.resolve(self.tiles[self.offset(x, y)?]?)
    }

    /// Gives one tile a terrain, or empties it with `None`. Fails as [`fill`](Self::fill) does.
    pub fn set(
        &mut self,
        x: u32,
        y: u32,
        terrain: impl Into<Option<TerrainId>>,
    ) -> Result<(), GridError> {
        let offset = self.offset(x, y).ok_or(GridError::OffGrid { x, y })?;
        self.tiles[offset] = terrain.into().map(|id| self.known(id)).transpose()?;
        Ok(())
    }

    /// Gives every tile of a rectangle a terrain, or empties them with `None`.
    ///
    /// Fails, changing nothing, if the rectangle leaves the grid or the id is unknown. An id from
    /// another grid is taken for the terrain of that number here.
    pub fn fill(
        &mut self,
        columns: Range<u32>,
        rows: Range<u32>,
        terrain: impl Into<Option<TerrainId>>,
    ) -> Result<(), GridError> {
        let terrain = terrain.into().map(|id| self.known(id)).transpose()?;
        if columns.is_empty() || rows.is_empty() {
            return Ok(());
        }
        let (x, y) = (columns.end - 1, rows.end - 1);
        self.offset(x, y).ok_or(GridError::OffGrid { x, y })?;
        let all_rows = self.tiles.chunks_mut(self.width as usize);
        for row in all_rows.skip(rows.start as usize).take(rows.len()) {
            row[columns.start as usize..columns.end as usize].fill(terrain);
        }
        Ok(())
    }

    /// Every tile as `(x, y, terrain)`, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32, Option<TerrainRef<'_>>)> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (x, y, self.get(x, y))))
    }

    /// Whether [`route`](Self::route) keeps off a terrain.
    pub fn is_blocked(&self, terrain: TerrainId) -> bool {
        self.details.get(terrain).is_some_and(|it| it.blocked)
    }

    /// Closes a terrain to [`route`](Self::route), or opens it. Fails if the id is unknown.
    pub fn set_blocked(&mut self, terrain: TerrainId, blocked: bool) -> Result<(), GridError> {
        let id = self.known(terrain)?;
        let details = self.details.get_or_insert_with(id, Details::default);
        details.blocked = blocked;
        Ok(())
    }

    /// The red, green and blue that the legend gave a terrain, if it gave any.
    pub fn color(&self, terrain: TerrainId) -> Option<[u8; 3]> {
        self.details.get(terrain)?.color
    }

    #[inline]
    pub(crate) fn offset(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    fn known(&self, id: TerrainId) -> Result<TerrainId, GridError> {
        let found = self.terrains.resolve(id);
        found.map(|_| id).ok_or(GridError::UnknownTerrain(id))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("terrains", &self.terrains)
            .finish_non_exhaustive()
    }
}

/// The smallest grid from (0,0) that holds every cell, with the same terrain ids. The last paint
/// of a position wins, and unpainted tiles are empty.
///
/// Fails if a coordinate is negative, or is [`Grid::MAX_SIDE`] or more.
impl TryFrom<&GameMap> for Grid {
    type Error = GridError;

    fn try_from(map: &GameMap) -> Result<Self, GridError> {
        let (mut width, mut height) = (0, 0);
        for &StoredCell { x, y, .. } in &map.cells {
            if x < 0 || y < 0 {
                return Err(GridError::NegativeCell { x, y });
            }
            width = width.max(x as u32 + 1);
            height = height.max(y as u32 + 1);
        }
        let mut grid = Self::new(width, height)?;
        grid.terrains = map.terrains.clone();
        for cell in &map.cells {
            grid.set(cell.x as u32, cell.y as u32, cell.terrain)?;
        }
        Ok(grid)
    }
}

/// One cell for each tile that is not empty, row by row, with the same terrain ids. A `GameMap`
/// does not record colours or what is blocked.
impl From<&Grid> for GameMap {
    fn from(grid: &Grid) -> Self {
        let cells = grid.iter().filter_map(|(x, y, terrain)| {
            let terrain = terrain?.to_id();
            // MAX_SIDE keeps both within i32.
            let (x, y) = (x as i32, y as i32);
            Some(StoredCell { terrain, x, y })
        });
        let cells = cells.collect();
        let terrains = grid.terrains.clone();
        Self { terrains, cells }
    }
}

/// Why a [`Grid`] could not be made, changed or written.
///
/// ```
/// use terrain_map::{Grid, GridError};
///
/// let mut grid = Grid::new(2, 2)?;
/// assert_eq!(grid.set(2, 0, None), Err(GridError::OffGrid { x: 2, y: 0 }));
/// # Ok::<(), GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// A side exceeds [`Grid::MAX_SIDE`].
    TooLarge {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// A position lies outside the grid.
    OffGrid {
        /// Its column.
        x: u32,
        /// Its row.
        y: u32,
    },
    /// A [`GameMap`] has a cell left of or above (0,0).
    NegativeCell {
        /// Its column.
        x: i32,
        /// Its row.
        y: i32,
    },
    /// The grid has no terrain with this id.
    UnknownTerrain(TerrainId),
    /// Two terrains on the grid have this symbol, so rows cannot tell them apart.
    SharedSymbol(char),
    /// A terrain on the grid has a symbol that no [`Legend`](crate::Legend) may use.
    ReservedSymbol(char),
    /// The grid has no tiles, or its first row spells a Moving AI header line.
    NotRows,
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge { width, height } => {
                let max = Grid::MAX_SIDE;
                write!(f, "{width} x {height} is over the limit of {max} x {max}")
            }
            Self::OffGrid { x, y } => write!(f, "({x},{y}) is off the grid"),
            Self::NegativeCell { x, y } => {
                write!(f, "there is a cell at ({x},{y}), but grids start at (0,0)")
            }
            Self::UnknownTerrain(id) => write!(f, "the grid has no terrain {}", id.get()),
            Self::SharedSymbol(symbol) => write!(f, "two terrains have the symbol {symbol:?}"),
            Self::ReservedSymbol(symbol) => write!(f, "{symbol:?} cannot stand for a terrain"),
            Self::NotRows => f.write_str("the grid has no tiles, or begins like a header"),
        }
    }
}

impl std::error::Error for GridError {}
