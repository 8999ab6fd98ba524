//! Choosing the one tile that is drawn for a block of them.

use std::ops::Range;

use terrain_map::{Grid, TerrainRef};

use crate::Position;

/// So many closed tiles that touch are a wall, however large the block is.
const LONG_WALL: usize = 32;

/// The tile at `usual`, unless that is open and a wall passes through the block.
///
/// A wall is at least as many closed tiles that touch as would span the block. Fewer are passed
/// over, or scattered trees would be drawn as solid rock.
pub fn sample(
    grid: &Grid,
    usual: Position,
    [columns, rows]: [Range<u32>; 2],
) -> Option<TerrainRef<'_>> {
    let mut shown = usual;
    if columns.len() * rows.len() > 1 && !is_closed(grid, usual) {
        let length = columns.len().min(rows.len()).min(LONG_WALL);
        let mut block = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        let is_wall = |&tile: &Position| is_closed(grid, tile) && is_among(grid, tile, length);
        shown = block.find(is_wall).unwrap_or(usual);
    }
    grid.get(shown.0, shown.1)
}

fn is_closed(grid: &Grid, (x, y): Position) -> bool {
    let is_on_map = x < grid.width() && y < grid.height();
    is_on_map && grid.get(x, y).is_none_or(|it| grid.is_blocked(it.to_id()))
}

/// Whether a closed tile is one of at least `count` that touch, at their corners too.
fn is_among(grid: &Grid, start: Position, count: usize) -> bool {
    let mut found = vec![start];
    let mut next = 0;
    while found.len() < count {
        let Some(&(x, y)) = found.get(next) else {
            return false;
        };
        next += 1;
        for y in y.saturating_sub(1)..=y + 1 {
            for x in x.saturating_sub(1)..=x + 1 {
                if is_closed(grid, (x, y)) && !found.contains(&(x, y)) {
                    found.push((x, y));
                }
            }
        }
    }
    true
}
