//! Giving objects what their templates state.

use std::{collections::HashMap, path::Path, rc::Rc};

use super::model::{Layer, Object, Shape};
use super::tilesets::{Tilesets, canonical};
use super::{limits::MAX_FILE_MEBIBYTES, syntax};
use crate::memory;
use crate::read::{NUMBER_BITS, ReadError, Result};

/// Gives the fault of the first template that cannot be read. Its objects stay as they are.
pub fn apply(
    layers: &mut [Layer],
    tilesets: &mut Tilesets,
    folder: &Path,
) -> Result<Option<ReadError>> {
    // A file is read once, however many ways its path is spelled.
    let mut by_spelling = HashMap::new();
    let mut by_file = HashMap::new();
    let mut first_fault = None;
    let mut bytes_used = 0;
    let objects = layers.iter_mut().flat_map(|it| &mut it.objects);
    for object in objects.filter(|it| !it.template.is_empty()) {
        let template = by_spelling
            .entry(object.template.clone())
            .or_insert_with(|| {
                let path = folder.join(&object.template);
                let template = by_file.entry(canonical(&path)).or_insert_with(|| {
                    read(&path, tilesets).map_err(|fault| _ = first_fault.get_or_insert(fault))
                });
                template.clone()
            });
        let Ok((template, bytes)) = template else {
            continue;
        };
        bytes_used += *bytes;
        if bytes_used > MAX_FILE_MEBIBYTES << 20 {
            return Err(ReadError::anywhere(format!(
                "the copies of its templates are over the limit of {MAX_FILE_MEBIBYTES} MiB"
            )));
        }
        memory::check_room(16 * *bytes)?;
        inherit(object, template);
    }
    Ok(first_fault)
}

/// The template's object, and the file's length. Its tile gets the map's number, if there is one.
fn read(path: &Path, tilesets: &mut Tilesets) -> Result<(Rc<Object>, usize)> {
    let (template, bytes) = syntax::template(path)?;
    let mut object = template.object;
    if let Some((gid, number)) = object.gid.zip(object.tile_number()) {
        let tileset = template.tileset.filter(|it| it.first_number <= number);
        let fault = || syntax::in_part("template", path, "its tile is in no tileset");
        let tileset = tileset.ok_or_else(fault)?;
        let folder = path.parent().unwrap_or(path);
        match tilesets.number_of(&folder.join(&tileset.source), number - tileset.first_number) {
            Some(in_map) => object.gid = Some(gid & !NUMBER_BITS | in_map),
            None => object.template_tileset = Some(tilesets.add_of_template(tileset, folder)),
        }
    }
    Ok((Rc::new(object), bytes))
}

/// As in Tiled, a `gid` of 0 states no tile, and a size counts only if both sides are positive.
fn inherit(object: &mut Object, template: &Rc<Object>) {
    if object.shape == Shape::Rectangle {
        object.shape.clone_from(&template.shape);
    }
    if object.gid.is_none_or(|it| it == 0) {
        object.gid = template.gid;
        object.template_tileset = template.template_tileset;
    }
    if !object
        .size
        .iter()
        .all(|side| side.is_some_and(|it| it > 0.0))
    {
        object.size = template.size;
    }
    object.rotation = object.rotation.or(template.rotation);
    object.base = Some(template.clone());
}
