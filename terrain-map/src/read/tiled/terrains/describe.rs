//! The terrain that a tile's class and properties describe.

use std::{collections::HashMap, ptr};

use toml::Value;

use crate::read::terrains::{ByNumber, Description};
use crate::read::tiled::document::{BYTES_PER_VALUE, Document, Object, Property, Tile, properties};
use crate::read::{Legend, ReadError, Result};
use crate::{grid::Data, memory};

/// Of the classes and data of all the tiles in use. One file may stand for any number of tilesets.
const MAX_DESCRIBED_MEBIBYTES: usize = 64;
/// A generous share of what a byte of text takes while it is copied, escaped and stored.
const BYTES_PER_BYTE: usize = 16;

/// What a tile means to a route.
#[derive(Clone, Copy)]
pub struct Nature {
    /// Whether it has a class, a cost or `blocked`, or a legend says what it is.
    pub is_terrain: bool,
    pub is_blocked: bool,
    pub cost: u32,
}

impl Nature {
    pub fn hinders(self) -> bool {
        self.is_blocked || self.cost != 1
    }
}

/// What was found in lists of properties, by their addresses. Any number of objects and tile
/// numbers may share one list, which is searched once.
#[derive(Default)]
struct Searched<T>(HashMap<*const Property, Option<T>>);

impl<T: Copy> Searched<T> {
    fn get(
        &mut self,
        list: &[Property],
        search: impl FnOnce(&[Property]) -> Result<Option<T>, String>,
    ) -> Result<Option<T>, String> {
        if let Some(&known) = self.0.get(&list.as_ptr()) {
            return Ok(known);
        }
        let found = search(list)?;
        self.0.insert(list.as_ptr(), found);
        Ok(found)
    }
}

pub struct Describer<'a> {
    pub document: &'a Document<'a>,
    pub legend: Option<&'a Legend>,
    cost_property: &'a str,
    natures: ByNumber<Nature>,
    costs: Searched<u32>,
    blocked: Searched<bool>,
    /// By the tile's address, since it has several numbers if the map lists its tileset again.
    data: HashMap<*const Tile, Data>,
    bytes_described: usize,
}

impl<'a> Describer<'a> {
    pub fn new(
        document: &'a Document,
        legend: Option<&'a Legend>,
        cost_property: Option<&'a str>,
    ) -> Self {
        Self {
            document,
            legend,
            cost_property: cost_property.unwrap_or("cost"),
            natures: ByNumber::default(),
            costs: Searched::default(),
            blocked: Searched::default(),
            data: HashMap::new(),
            bytes_described: 0,
        }
    }

    #[inline]
    pub fn nature(&mut self, number: u32) -> Result<Nature> {
        self.natures.get_or_try_insert(number, || {
            let mut nature = Nature {
                is_terrain: self.legend.is_some(),
                is_blocked: self.legend.is_some_and(|it| it.blocks(number)),
                cost: 1,
            };
            if self.legend.is_none()
                && let Some(found) = self.document.tilesets.find(number)?
                && let Some(tile) = found.tile
            {
                let blame = |cause: String| found.error(&cause);
                let find_cost = |list: &_| properties::cost(list, self.cost_property);
                let cost = self.costs.get(&tile.properties, find_cost).map_err(blame)?;
                let blocked = self
                    .blocked
                    .get(&tile.properties, properties::blocked)
                    .map_err(blame)?;
                nature.is_terrain = !tile.class.is_empty() || cost.is_some() || blocked.is_some();
                nature.is_blocked = blocked == Some(true);
                nature.cost = cost.unwrap_or(1);
            }
            Ok(nature)
        })
    }

    /// For a tile whose [`nature`](Self::nature) has been asked for.
    pub fn is_known_blocked(&self, number: u32) -> bool {
        self.natures.get(number).is_some_and(|it| it.is_blocked)
    }

    /// Whether an object shows a blocked tile. Its own `blocked` overrides its template's, and
    /// that the tile's.
    pub fn is_blocked(&mut self, object: &Object) -> Result<bool> {
        let Some(number) = object.tile_number() else {
            return Ok(false);
        };
        let blame = |cause| ReadError::at_offset(self.document.map.text, object.offset, cause);
        let mut stated = properties::blocked(&object.properties).map_err(blame)?;
        if stated.is_none()
            && let Some(base) = &object.base
        {
            stated = self
                .blocked
                .get(&base.properties, properties::blocked)
                .map_err(blame)?;
        }
        // A legend goes by the map's numbers, so it says nothing of a tile that has none.
        let legend = self.legend.filter(|_| object.template_tileset.is_none());
        if let Some(is_blocked) = stated.or(legend.map(|it| it.blocks(number))) {
            return Ok(is_blocked);
        }
        let Some(found) = self.document.tilesets.shown_by(object)? else {
            return Ok(false);
        };
        let of_tile = found.tile.map_or(&[][..], |it| &it.properties);
        let blocked = self.blocked.get(of_tile, properties::blocked);
        Ok(blocked.map_err(|cause| found.error(&cause))? == Some(true))
    }

    /// The terrain of a tile, where there is no legend.
    pub fn describe(&mut self, number: u32) -> Result<Description> {
        let mut it = Description::of_number(number);
        let nature = self.nature(number)?;
        it.cost = nature.cost;
        it.details.blocked = nature.is_blocked;
        let found = self.document.tilesets.find(number)?;
        let Some((found, tile)) = found.zip(found.and_then(|it| it.tile)) else {
            return Ok(it);
        };
        let values = tile.properties.iter().map(|it| room_for(&it.0, &it.1));
        memory::check_room(values.sum::<usize>() + BYTES_PER_BYTE * tile.class.len())?;
        if !tile.class.is_empty() {
            it.name.clone_from(&tile.class);
        }
        it.details.data = self.data_of(tile).map_err(|cause| found.error(&cause))?;

        self.bytes_described += it.name.len() + it.details.data.text().map_or(0, str::len);
        if self.bytes_described > MAX_DESCRIBED_MEBIBYTES << 20 {
            return Err(ReadError::anywhere(format!(
                "the tiles' classes and data are over the limit of {MAX_DESCRIBED_MEBIBYTES} MiB"
            )));
        }
        Ok(it)
    }

    /// All its properties but the two that its nature took.
    fn data_of(&mut self, tile: &Tile) -> Result<Data, String> {
        if let Some(known) = self.data.get(&ptr::from_ref(tile)) {
            return Ok(known.clone());
        }
        let mut data: toml::Table = tile.properties.iter().cloned().collect();
        for name in [self.cost_property, "blocked"] {
            data.remove(properties::find(&tile.properties, name).map_or(name, |it| &it.0));
        }
        let data = Data::new(data)?;
        self.data.insert(tile, data.clone());
        Ok(data)
    }
}

/// What it takes at most to make a value into data.
fn room_for(name: &str, value: &Value) -> usize {
    let inside = match value {
        Value::String(text) => BYTES_PER_BYTE * text.len(),
        Value::Array(items) => items.iter().map(|it| room_for("", it)).sum(),
        Value::Table(table) => table.iter().map(|(name, it)| room_for(name, it)).sum(),
        _ => 0,
    };
    BYTES_PER_VALUE + BYTES_PER_BYTE * name.len() + inside
}
