//! The terrains that a reader gathers, numbered as it meets them.

use std::collections::HashMap;

use flyweight::IdMap;

use super::Legend;
use crate::{ConcreteTerrain, Grid, TerrainFactory, TerrainId, grid::Details};

#[derive(Clone, Debug, Default)]
pub struct Terrains {
    pub factory: TerrainFactory,
    details: IdMap<ConcreteTerrain, Details>,
}

/// A terrain that has no symbol yet.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Description {
    pub name: String,
    pub cost: u32,
    pub details: Details,
}

impl Description {
    /// What a tile number stands for when nothing is known of it.
    pub fn of_number(number: u32) -> Self {
        Self::named(format!("tile {number}"))
    }

    pub fn named(name: String) -> Self {
        Self {
            name,
            cost: 1,
            details: Details::default(),
        }
    }
}

impl Terrains {
    pub fn add(&mut self, it: Description, symbol: char) -> TerrainId {
        let id = self.factory.get(&it.name, it.cost, symbol).to_id();
        self.details.insert(id, it.details);
        id
    }

    /// Takes over a terrain of a legend or another gathering, unless that has been done already.
    pub fn adopt(&mut self, other: &Self, listed: TerrainId) -> TerrainId {
        let it = &other.factory[listed];
        let id = self.factory.get(it.name(), it.cost(), it.symbol()).to_id();
        let details = || other.details[listed].clone();
        self.details.get_or_insert_with(id, details);
        id
    }

    #[cfg(feature = "tiled")]
    pub fn is_blocked(&self, id: TerrainId) -> bool {
        self.details[id].blocked
    }

    pub fn into_grid(
        mut self,
        legend: Option<&Legend>,
        size: (u32, u32),
        mut tiles: Vec<Option<TerrainId>>,
    ) -> Grid {
        tiles.shrink_to_fit();
        // A wall that the game builds later must still be blocked as the legend says.
        if let Some(legend) = legend {
            for listed in legend.terrains.factory.ids() {
                self.adopt(&legend.terrains, listed);
            }
        }
        Grid::from_parts(size, tiles, self.factory, self.details)
    }
}

/// What is known of the symbols or numbers met so far. Most maps never need the hash map.
pub struct ByNumber<T> {
    low: Vec<Option<T>>,
    high: HashMap<u32, T>,
}

impl<T> Default for ByNumber<T> {
    fn default() -> Self {
        Self {
            low: Vec::new(),
            high: HashMap::new(),
        }
    }
}

impl<T: Clone> ByNumber<T> {
    const LOW: u32 = 1 << 14;

    #[inline]
    pub fn get(&self, key: u32) -> Option<T> {
        match self.low.get(key as usize) {
            Some(known) => known.clone(),
            None => self.high.get(&key).cloned(),
        }
    }

    /// For keys whose number nothing else bounds.
    #[cfg(feature = "tiled")]
    #[inline]
    pub fn get_or_try_insert(
        &mut self,
        key: u32,
        make: impl FnOnce() -> Result<T, super::ReadError>,
    ) -> Result<T, super::ReadError> {
        if let Some(known) = self.get(key) {
            return Ok(known);
        }
        self.high
            .try_reserve(1)
            .map_err(crate::memory::OutOfMemory::from)?;
        Ok(self.insert(key, make()?))
    }

    pub fn insert(&mut self, key: u32, value: T) -> T {
        if key < Self::LOW {
            self.low.resize(self.low.len().max(key as usize + 1), None);
            self.low[key as usize] = Some(value.clone());
        } else {
            self.high.insert(key, value.clone());
        }
        value
    }
}
