//! The terrains that a reader gathers, numbered as it meets them.

use std::collections::HashMap;

use flyweight::IdMap;

use super::{Legend, ReadError, symbols::Symbols};
use crate::{
    ConcreteTerrain, Grid, TerrainFactory, TerrainId,
    grid::Details,
    memory::{self, OutOfMemory},
};

/// A generous share of what it takes for all the tables of terrains to double.
const BYTES_PER_TERRAIN: usize = 512;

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
        Self {
            name: format!("tile {number}"),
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

    /// Takes over one of a legend's terrains, unless that has been done already.
    pub fn adopt(&mut self, legend: &Legend, listed: TerrainId) -> TerrainId {
        let it = &legend.terrains.factory[listed];
        let id = self.factory.get(it.name(), it.cost(), it.symbol()).to_id();
        let details = || legend.terrains.details[listed].clone();
        self.details.get_or_insert_with(id, details);
        id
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
                self.adopt(legend, listed);
            }
        }
        Grid::from_parts(size, tiles, self.factory, self.details)
    }
}

/// The ids of the symbols or numbers met so far. Most maps never need the hash map.
#[derive(Default)]
pub struct KnownIds {
    low: Vec<Option<TerrainId>>,
    high: HashMap<u32, TerrainId>,
}

impl KnownIds {
    const LOW: u32 = 1 << 14;

    #[inline]
    pub fn get(&self, key: u32) -> Option<TerrainId> {
        match self.low.get(key as usize) {
            Some(&id) => id,
            None => self.high.get(&key).copied(),
        }
    }

    pub fn insert(&mut self, key: u32, id: TerrainId) -> TerrainId {
        if key < Self::LOW {
            self.low.resize(self.low.len().max(key as usize + 1), None);
            self.low[key as usize] = Some(id);
        } else {
            self.high.insert(key, id);
        }
        id
    }
}

/// Gives tile numbers their terrains: a legend's, or else ones described by the caller.
pub struct Numbering<'a> {
    legend: Option<&'a Legend>,
    terrains: Terrains,
    ids: KnownIds,
    described: HashMap<Description, TerrainId>,
    symbols: Symbols,
}

impl<'a> Numbering<'a> {
    pub fn new(legend: Option<&'a Legend>) -> Self {
        Self {
            legend,
            terrains: Terrains::default(),
            ids: KnownIds::default(),
            described: HashMap::new(),
            symbols: Symbols::besides([]),
        }
    }

    /// The terrain of a number. `describe` is asked only of a new one, and only without a legend.
    /// For errors, `place` says where the number stands and `blame` makes one of a cause.
    #[inline]
    pub fn id_of(
        &mut self,
        number: u32,
        describe: impl FnOnce() -> Result<Description, ReadError>,
        place: impl FnOnce() -> String,
        blame: impl FnOnce(String) -> ReadError,
    ) -> Result<TerrainId, ReadError> {
        if let Some(id) = self.ids.get(number) {
            return Ok(id);
        }
        let id = match self.legend {
            Some(legend) => {
                let listed = legend.by_number.get(&number).ok_or_else(|| {
                    let place = place();
                    blame(format!(
                        "tile {number} at {place} is in no terrain's `tiles` in the legend"
                    ))
                })?;
                self.check_room()?;
                self.terrains.adopt(legend, *listed)
            }
            None => self.id_of_description(describe()?, blame)?,
        };
        Ok(self.ids.insert(number, id))
    }

    fn id_of_description(
        &mut self,
        description: Description,
        blame: impl FnOnce(String) -> ReadError,
    ) -> Result<TerrainId, ReadError> {
        self.check_room()?;
        if let Some(&id) = self.described.get(&description) {
            return Ok(id);
        }
        let symbol = self.symbols.choose(&description.name).map_err(blame)?;
        let id = self.terrains.add(description.clone(), symbol);
        self.described.insert(description, id);
        Ok(id)
    }

    /// The tables that hold terrains would abort if they could not grow.
    fn check_room(&self) -> Result<(), OutOfMemory> {
        memory::check_room(self.terrains.factory.count() * BYTES_PER_TERRAIN)
    }

    pub fn into_grid(self, size: (u32, u32), tiles: Vec<Option<TerrainId>>) -> Grid {
        self.terrains.into_grid(self.legend, size, tiles)
    }
}
