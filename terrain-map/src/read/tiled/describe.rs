//! The terrain that a tile's class and properties describe.

use toml::Value;

use super::{
    document::Tile,
    limits::BYTES_PER_VALUE,
    properties::{as_text, is_same_name, parse_flag},
    tilesets::Found,
};
use crate::{
    grid::Data,
    memory,
    read::{ReadError, error::quoted, terrains::Description},
};

/// Of the classes and data of all the tiles in use. One file may stand for any number of tilesets.
const MAX_DESCRIBED_MEBIBYTES: usize = 64;
/// A generous share of what a byte of text takes while it is copied, escaped and stored.
const BYTES_PER_BYTE: usize = 16;

pub struct Describer<'a> {
    cost_property: Option<&'a str>,
    bytes_described: usize,
}

impl<'a> Describer<'a> {
    pub fn new(cost_property: Option<&'a str>) -> Self {
        Self {
            cost_property,
            bytes_described: 0,
        }
    }

    /// `found` is the number's place in a tileset, if it has one.
    pub fn describe(
        &mut self,
        number: u32,
        found: Option<&Found>,
    ) -> Result<Description, ReadError> {
        let mut it = Description::of_number(number);
        let Some(found) = found else {
            return Ok(it);
        };
        let Some(tile) = found.tile()? else {
            return Ok(it);
        };
        let values = tile.properties.iter().map(|it| room_for(&it.0, &it.1));
        memory::check_room(values.sum::<usize>() + BYTES_PER_BYTE * tile.class.len())?;
        let applied = self.apply(tile, &mut it);
        applied.map_err(|cause| found.error(&cause))?;

        self.bytes_described += it.name.len() + it.details.data.text().map_or(0, str::len);
        if self.bytes_described > MAX_DESCRIBED_MEBIBYTES << 20 {
            return Err(ReadError::anywhere(format!(
                "the tiles' classes and data are over the limit of {MAX_DESCRIBED_MEBIBYTES} MiB"
            )));
        }
        Ok(it)
    }

    fn apply(&self, tile: &Tile, it: &mut Description) -> Result<(), String> {
        if !tile.class.is_empty() {
            it.name.clone_from(&tile.class);
        }
        let mut data: toml::Table = tile.properties.iter().cloned().collect();
        let cost_name = self.cost_property.unwrap_or("cost");
        let is_asked_for = self.cost_property.is_some();
        if let Some((name, value)) = find(tile, cost_name, |it| is_asked_for || cost(it).is_some())
        {
            let expected = format!("a whole number from 0 to {}", u32::MAX);
            it.cost = cost(value).ok_or_else(|| wrong(name, value, &expected))?;
            data.remove(name);
        }
        if let Some((name, value)) = blocked_property(tile) {
            it.details.blocked = flag(value).ok_or_else(|| wrong(name, value, "true or false"))?;
            data.remove(name);
        }
        it.details.data = Data::new(data)?;
        Ok(())
    }
}

pub fn is_blocked(tile: &Tile) -> bool {
    blocked_property(tile).is_some_and(|(_, value)| flag(value) == Some(true))
}

fn blocked_property(tile: &Tile) -> Option<&(String, Value)> {
    find(tile, "blocked", |it| flag(it).is_some())
}

/// The property of exactly this name, or else one in another letter case whose value counts.
fn find<'t>(
    tile: &'t Tile,
    name: &str,
    counts: impl Fn(&Value) -> bool,
) -> Option<&'t (String, Value)> {
    let alike = || {
        tile.properties
            .iter()
            .filter(|it| is_same_name(&it.0, name))
    };
    let exact = alike().find(|it| it.0 == name);
    exact.or_else(|| alike().find(|it| counts(&it.1)))
}

fn cost(value: &Value) -> Option<u32> {
    let cost: f64 = as_text(value).trim().parse().ok()?;
    Some(cost as u32).filter(|&whole| f64::from(whole) == cost)
}

fn flag(value: &Value) -> Option<bool> {
    parse_flag(&as_text(value))
}

fn wrong(name: &str, value: &Value, expected: &str) -> String {
    let found = quoted(&as_text(value));
    format!("{} must be {expected}, not {found}", quoted(name))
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
