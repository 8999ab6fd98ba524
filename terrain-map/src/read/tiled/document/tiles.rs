//! The tiles of a layer, which are decoded anew for each pass over them.

use super::bounds::Bounds;
use super::model::{Chunk, Layer, Map, X, Y};
use crate::read::{NUMBER_BITS, ReadError, Result, error::quoted};

/// Over all the layers. A few bytes of zstd can stand for any number of tiles.
const MAX_TILES: u64 = 1 << 30;

/// Checks all the data, and notes where each layer has tiles. This comes before the grid is made,
/// so that no memory is taken for a size that is only claimed.
pub fn measure(map: &mut Map) -> Result<()> {
    check_sizes(map)?;
    for index in 0..map.layers.len() {
        let mut filled = None::<Bounds>;
        let mut count = 0;
        map.for_each_tile(&map.layers[index], |left, top, _| {
            let tile = Bounds::of((left, top), (1, 1));
            filled = Some(filled.map_or(tile, |it| it.union(tile)));
            count += 1;
            Ok(())
        })?;
        map.layers[index].filled = filled;
        map.layers[index].tile_count = count;
    }
    Ok(())
}

fn check_sizes(map: &Map) -> Result<()> {
    let mut allowed = Bounds::of((i32::MIN, i32::MIN), (u32::MAX, u32::MAX));
    if let Some(size) = map.size {
        allowed = Bounds::of((0, 0), size);
        allowed.size("the map").map_err(ReadError::anywhere)?;
    }
    let mut tiles = 0;
    for layer in &map.layers {
        for chunk in &layer.chunks {
            let refuse = |cause: &str| map.blame(layer, chunk, cause);
            let bounds = Bounds::of(chunk.origin, chunk.size);
            bounds.size("it").map_err(|cause| refuse(&cause))?;
            if allowed.union(bounds) != allowed {
                return Err(refuse("it reaches outside the map"));
            }
            tiles += bounds.count() as u64;
            if tiles > MAX_TILES {
                let cause = format!("together the layers are over the limit of {MAX_TILES} tiles");
                return Err(refuse(&cause));
            }
        }
    }
    Ok(())
}

impl Map<'_> {
    /// Shows `visit` each tile of a layer: the column and row that it is drawn at, and its number
    /// with the flip bits.
    pub fn for_each_tile(
        &self,
        layer: &Layer,
        mut visit: impl FnMut(i64, i64, u32) -> Result<()>,
    ) -> Result<()> {
        for chunk in &layer.chunks {
            let left = i64::from(chunk.origin.0) + i64::from(layer.shift[X]);
            let top = i64::from(chunk.origin.1) + i64::from(layer.shift[Y]);
            let mut visit_row = |y, row: &[u32]| {
                let mut tiles = (left..).zip(row).filter(|it| it.1 & NUMBER_BITS != 0);
                tiles.try_for_each(|(x, &gid)| visit(x, top + i64::from(y), gid))
            };
            chunk.for_each_row(&mut visit_row, &|cause| self.blame(layer, chunk, &cause))?;
        }
        Ok(())
    }

    fn blame(&self, layer: &Layer, chunk: &Chunk, cause: &str) -> ReadError {
        let message = format!("layer {}: {cause}", quoted(&layer.name));
        ReadError::at_offset(self.text, chunk.offset, message)
    }
}
