//! Flattening a map's layers into one rectangle.

use std::ops::Range;

use super::describe::Describer;
use crate::read::tiled::document::{Bounds, Document};
use crate::read::tiled::walls::Placer;
use crate::read::{NUMBER_BITS, Result};
use crate::{TerrainId, grid, memory};

pub struct Canvas {
    pub area: Bounds,
    /// These hold [`Mark`]s, to be replaced by ids where they lie.
    pub tiles: Vec<Option<TerrainId>>,
}

/// What a position holds, from the weakest claim to the strongest.
#[derive(Clone, Copy)]
pub enum Mark {
    /// The number of the topmost tile.
    Tile(u32),
    /// The number of a tile that is blocked or costly, under one that is no terrain.
    Covered(u32),
    /// The place among the walls' names of the first that closes it.
    Wall(usize),
    /// The number of a tile that has one of those names.
    WallTile(u32),
}

impl Mark {
    const COVERED: u32 = NUMBER_BITS + 1;
    const WALL: u32 = 2 * Self::COVERED;
    const WALL_TILE: u32 = 3 * Self::COVERED;

    #[inline]
    pub fn of(tile: Option<TerrainId>) -> Option<Self> {
        Some(match tile?.get() {
            code @ Self::WALL_TILE.. => Self::WallTile(code & NUMBER_BITS),
            code @ Self::WALL.. => Self::Wall((!code & NUMBER_BITS) as usize),
            code @ Self::COVERED.. => Self::Covered(code & NUMBER_BITS),
            number => Self::Tile(number),
        })
    }

    /// Puts it on a position, unless it is a wall and a stronger claim is there. The codes are in
    /// the order of the claims.
    #[inline]
    fn put(self, tile: &mut Option<TerrainId>) {
        *tile = TerrainId::new(match self {
            Self::Tile(number) => number,
            Self::Covered(number) => Self::COVERED | number,
            Self::Wall(name) => (Self::WALL_TILE - 1 - name as u32).max(grid::number(*tile) as u32),
            Self::WallTile(number) => Self::WALL_TILE | number,
        });
    }
}

impl Canvas {
    /// Lays the layers that are shown over each other.
    pub fn paint(document: &Document, area: Bounds, describer: &mut Describer) -> Result<Self> {
        let tiles = memory::filled(None, area.count())?;
        let mut canvas = Self { area, tiles };
        let mut placer = Placer::new(document, area);
        for layer in document.map.layers.iter().filter(|it| it.is_shown) {
            let mut has_blocked = false;
            document.map.for_each_tile(layer, |x, y, gid| {
                let number = gid & NUMBER_BITS;
                let nature = describer.nature(number)?;
                has_blocked |= nature.is_blocked;
                let Some(tile) = area.place_of(x, y).map(|it| &mut canvas.tiles[it]) else {
                    return Ok(());
                };
                match Mark::of(*tile).filter(|_| !nature.is_terrain) {
                    Some(Mark::Covered(_)) => {}
                    Some(Mark::Tile(under)) if describer.nature(under)?.hinders() => {
                        Mark::Covered(under).put(tile);
                    }
                    _ => Mark::Tile(number).put(tile),
                }
                Ok(())
            })?;
            if !has_blocked {
                continue;
            }
            // A large blocked tile gets all that it covers, over the other tiles of its layer.
            document.map.for_each_tile(layer, |x, y, gid| {
                let number = gid & NUMBER_BITS;
                if describer.nature(number)?.is_blocked {
                    let mut mark = |places| canvas.put(places, Mark::Tile(number));
                    placer.tile(layer, [x, y], gid, &mut mark)?;
                }
                Ok(())
            })?;
        }
        Ok(canvas)
    }

    /// Closes what the blocked tile objects cover, and gives it the name in this place.
    pub fn close_blocked_objects(
        &mut self,
        document: &Document,
        describer: &mut Describer,
        name: usize,
    ) -> Result<()> {
        let mut placer = Placer::new(document, self.area);
        for layer in &document.map.layers {
            for object in &layer.objects {
                if describer.is_blocked(object)? {
                    let mut mark = |places| self.put(places, Mark::Wall(name));
                    placer.object(layer, object, &mut mark)?;
                }
            }
        }
        Ok(())
    }

    pub fn put(&mut self, places: Range<usize>, mark: Mark) {
        self.tiles[places].iter_mut().for_each(|it| mark.put(it));
    }

    /// Whether a route could enter one of these positions.
    pub fn has_open(&self, places: Range<usize>, describer: &Describer) -> bool {
        self.tiles[places].iter().any(|&it| match Mark::of(it) {
            Some(Mark::Tile(number) | Mark::Covered(number)) => !describer.is_known_blocked(number),
            Some(Mark::Wall(_) | Mark::WallTile(_)) => false,
            None => describer.legend.is_some_and(|it| it.opens_empty()),
        })
    }

    /// The first position that is [`Mark::Covered`], and the tile that is covered there.
    pub fn first_covered(&self) -> Option<(usize, u32)> {
        (0..self.tiles.len()).find_map(|place| match Mark::of(self.tiles[place])? {
            Mark::Covered(under) => Some((place, under)),
            _ => None,
        })
    }

    /// The column and the row of a position in the map.
    pub fn in_map(&self, place: usize) -> (i64, i64) {
        let width = self.area.right - self.area.left;
        let row = place as i64 / width;
        (self.area.left + place as i64 % width, self.area.top + row)
    }

    /// A position as the grid has it, and as the editor does if that differs.
    pub fn name_of(&self, place: usize) -> String {
        let (x, y) = self.in_map(place);
        match (self.area.left, self.area.top) {
            (0, 0) => format!("{x},{y}"),
            (left, top) => format!("{},{} ({x},{y} in Tiled)", x - left, y - top),
        }
    }
}
