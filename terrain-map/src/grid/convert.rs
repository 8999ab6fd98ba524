//! Between a grid and a list of painted cells.

use super::{Grid, GridError};
use crate::{GameMap, game_map::StoredCell};

/// The smallest grid from (0,0) that holds every cell, with the same terrain ids. The last paint
/// of a position wins, and unpainted tiles are empty.
///
/// Fails if a coordinate is negative, or is [`Grid::MAX_SIDE`] or more.
impl TryFrom<&GameMap> for Grid {
    type Error = GridError;

    fn try_from(map: &GameMap) -> Result<Self, GridError> {
        let mut width = 0;
        let mut height = 0;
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
/// records nothing else: not the size, nor what is blocked. To keep those, save the grid itself.
impl From<&Grid> for GameMap {
    fn from(grid: &Grid) -> Self {
        let cells = grid.iter().filter_map(|(x, y, terrain)| {
            let terrain = terrain?.to_id();
            // MAX_SIDE keeps both within i32.
            let x = x as i32;
            let y = y as i32;
            Some(StoredCell { terrain, x, y })
        });
        let cells = cells.collect();
        let terrains = grid.terrains.clone();
        Self { terrains, cells }
    }
}
