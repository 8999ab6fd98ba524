//! From tile numbers to terrains, for CSV tables and Tiled maps.

use std::collections::HashMap;

use super::terrains::{ByNumber, Description, Terrains};
use super::{Legend, ReadError, symbols::Symbols};
use crate::memory::{self, OutOfMemory};
use crate::{Grid, TerrainId, grid::number};

/// A generous share of what it takes for all the tables of terrains to double.
const BYTES_PER_TERRAIN: usize = 512;

/// Gives tile numbers their terrains: a legend's, or else ones described by the caller.
pub struct Numbering<'a> {
    legend: Option<&'a Legend>,
    terrains: Terrains,
    ids: ByNumber<TerrainId>,
    described: HashMap<Description, TerrainId>,
    symbols: Symbols,
}

impl<'a> Numbering<'a> {
    pub fn new(legend: Option<&'a Legend>) -> Self {
        Self {
            legend,
            terrains: Terrains::default(),
            ids: ByNumber::default(),
            described: HashMap::new(),
            symbols: Symbols::besides(legend.iter().flat_map(|it| it.by_symbol.keys().copied())),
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
                let listed = legend.numbers.get(number).ok_or_else(|| {
                    let place = place();
                    blame(format!(
                        "tile {number} at {place} is in no terrain's `tiles` in the legend"
                    ))
                })?;
                self.check_room()?;
                self.terrains.adopt(&legend.terrains, listed)
            }
            None => self.id_of_description(describe()?, None, blame)?,
        };
        Ok(self.ids.insert(number, id))
    }

    /// A blocked terrain of this name, which is the legend's if that has one.
    #[cfg(feature = "tiled")]
    pub fn id_of_wall(
        &mut self,
        name: &str,
        blame: impl FnOnce(String) -> ReadError,
    ) -> Result<TerrainId, ReadError> {
        if let Some(Legend { terrains, .. }) = self.legend {
            let is_wall =
                |&id: &TerrainId| terrains.factory[id].name() == name && terrains.is_blocked(id);
            if let Some(listed) = terrains.factory.ids().find(is_wall) {
                return Ok(self.terrains.adopt(terrains, listed));
            }
        }
        let mut wall = Description::named(name.to_owned());
        wall.details.blocked = true;
        self.id_of_description(wall, Some('#'), blame)
    }

    fn id_of_description(
        &mut self,
        description: Description,
        preferred_symbol: Option<char>,
        blame: impl FnOnce(String) -> ReadError,
    ) -> Result<TerrainId, ReadError> {
        self.check_room()?;
        if let Some(&id) = self.described.get(&description) {
            return Ok(id);
        }
        let symbol = self
            .symbols
            .choose(&description.name, preferred_symbol)
            .map_err(blame)?;
        let id = self.terrains.add(description.clone(), symbol);
        self.described.insert(description, id);
        Ok(id)
    }

    /// The tables that hold terrains would abort if they could not grow.
    fn check_room(&self) -> Result<(), OutOfMemory> {
        memory::check_room(self.terrains.factory.count() * BYTES_PER_TERRAIN)
    }

    pub fn into_grid(mut self, size: (u32, u32), mut tiles: Vec<Option<TerrainId>>) -> Grid {
        self.fill_empty(&mut tiles);
        self.terrains.into_grid(self.legend, size, tiles)
    }

    /// Gives the positions with no tile the legend's terrain for them, if it has one.
    ///
    /// Only a whole table shows which empty cells are positions. So this comes last, and numbers
    /// the terrains again as they first appear.
    fn fill_empty(&mut self, tiles: &mut [Option<TerrainId>]) {
        let Some(legend) = self.legend else {
            return;
        };
        let Some(empty) = legend.numbers.empty else {
            return;
        };
        let old = std::mem::take(&mut self.terrains);
        let mut new_ids = vec![None; old.factory.count() + 1];
        for tile in tiles {
            let adopt = || match *tile {
                Some(id) => self.terrains.adopt(&old, id),
                None => self.terrains.adopt(&legend.terrains, empty),
            };
            *tile = Some(*new_ids[number(*tile)].get_or_insert_with(adopt));
        }
    }
}
