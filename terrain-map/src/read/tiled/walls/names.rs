//! What it means for a layer, an object or a tile to have a name.

use std::borrow::Cow;

use crate::read::WallKind;
use crate::read::tiled::document::properties::{self, as_number, as_text, folded, is_same_name};
use crate::read::tiled::document::{self, Layer, LayerKind, Object, Property, Tile};

/// What a layer, an object or a tile is known by.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    pub kind: WallKind,
    /// Its name and its class, which may be empty.
    names: [&'a str; 2],
    own: &'a [Property],
    /// The tile that it is, or that it shows.
    tile: Option<&'a Tile>,
    /// The layer that it is, and all the layers.
    layer: Option<(&'a Layer<'a>, &'a [Layer<'a>])>,
}

impl<'a> Owner<'a> {
    pub fn layer(layer: &'a Layer, all: &'a [Layer]) -> Self {
        let kind = match layer.kind {
            LayerKind::Objects => WallKind::ObjectLayer,
            _ if !layer.is_seen && !layer.is_shown => WallKind::HiddenLayer,
            LayerKind::Tiles => WallKind::TileLayer,
            LayerKind::Group => WallKind::Group,
        };
        Self {
            kind,
            names: [&layer.name, &layer.class],
            own: &layer.properties,
            tile: None,
            layer: Some((layer, all)),
        }
    }

    /// An object has the class and the properties of its tile, where it has none of its own.
    pub fn object(object: &'a Object, tile: Option<&'a Tile>) -> Self {
        let inherited = tile.filter(|_| object.class.is_empty());
        Self {
            kind: WallKind::Objects,
            names: [
                &object.name,
                inherited.map_or(&object.class, |it| &it.class),
            ],
            own: &object.properties,
            tile,
            layer: None,
        }
    }

    pub fn tile(tile: &'a Tile) -> Self {
        Self {
            kind: WallKind::TileClass,
            names: ["", &tile.class],
            own: &[],
            tile: Some(tile),
            layer: None,
        }
    }

    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.names.into_iter().filter(|it| !it.is_empty())
    }

    /// Each property that has a simple value, with that value's text.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        let simple = |list: &'a [Property]| {
            let simple = list
                .iter()
                .filter(|it| !it.1.is_table() && !it.1.is_array());
            simple.map(|(name, value)| (&**name, as_text(value)))
        };
        let inherited = self.tile.into_iter().flat_map(move |tile| {
            let of_shapes = (!tile.shapes.is_empty()).then_some(("collision", "true".into()));
            simple(&tile.properties).chain(of_shapes)
        });
        let is_kept = move |it: &(&str, _)| properties::find(self.own, it.0).is_none();
        simple(self.own).chain(inherited.filter(is_kept))
    }

    /// Whether it is a tile, or shows one, that is `blocked`.
    pub fn is_blocked_tile(self) -> bool {
        let is_blocked =
            |(name, value): (_, Cow<str>)| is_same_name(name, "blocked") && is_set(&value);
        self.tile.is_some() && self.properties().any(is_blocked)
    }

    pub fn has(self, wanted: &str) -> bool {
        let is_wanted = |(name, value): (&str, Cow<str>)| match wanted.split_once('=') {
            _ if is_same_name(name, wanted) => is_set(&value),
            Some((key, wanted)) => is_same_name(name, key) && is_same_value(&value, wanted),
            None => false,
        };
        self.names().any(|it| is_same_name(it, wanted))
            || self.properties().any(is_wanted)
            || self.is_at(wanted)
    }

    /// The places of those of the names that it has.
    pub fn matching(self, names: &[String]) -> Vec<usize> {
        let places = 0..names.len();
        places.filter(|&it| self.has(&names[it])).collect()
    }

    /// Whether a path such as `group/name` leads to it, in any letter case.
    fn is_at(self, path: &str) -> bool {
        let Some((layer, all)) = self.layer.filter(|_| path.contains('/')) else {
            return false;
        };
        let path: String = folded(path).collect();
        document::is_at(all, layer, &path, |path, name| {
            let name: String = folded(name).take(path.len() + 1).collect();
            path.strip_suffix(&name)
        })
    }
}

/// Whether a name is one that games give their walls.
pub fn suggests_walls(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let stems = ["collision", "collid", "wall", "block", "solid", "obstacle"];
    stems.iter().any(|stem| name.contains(stem))
}

/// The name by which a property is asked for.
pub fn asking_for(name: &str, value: &str) -> String {
    if is_set(value) {
        return name.to_owned();
    }
    format!("{name}={value}")
}

/// Whether a value is `true`, or a number other than 0.
fn is_set(value: &str) -> bool {
    as_number(value).is_some_and(|it| it != 0.0)
}

fn is_same_value(found: &str, wanted: &str) -> bool {
    match (as_number(found), as_number(wanted)) {
        (Some(found), Some(wanted)) => found == wanted,
        _ => is_same_name(found, wanted),
    }
}
