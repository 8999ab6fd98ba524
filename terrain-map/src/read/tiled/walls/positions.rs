//! A set of the positions of an area, at a bit each.

use std::ops::Range;

use crate::memory::{self, OutOfMemory};
use crate::read::Result;
use crate::read::tiled::document::{Bounds, Layer, Map};

pub struct Positions(Vec<u64>);

impl Positions {
    pub fn new(area: Bounds) -> Result<Self, OutOfMemory> {
        memory::filled(0, area.count().div_ceil(64)).map(Self)
    }

    /// Those where one of the layers has a tile.
    pub fn of_layers(map: &Map, layers: &[&Layer], area: Bounds) -> Result<Self> {
        let mut positions = Self::new(area)?;
        for layer in layers {
            map.for_each_tile(layer, |x, y, _| {
                positions.insert(area.place_of(x, y).map_or(0..0, |it| it..it + 1));
                Ok(())
            })?;
        }
        Ok(positions)
    }

    pub fn insert(&mut self, places: Range<usize>) {
        for place in places {
            self.0[place / 64] |= 1 << (place % 64);
        }
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|it| it.count_ones() as usize).sum()
    }
}
