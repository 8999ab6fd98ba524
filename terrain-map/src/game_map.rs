//! A map as the list of what was painted on it.

use crate::{Cell, TerrainFactory, TerrainId, TerrainRef};

/// Painted cells in the order of painting, 12 bytes each, over the map's own terrains.
///
/// To ask what is at a position, convert it to a [`Grid`](crate::Grid).
///
/// ```
/// use terrain_map::GameMap;
///
/// let mut map = GameMap::new();
/// assert_eq!(map.terrain_id("grass", 1, '.'), 1);
/// assert_eq!(map.terrain_id("water", 3, '~'), 2);
/// map.paint("water", 3, '~', 5, 7);
/// assert_eq!((map.terrain_count(), map.cell_count()), (2, 1));
/// assert_eq!(map.rendered(0), "[water, cost 3] '~' at (5,7)");
/// assert_eq!(map.rendered(-1), "NONE");
/// ```
///
/// # Saving
///
/// With the `serde` feature a map is saved as its terrains in id order, then its cells in paint
/// order. Loading refuses a terrain given twice, and a cell that names an unknown terrain.
///
/// ```json
/// {"terrains": [{"name": "grass", "cost": 1, "symbol": "."}],
///  "cells": [{"terrain": 1, "x": 5, "y": 7}]}
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct GameMap {
    pub(crate) terrains: TerrainFactory,
    pub(crate) cells: Vec<StoredCell>,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Cell"))]
pub(crate) struct StoredCell {
    pub terrain: TerrainId,
    pub x: i32,
    pub y: i32,
}

const _: () = assert!(size_of::<StoredCell>() == 12);

impl GameMap {
    /// Makes a map with no terrains and no cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a cell and returns its rendering. Painting a position again adds another cell.
    pub fn paint(&mut self, name: &str, cost: u32, symbol: char, x: i32, y: i32) -> String {
        self.add_cell(name, cost, symbol, x, y).render()
    }

    /// Adds a cell as [`paint`](Self::paint) does, without building its string.
    pub fn add_cell(
        &mut self,
        name: &str,
        cost: u32,
        symbol: char,
        x: i32,
        y: i32,
    ) -> Cell<TerrainRef<'_>> {
        let shared = self.terrains.get(name, cost, symbol);
        let terrain = shared.to_id();
        self.cells.push(StoredCell { terrain, x, y });
        Cell::new(shared, x, y)
    }

    /// The terrain's number, counted from 1 in creation order. Creates the terrain if it is
    /// absent, and adds no cell.
    pub fn terrain_id(&self, name: &str, cost: u32, symbol: char) -> u32 {
        self.terrains.get(name, cost, symbol).to_id().get()
    }

    /// How many distinct terrains the map has.
    pub fn terrain_count(&self) -> usize {
        self.terrains.count()
    }

    /// How many cells have been painted.
    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// Renders the cell at a zero-based paint index, of any integer type. Gives `NONE` if there is
    /// no such cell.
    pub fn rendered(&self, index: impl TryInto<usize>) -> String {
        match index.try_into().ok().and_then(|i| self.cells.get(i)) {
            Some(stored) => self.resolve(stored).render(),
            None => "NONE".to_owned(),
        }
    }

    /// The sum of every cell's terrain cost.
    pub fn total_cost(&self) -> u64 {
        self.cells().map(|cell| u64::from(cell.cost())).sum()
    }

    /// The cells, in paint order.
    pub fn cells(
        &self,
    ) -> impl ExactSizeIterator<Item = Cell<TerrainRef<'_>>> + DoubleEndedIterator {
        self.cells.iter().map(|stored| self.resolve(stored))
    }

    /// The terrains, in id order.
    pub fn terrains(&self) -> impl Iterator<Item = TerrainRef<'_>> {
        self.terrains.iter()
    }

    fn resolve(&self, stored: &StoredCell) -> Cell<TerrainRef<'_>> {
        let terrain = self.terrains.resolve(stored.terrain);
        let terrain = terrain.expect("every cell names a terrain of its own map");
        Cell::new(terrain, stored.x, stored.y)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for GameMap {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "GameMap", expecting = "a game map")]
        struct Unchecked {
            terrains: TerrainFactory,
            cells: Vec<StoredCell>,
        }

        let Unchecked { terrains, cells } = Unchecked::deserialize(deserializer)?;
        let is_unknown = |cell: &StoredCell| terrains.resolve(cell.terrain).is_none();
        match cells.iter().position(is_unknown) {
            None => Ok(Self { terrains, cells }),
            Some(index) => Err(serde::de::Error::custom(format_args!(
                "cell {index} names unknown terrain {}: the map has {}",
                cells[index].terrain.get(),
                terrains.count(),
            ))),
        }
    }
}
