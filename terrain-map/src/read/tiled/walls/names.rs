//! What it means for a layer, an object or a tile to have a name.

use std::borrow::Cow;

use toml::Value;

use crate::read::tiled::{
    document::{Layer, Object, Tile},
    layers::{self, Placed},
    properties::{as_number, as_text, folded, is_same_name},
};

/// What a layer, an object or a tile is known by.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    /// Its name and its class, which may be empty.
    names: [&'a str; 2],
    properties: &'a [(String, Value)],
    has_shapes: bool,
}

impl<'a> Owner<'a> {
    pub fn layer(layer: &'a Layer, properties: &'a [(String, Value)]) -> Self {
        Self {
            names: [&layer.name, &layer.class],
            properties,
            has_shapes: false,
        }
    }

    pub fn object(object: &'a Object) -> Self {
        Self {
            names: [&object.name, &object.class],
            properties: &object.properties,
            has_shapes: false,
        }
    }

    pub fn tile(tile: &'a Tile) -> Self {
        Self {
            names: ["", &tile.class],
            properties: &tile.properties,
            has_shapes: tile.has_shapes,
        }
    }

    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.names.into_iter().filter(|it| !it.is_empty())
    }

    /// Each property that has a simple value, with that value's text.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        let simple = self.properties.iter();
        let simple = simple.filter(|(_, value)| !value.is_table() && !value.is_array());
        let of_shapes = self.has_shapes.then_some(("collision", "true".into()));
        simple
            .map(|(name, value)| (&**name, as_text(value)))
            .chain(of_shapes)
    }

    pub fn has(self, wanted: &str) -> bool {
        let is_wanted = |(name, value): (&str, Cow<str>)| match wanted.split_once('=') {
            _ if is_same_name(name, wanted) => is_set(&value),
            Some((key, wanted)) => is_same_name(name, key) && is_same_value(&value, wanted),
            None => false,
        };
        self.names().any(|it| is_same_name(it, wanted)) || self.properties().any(is_wanted)
    }
}

/// Whether a value is `true`, or a number other than 0.
pub fn is_set(value: &str) -> bool {
    as_number(value).is_some_and(|it| it != 0.0)
}

fn is_same_value(found: &str, wanted: &str) -> bool {
    match (as_number(found), as_number(wanted)) {
        (Some(found), Some(wanted)) => found == wanted,
        _ => is_same_name(found, wanted),
    }
}

/// Whether a path such as `group/name` leads to a layer, in any letter case.
pub fn is_at(list: &[Placed], layer: &Placed, path: &str) -> bool {
    if !path.contains('/') {
        return false;
    }
    let path: String = folded(path).collect();
    layers::is_at(list, layer, &path, |path, name| {
        let name: String = folded(name).take(path.len() + 1).collect();
        path.strip_suffix(&name)
    })
}
