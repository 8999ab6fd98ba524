//! The properties of a tile, a layer or an object.

use std::collections::HashMap;

use toml::Value;

use super::Json;
use crate::{
    memory,
    read::{
        ReadError,
        tiled::{
            document::Properties,
            limits::{self, BYTES_PER_VALUE},
            properties::{parse, sort},
        },
    },
};

pub fn properties(json: Json) -> Result<Properties, ReadError> {
    with_kinds(json, None)
}

/// Reads a list of properties with their types, or, from before Tiled 1.2, an object of values
/// whose types are in `kinds`.
pub fn with_kinds(json: Json, kinds: Option<Json>) -> Result<Properties, ReadError> {
    let kinds = kinds.filter(|it| !it.is_absent());
    for part in [Some(json), kinds].into_iter().flatten() {
        limits::check_text("properties", part.raw.len(), |cause| part.error(cause))?;
        let values = memchr::memchr3_iter(b',', b'[', b'{', part.raw.as_bytes()).count();
        memory::check_room(values * BYTES_PER_VALUE)?;
    }
    if json.is_object() {
        return members(json, kinds);
    }
    let mut found = Properties::new();
    json.items(|item| {
        let property = item.fields(&["name", "type", "value"])?;
        let name = property.get("name").string()?;
        let name = name.ok_or_else(|| item.error("a property has no `name`"))?;
        let kind = property.get("type").string()?.unwrap_or_default();
        found.push((name, value_of(&kind, property.get("value"))?));
        Ok(())
    })?;
    sort(found).map_err(|cause| json.error(cause))
}

fn members(object: Json, kinds: Option<Json>) -> Result<Properties, ReadError> {
    let mut kind_of = HashMap::new();
    if let Some(kinds) = kinds {
        kinds.members(|name, kind| {
            kind_of.insert(name.text()?, kind.text()?);
            Ok(())
        })?;
    }
    let mut found = Properties::new();
    object.members(|name, value| {
        let name = name.text()?;
        let value = value_of(kind_of.get(&name).map_or("", |it| it), value)?;
        found.push((name.into_owned(), value));
        Ok(())
    })?;
    sort(found).map_err(|cause| object.error(cause))
}

/// The members of a class do not state their types, and so keep those that JSON gives them.
fn value_of(kind: &str, json: Json) -> Result<Value, ReadError> {
    if json.is_object() {
        return Ok(Value::Table(members(json, None)?.into_iter().collect()));
    }
    if json.is_array() {
        let mut items = Vec::new();
        json.items(|item| Ok(memory::push(&mut items, item_of(item)?)?))?;
        return Ok(Value::Array(items));
    }
    let parsed = match json.raw {
        _ if json.is_absent() => parse(kind, ""),
        _ if json.is_string() => parse(kind, &json.text()?),
        "true" | "false" => parse("bool", json.raw),
        whole if kind != "float" && whole.parse::<i64>().is_ok() => parse("int", whole),
        number => parse("float", number),
    };
    parsed.map_err(|cause| json.error(cause))
}

/// An item of a list is a bare value, or an object with its `type` and `value`.
fn item_of(item: Json) -> Result<Value, ReadError> {
    if item.is_object() {
        let fields = item.fields(&["type", "value"])?;
        if !fields.get("value").raw.is_empty() {
            let kind = fields.get("type").string()?.unwrap_or_default();
            return value_of(&kind, fields.get("value"));
        }
    }
    value_of("", item)
}
