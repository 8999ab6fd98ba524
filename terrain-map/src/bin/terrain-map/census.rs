//! Which terrains are on a map, and how often.

use terrain_map::{Grid, TerrainRef};

/// The terrains that have cells, in id order, each with its number of cells.
pub type Census<'a> = [(TerrainRef<'a>, u64)];

pub fn census(grid: &Grid) -> Vec<(TerrainRef<'_>, u64)> {
    let terrains = grid.terrains().iter();
    let counted = terrains.map(|terrain| (terrain, grid.tile_count(terrain.to_id()) as u64));
    counted.filter(|&(_, cells)| cells > 0).collect()
}
