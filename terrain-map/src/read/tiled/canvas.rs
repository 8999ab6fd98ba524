//! Flattening a map's layers into one rectangle.

use super::{
    bounds::Bounds,
    document::{Map, Size},
    layers::Placed,
    pieces::{Piece, pieces},
};
use crate::{
    TerrainId, grid, memory,
    read::{NUMBER_BITS, ReadError},
};

pub struct Canvas {
    pub origin: (i32, i32),
    pub size: Size,
    /// These hold [`Mark`]s, to be replaced by ids where they lie.
    pub tiles: Vec<Option<TerrainId>>,
}

/// What a position holds, from the weakest claim to the strongest.
#[derive(Clone, Copy)]
pub enum Mark {
    /// The number of the topmost tile.
    Tile(u32),
    /// The place among the walls' names of the first that closes it.
    Wall(usize),
    /// The number of a tile that has one of those names.
    WallTile(u32),
}

impl Mark {
    const WALL: u32 = NUMBER_BITS + 1;
    const WALL_TILE: u32 = 2 * Self::WALL;

    #[inline]
    pub fn of(tile: Option<TerrainId>) -> Option<Self> {
        Some(match tile?.get() {
            code @ Self::WALL_TILE.. => Self::WallTile(code & NUMBER_BITS),
            code @ Self::WALL.. => Self::Wall((!code & NUMBER_BITS) as usize),
            number => Self::Tile(number),
        })
    }

    /// Puts it on a position, unless it is a wall and a stronger claim is there. The codes are in
    /// the order of the claims.
    #[inline]
    pub fn put(self, tile: &mut Option<TerrainId>) {
        *tile = TerrainId::new(match self {
            Self::Tile(number) => number,
            Self::Wall(name) => (Self::WALL_TILE - 1 - name as u32).max(grid::number(*tile) as u32),
            Self::WallTile(number) => Self::WALL_TILE | number,
        });
    }
}

impl Canvas {
    /// Lays the layers that are shown over each other.
    pub fn paint(map: &Map, layers: &[Placed]) -> Result<Self, ReadError> {
        let stated = map.size.map(|size| Bounds::of((0, 0), size));
        if let Some(stated) = stated {
            stated.size("the map").map_err(ReadError::anywhere)?;
        }
        let pieces = pieces(map, layers.iter().filter(|it| it.is_shown))?;

        // Every piece is decoded twice, so that no memory is taken for a size that is only claimed.
        let filled = filled_bounds(&pieces)?;
        let bounds = stated.or(filled);
        let bounds =
            bounds.ok_or_else(|| ReadError::anywhere("the map is infinite, and has no tiles"))?;
        let size = bounds.size("the map").map_err(ReadError::anywhere)?;
        let mut tiles = memory::filled(None, size.0 as usize * size.1 as usize)?;
        for piece in &pieces {
            piece.for_each_tile(bounds, |offset, number| {
                Mark::Tile(number).put(&mut tiles[offset]);
                Ok(())
            })?;
        }
        Ok(Self {
            origin: (bounds.left as i32, bounds.top as i32),
            size,
            tiles,
        })
    }
}

/// The least rectangle that holds every tile, if there is one. This checks all the data.
fn filled_bounds(pieces: &[Piece]) -> Result<Option<Bounds>, ReadError> {
    let mut filled = None::<Bounds>;
    for piece in pieces {
        piece.for_each_row(|left, y, numbers| {
            let first = numbers.iter().position(|&it| it != 0);
            let last = first.and_then(|_| numbers.iter().rposition(|&it| it != 0));
            if let Some((first, last)) = first.zip(last) {
                let row = Bounds {
                    left: left + first as i64,
                    top: y,
                    right: left + last as i64 + 1,
                    bottom: y + 1,
                };
                filled = Some(filled.map_or(row, |it| it.union(row)));
            }
            Ok(())
        })?;
    }
    Ok(filled)
}
