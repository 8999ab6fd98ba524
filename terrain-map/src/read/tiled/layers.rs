//! A map's layers as one list, and finding them by name.

use std::{ops::Deref, ptr};

use super::document::{Content, Layer, Point};
use crate::{
    memory::{self, OutOfMemory},
    read::{ReadError, error::quoted},
};

/// A layer or a group, with what it takes from the groups around it.
pub struct Placed<'a> {
    layer: &'a Layer<'a>,
    /// Its own place in the list, and that of its group.
    pub index: usize,
    pub group: Option<usize>,
    /// In pixels on the screen, from the map.
    pub total_offset: Point,
    /// Whether it is visible, and all the groups around it are.
    pub is_seen: bool,
    /// Whether its tiles make the grid: it is seen, or else it is in what was picked.
    pub is_shown: bool,
}

impl<'a> Deref for Placed<'a> {
    type Target = Layer<'a>;

    fn deref(&self) -> &Self::Target {
        self.layer
    }
}

impl Placed<'_> {
    /// Whether a tile on it closes its position by having a name.
    pub fn has_its_tiles_judged(&self) -> bool {
        self.is_seen || self.is_shown
    }
}

/// Every layer and group from the bottom up, each before those inside it.
pub fn place<'a>(
    layers: &'a [Layer<'a>],
    picked: Option<&str>,
) -> Result<Vec<Placed<'a>>, ReadError> {
    let mut list = Vec::new();
    add(layers, None, &mut list)?;
    if let Some(name) = picked {
        let picked = find(&list, name)?;
        for index in 0..list.len() {
            let it = &list[index];
            let is_inside = it.is_visible && it.group.is_some_and(|group| list[group].is_shown);
            list[index].is_shown = ptr::eq(it.layer, picked) || is_inside;
        }
    }
    Ok(list)
}

fn add<'a>(
    layers: &'a [Layer<'a>],
    group: Option<usize>,
    list: &mut Vec<Placed<'a>>,
) -> Result<(), OutOfMemory> {
    let [x, y] = group.map_or([0.0; 2], |it| list[it].total_offset);
    for layer in layers {
        let index = list.len();
        let is_seen = layer.is_visible && group.is_none_or(|it| list[it].is_seen);
        let placed = Placed {
            layer,
            index,
            group,
            total_offset: [x + layer.offset[0], y + layer.offset[1]],
            is_seen,
            is_shown: is_seen,
        };
        memory::push(list, placed)?;
        if let Content::Group(inner) = &layer.content {
            add(inner, Some(index), list)?;
        }
    }
    Ok(())
}

/// Whether `path` is a layer's name, after those of any number of the groups around it.
/// `before` takes a name off the end of a path, if it stands there.
pub fn is_at<'p>(
    list: &[Placed],
    layer: &Placed,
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

/// The one tile layer or group that has this name, or that this path of names leads to.
fn find<'a>(layers: &[Placed<'a>], path: &str) -> Result<&'a Layer<'a>, ReadError> {
    let named = || {
        let is_named = |it: &&Placed| is_at(layers, it, path, |path, name| path.strip_suffix(name));
        layers.iter().filter(is_named).map(|it| it.layer)
    };
    // A group is often named after its main layer, which is then the one meant.
    let has_tiles = named().any(Layer::has_tiles);
    let mut found = named().filter(|it| match it.content {
        Content::Tiles(_) => true,
        Content::Group(_) => !has_tiles,
        Content::Objects(_) => false,
    });
    let name = quoted(path);
    Err(ReadError::anywhere(match (found.next(), found.count()) {
        (Some(layer), 0) => return Ok(layer),
        (None, _) => format!("no tile layer is named {name}; {}", list(layers)),
        (_, more) => format!(
            "{} layers are named {name}; give a path such as `group/name`, or rename one",
            more + 1
        ),
    }))
}

/// The names of the tile layers, for a message.
pub fn list(layers: &[Placed]) -> String {
    const COLUMNS: usize = 80;
    let mut names = String::new();
    for layer in layers.iter().filter(|it| it.has_tiles()) {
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
