//! Which terrains are on a map, and how often.

use terrain_map::{Grid, TerrainRef};

/// The terrains that have cells, in id order, each with its number of cells.
pub type Census<'a> = [(TerrainRef<'a>, u64)];

pub fn census(grid: &Grid) -> Vec<(TerrainRef<'_>, u64)> {
    let mut cells = vec![0; grid.terrains().count()];
    let terrains = grid.iter().filter_map(|(.., terrain)| terrain);
    terrains.for_each(|terrain| cells[terrain.to_id().index()] += 1);
    let counted = grid.terrains().iter().zip(cells);
    counted.filter(|&(_, cells)| cells > 0).collect()
}
