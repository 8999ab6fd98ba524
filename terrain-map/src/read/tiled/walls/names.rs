//! What it means for a layer, an object or a tile to have a name.

use std::borrow::Cow;

use crate::read::WallKind;
use crate::read::tiled::document::properties::{as_number, as_text, folded, is_same_name};
use crate::read::tiled::document::{self, Layer, LayerKind, Object, Property, Tile};

/// What a layer, an object or a tile states itself, without what it inherits.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    kind: WallKind,
    name: &'a str,
    class: &'a str,
    pub properties: &'a [Property],
    /// Whether it is a tile, or shows one.
    has_tile: bool,
    has_shapes: bool,
    /// The layer that it is, and all the layers.
    layer: Option<(&'a Layer<'a>, &'a [Layer<'a>])>,
}

/// One thing by which an owner can be asked for.
pub enum Label<'a> {
    /// A name or a class.
    Name(&'a str, WallKind),
    /// A layer's place among all the layers.
    Path(&'a Layer<'a>, &'a [Layer<'a>]),
    Property {
        name: &'a str,
        value: Cow<'a, str>,
        is_on_tile: bool,
    },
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
            name: &layer.name,
            class: &layer.class,
            properties: &layer.properties,
            has_tile: false,
            has_shapes: false,
            layer: Some((layer, all)),
        }
    }

    pub fn object(object: &'a Object) -> Self {
        Self {
            kind: WallKind::Objects,
            name: &object.name,
            class: &object.class,
            properties: &object.properties,
            has_tile: object.tile_number().is_some(),
            has_shapes: false,
            layer: None,
        }
    }

    pub fn tile(tile: &'a Tile) -> Self {
        Self {
            kind: WallKind::TileClass,
            name: "",
            class: &tile.class,
            properties: &tile.properties,
            has_tile: true,
            has_shapes: !tile.shapes.is_empty(),
            layer: None,
        }
    }

    pub fn name(self) -> Option<Label<'a>> {
        (!self.name.is_empty()).then_some(Label::Name(self.name, self.kind))
    }

    pub fn class(self) -> Option<Label<'a>> {
        (!self.class.is_empty()).then_some(Label::Name(self.class, self.kind))
    }

    /// Each property that has a simple value, by its name.
    pub fn simple_properties(self) -> impl Iterator<Item = (&'a str, Label<'a>)> {
        let simple = (self.properties.iter()).filter(|it| !it.1.is_table() && !it.1.is_array());
        let simple = simple.map(|(name, value)| (&**name, as_text(value)));
        let of_shapes = self.has_shapes.then_some(("collision", "true".into()));
        let is_on_tile = self.has_tile;
        let labelled = move |(name, value)| {
            (
                name,
                Label::Property {
                    name,
                    value,
                    is_on_tile,
                },
            )
        };
        simple.chain(of_shapes).map(labelled)
    }

    pub fn labels(self) -> impl Iterator<Item = Label<'a>> {
        let path = self.layer.map(|(layer, all)| Label::Path(layer, all));
        let names = [self.name(), self.class(), path].into_iter().flatten();
        names.chain(self.simple_properties().map(|it| it.1))
    }
}

impl Label<'_> {
    /// Whether it is the `blocked` of a tile, or of an object that shows one, and is set.
    pub fn blocks_tile(&self) -> bool {
        matches!(self, Self::Property { name, value, is_on_tile: true }
            if is_same_name(name, "blocked") && is_set(value))
    }

    /// Whether it answers to a name.
    pub fn is(&self, wanted: &str) -> bool {
        match self {
            Self::Name(name, _) => is_same_name(name, wanted),
            Self::Path(layer, all) => wanted.contains('/') && is_at(all, layer, wanted),
            Self::Property { name, value, .. } if is_same_name(name, wanted) => is_set(value),
            Self::Property { name, value, .. } => {
                (wanted.split_once('=')).is_some_and(|(key, wanted)| {
                    is_same_name(name, key) && is_same_value(value, wanted)
                })
            }
        }
    }

    /// The places of those of the names that it answers to.
    pub fn matching(&self, names: &[String]) -> Vec<usize> {
        let places = 0..names.len();
        places.filter(|&it| self.is(&names[it])).collect()
    }

    /// The name by which it is asked for, and what that is the name of. A path is never needed.
    pub fn spelled(&self) -> Option<(String, WallKind)> {
        match self {
            Self::Name(name, kind) => Some(((*name).to_owned(), *kind)),
            Self::Path(..) => None,
            Self::Property { name, value, .. } => {
                Some((asking_for(name, value), WallKind::Property))
            }
        }
    }
}

/// Whether a path such as `group/name` leads to a layer, in any letter case.
fn is_at(all: &[Layer], layer: &Layer, path: &str) -> bool {
    let path: String = folded(path).collect();
    document::is_at(all, layer, &path, |path, name| {
        let name: String = folded(name).take(path.len() + 1).collect();
        path.strip_suffix(&name)
    })
}

/// The name by which a property is asked for.
fn asking_for(name: &str, value: &str) -> String {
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
