//! A tile's properties, and the terrain that they describe.

use toml::Value;

use super::document::Tile;
use crate::{grid::Data, read::error::quoted, read::terrains::Description};

/// The value of a property of one of Tiled's simple types. Colours and paths are text.
pub fn parse(kind: &str, text: &str) -> Result<Value, String> {
    let value = match kind {
        "int" | "object" => text.trim().parse().ok().map(Value::Integer),
        "float" => text.trim().parse().ok().map(Value::Float),
        "bool" => parse_flag(text).map(Value::Boolean),
        _ => Some(Value::String(text.to_owned())),
    };
    value.ok_or_else(|| format!("{} is not a value of type `{kind}`", quoted(text)))
}

fn parse_flag(text: &str) -> Option<bool> {
    match &*text.trim().to_ascii_lowercase() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// Old releases of Tiled kept every property as text, so `cost` and `blocked` may be text.
pub fn describe(tile: &Tile, mut it: Description) -> Result<Description, String> {
    let mut data: toml::Table = tile.properties.iter().cloned().collect();
    if !tile.class.is_empty() {
        it.name.clone_from(&tile.class);
    }
    if let Some(cost) = data.remove("cost") {
        let refusal = || {
            wrong(
                "cost",
                &cost,
                &format!("a whole number from 0 to {}", u32::MAX),
            )
        };
        it.cost = as_cost(&cost).ok_or_else(refusal)?;
    }
    if let Some(blocked) = data.remove("blocked") {
        let refusal = || wrong("blocked", &blocked, "true or false");
        it.details.blocked = parse_flag(&as_text(&blocked)).ok_or_else(refusal)?;
    }
    it.details.data = Data::new(data)?;
    Ok(it)
}

fn as_cost(value: &Value) -> Option<u32> {
    let cost: f64 = as_text(value).trim().parse().ok()?;
    Some(cost as u32).filter(|&whole| f64::from(whole) == cost)
}

fn as_text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}

fn wrong(name: &str, value: &Value, expected: &str) -> String {
    format!(
        "`{name}` must be {expected}, not {}",
        quoted(&as_text(value))
    )
}
