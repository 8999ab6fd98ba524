//! What a layer takes from the groups around it, and finding layers by name.

use super::model::{Layer, LayerKind, X, Y};
use super::projection::Projection;
use crate::read::{ReadError, Result, error::quoted};

/// Works out where each layer lies, and whether it is seen and shown.
pub fn place(
    layers: &mut [Layer],
    projection: Option<&Projection>,
    picked: Option<&str>,
) -> Result<()> {
    let picked = picked.map(|name| find(layers, name)).transpose()?;
    for index in 0..layers.len() {
        let (earlier, rest) = layers.split_at_mut(index);
        let layer = &mut rest[0];
        let group = layer.group.map(|it| &earlier[it]);
        layer.is_seen = layer.is_visible && group.is_none_or(|it| it.is_seen);
        let is_inside = layer.is_visible && group.is_some_and(|it| it.is_shown);
        layer.is_shown = picked.map_or(layer.is_seen, |it| it == index || is_inside);
        if let Some(group) = group {
            layer.offset = [X, Y].map(|axis| group.offset[axis] + layer.offset[axis]);
        }
        if !layer.chunks.is_empty() && layer.offset != [0.0; 2] {
            layer.shift = shift_of(layer, projection)?;
        }
    }
    Ok(())
}

/// A tile moves to the position whose centre it is drawn over, its top and left edges included.
fn shift_of(layer: &Layer, projection: Option<&Projection>) -> Result<[i32; 2]> {
    let cause = match projection.map(|it| it.offset_in_tiles(layer.offset)) {
        Some(tiles) if tiles.iter().all(|it| it.is_finite()) => {
            return Ok(tiles.map(|it| (it - 0.5).ceil() as i32));
        }
        Some(_) => "has an offset that is not a finite number",
        None => "is offset, so the map needs a `tilewidth` and a `tileheight`",
    };
    let name = quoted(&layer.name);
    Err(ReadError::anywhere(format!("layer {name} {cause}")))
}

/// Whether `path` is a layer's name, after those of any number of the groups around it.
/// `before` takes a name off the end of a path, if it stands there.
pub fn is_at<'p>(
    list: &[Layer],
    layer: &Layer,
    path: &'p str,
    before: impl Fn(&'p str, &str) -> Option<&'p str>,
) -> bool {
    match (before(path, &layer.name), layer.group) {
        (Some(""), _) => true,
        (Some(rest), Some(group)) => {
            (rest.strip_suffix('/')).is_some_and(|path| is_at(list, &list[group], path, before))
        }
        _ => false,
    }
}

/// The place of the one tile layer or group that has this name, or this path of names.
fn find(layers: &[Layer], path: &str) -> Result<usize> {
    let named = |kind| -> Vec<usize> {
        let is_named = |it: &Layer| is_at(layers, it, path, |path, name| path.strip_suffix(name));
        (0..layers.len())
            .filter(|&it| layers[it].kind == kind && is_named(&layers[it]))
            .collect()
    };
    // A group is often named after its main layer, which is then the one meant.
    let mut found = named(LayerKind::Tiles);
    if found.is_empty() {
        found = named(LayerKind::Group);
    }
    let name = quoted(path);
    Err(ReadError::anywhere(match found.len() {
        1 => return Ok(found[0]),
        0 => format!(
            "no tile layer is named {name}; {}",
            list_tile_layers(layers)
        ),
        count => format!(
            "{count} layers are named {name}; give a path such as `group/name`, or rename one"
        ),
    }))
}

/// The names of the tile layers, for a message.
pub fn list_tile_layers(layers: &[Layer]) -> String {
    const COLUMNS: usize = 80;
    let mut names = String::new();
    for layer in layers.iter().filter(|it| it.kind == LayerKind::Tiles) {
        if names.len() > COLUMNS {
            return format!("the map has {names} and more");
        }
        names += if names.is_empty() { "" } else { ", " };
        names += &quoted(&layer.name);
    }
    format!(
        "the map has {}",
        if names.is_empty() { "none" } else { &names }
    )
}
