//! A map as a dense rectangle of terrain ids.

mod convert;
mod data;
mod details;
mod error;
#[cfg(feature = "serde")]
mod saving;
mod write;

use std::{fmt, mem, ops::Range};

use flyweight::IdMap;

pub(crate) use data::Data;
pub use data::DataError;
pub(crate) use details::Details;
pub use error::GridError;

use crate::{ConcreteTerrain, TerrainFactory, TerrainId, TerrainRef, memory};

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
///
/// Two grids are equal if they have the same size, origin and tiles, and the same terrains under
/// the same ids, with the same things known of each. With the `serde` feature a grid is saved
/// whole, and loads equal.
#[derive(Clone)]
pub struct Grid {
    width: u32,
    height: u32,
    pub(crate) origin: (i32, i32),
    /// Row by row. Every id resolves in `terrains`.
    tiles: Vec<Option<TerrainId>>,
    /// How many tiles have each [`number`]. It reaches at least to the highest on a tile.
    tile_counts: Vec<u32>,
    terrains: TerrainFactory,
    details: IdMap<ConcreteTerrain, Details>,
}

/// A tile's id, or 0 if it is empty.
#[inline]
pub(crate) fn number(tile: Option<TerrainId>) -> usize {
    tile.map_or(0, TerrainId::get) as usize
}

const _: () = assert!(size_of::<Option<TerrainId>>() == 4);

impl Grid {
    /// The greatest width and the greatest height. A grid of that size takes 1 GiB.
    pub const MAX_SIDE: u32 = 16_384;

    /// Stands for an empty tile in rows of symbols. No legend may use it.
    pub const EMPTY_SYMBOL: char = '∅';

    /// Makes a grid of empty tiles, unless a side exceeds [`MAX_SIDE`](Self::MAX_SIDE) or memory
    /// runs out.
    pub fn new(width: u32, height: u32) -> Result<Self, GridError> {
        let area = Self::area(width, height)?;
        Ok(Self {
            width,
            height,
            origin: (0, 0),
            tiles: memory::filled(None, area)?,
            tile_counts: vec![area as u32],
            terrains: TerrainFactory::new(),
            details: IdMap::new(),
        })
    }

    /// The number of tiles in a grid of this size, if it is allowed.
    pub(crate) fn area(width: u32, height: u32) -> Result<usize, GridError> {
        if width.max(height) > Self::MAX_SIDE {
            return Err(GridError::TooLarge { width, height });
        }
        Ok(width as usize * height as usize)
    }

    /// The tiles must fill the size, and their ids must resolve in `terrains`.
    pub(crate) fn from_parts(
        (width, height): (u32, u32),
        tiles: Vec<Option<TerrainId>>,
        terrains: TerrainFactory,
        details: IdMap<ConcreteTerrain, Details>,
    ) -> Self {
        debug_assert_eq!(Self::area(width, height), Ok(tiles.len()));
        // Neighbours are mostly alike, and with one counter each would wait for the last.
        let mut counters = vec![[0; 4]; terrains.count() + 1];
        for (offset, &tile) in tiles.iter().enumerate() {
            counters[number(tile)][offset % 4] += 1;
        }
        let tile_counts = counters.iter().map(|it| it.iter().sum()).collect();
        Self {
            width,
            height,
            origin: (0, 0),
            tiles,
            tile_counts,
            terrains,
            details,
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Where tile (0,0) lay in the infinite Tiled map that this grid was cropped from. For any
    /// other grid it is (0, 0).
    pub fn origin(&self) -> (i32, i32) {
        self.origin
    }

    /// The factory that the tiles' ids belong to. It may hold terrains that no tile uses.
    pub fn terrains(&self) -> &TerrainFactory {
        &self.terrains
    }

    /// The first terrain of this name, in id order, whether or not it is on a tile. O(terrains).
    pub fn terrain_named(&self, name: &str) -> Option<TerrainRef<'_>> {
        self.terrains.iter().find(|terrain| terrain.name() == name)
    }

    /// How many tiles have a terrain. O(1).
    pub fn tile_count(&self, terrain: TerrainId) -> usize {
        let count = self.tile_counts.get(number(Some(terrain)));
        count.map_or(0, |&count| count as usize)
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
        let terrain = terrain.into().map(|id| self.known(id)).transpose()?;
        self.paint(offset..offset + 1, terrain);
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
        let x = columns.end - 1;
        let y = rows.end - 1;
        self.offset(x, y).ok_or(GridError::OffGrid { x, y })?;
        for y in rows {
            let row = y as usize * self.width as usize;
            self.paint(
                row + columns.start as usize..row + columns.end as usize,
                terrain,
            );
        }
        Ok(())
    }

    /// Every tile as `(x, y, terrain)`, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32, Option<TerrainRef<'_>>)> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (x, y, self.get(x, y))))
    }

    /// The tiles of one row, which must be on the grid.
    #[inline]
    pub(crate) fn row(&self, y: u32) -> &[Option<TerrainId>] {
        let width = self.width as usize;
        &self.tiles[y as usize * width..][..width]
    }

    #[inline]
    pub(crate) fn offset(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    fn paint(&mut self, offsets: Range<usize>, terrain: Option<TerrainId>) {
        if self.tile_counts.len() <= number(terrain) {
            self.tile_counts.resize(number(terrain) + 1, 0);
        }
        self.tile_counts[number(terrain)] += offsets.len() as u32;
        for tile in &mut self.tiles[offsets] {
            self.tile_counts[number(mem::replace(tile, terrain))] -= 1;
        }
    }

    fn known(&self, id: TerrainId) -> Result<TerrainId, GridError> {
        let found = self.terrains.resolve(id);
        found.map(|_| id).ok_or(GridError::UnknownTerrain(id))
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(ours, theirs): (TerrainRef, TerrainRef)| {
            *ours == *theirs && self.details(ours.to_id()) == other.details(theirs.to_id())
        };
        (self.width, self.height, self.origin) == (other.width, other.height, other.origin)
            && self.terrains.count() == other.terrains.count()
            && self.terrains.iter().zip(&other.terrains).all(is_same)
            && self.tiles == other.tiles
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("terrains", &self.terrains)
            .finish_non_exhaustive()
    }
}
