//! What a grid refuses.

use std::fmt;

use super::Grid;
use crate::{TerrainId, memory::OutOfMemory};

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
    /// A [`GameMap`](crate::GameMap) has a cell left of or above (0,0).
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
    /// The memory for the tiles, or for their rows of symbols, could not be had.
    OutOfMemory,
    /// What was given to [`Grid::set_data`] cannot be stored, for this cause.
    InvalidData(String),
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
            Self::OutOfMemory => f.write_str("there is not enough memory for the grid"),
            Self::InvalidData(cause) => write!(f, "this cannot be a terrain's data: {cause}"),
        }
    }
}

impl std::error::Error for GridError {}

impl From<OutOfMemory> for GridError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}
