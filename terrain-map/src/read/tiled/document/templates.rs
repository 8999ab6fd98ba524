//! Giving objects what their templates state.

use std::{collections::HashMap, path::Path};

use super::model::{Layer, Object, Shape, X, Y};
use super::{limits::MAX_FILE_MEBIBYTES, syntax, tilesets::Tilesets};
use crate::memory;
use crate::read::{NUMBER_BITS, ReadError, Result};

/// Gives the fault of the first template that cannot be read. Its objects stay as they are.
pub fn detach(
    layers: &mut [Layer],
    tilesets: &Tilesets,
    folder: &Path,
) -> Result<Option<ReadError>> {
    let mut known = HashMap::new();
    let mut first_fault = None;
    let mut bytes_copied = 0;
    let objects = layers.iter_mut().flat_map(|it| &mut it.objects);
    for object in objects.filter(|it| !it.template.is_empty()) {
        let template = known.entry(object.template.clone()).or_insert_with(|| {
            let read = read(&folder.join(&object.template), tilesets);
            read.map_err(|fault| _ = first_fault.get_or_insert(fault))
        });
        let Ok((template, bytes)) = template else {
            continue;
        };
        bytes_copied += *bytes;
        if bytes_copied > MAX_FILE_MEBIBYTES << 20 {
            return Err(ReadError::anywhere(format!(
                "the copies of its templates are over the limit of {MAX_FILE_MEBIBYTES} MiB"
            )));
        }
        memory::check_room(16 * *bytes)?;
        inherit(object, template);
    }
    Ok(first_fault)
}

/// The template's object, with its tile numbered as the map numbers it, and the file's length.
fn read(path: &Path, tilesets: &Tilesets) -> Result<(Object, usize)> {
    let (template, bytes) = syntax::template(path)?;
    let mut object = template.object;
    if let Some((gid, number)) = object.gid.zip(object.tile_number()) {
        let in_map = template.tileset.and_then(|tileset| {
            let first = tilesets.first_number_of(&path.parent()?.join(tileset.source))?;
            first.checked_add(number.checked_sub(tileset.first_number)?)
        });
        let fault = || syntax::in_part("template", path, "its tile is in no tileset of the map");
        object.gid = Some(gid & !NUMBER_BITS | in_map.ok_or_else(fault)?);
    }
    Ok((object, bytes))
}

fn inherit(object: &mut Object, template: &Object) {
    if object.name.is_empty() {
        object.name.clone_from(&template.name);
    }
    if object.class.is_empty() {
        object.class.clone_from(&template.class);
    }
    if object.shape == Shape::Rectangle {
        object.shape.clone_from(&template.shape);
    }
    object.gid = object.gid.or(template.gid);
    object.rotation = object.rotation.or(template.rotation);
    object.size = [X, Y].map(|axis| object.size[axis].or(template.size[axis]));
    // The sort is stable, so of two with one name the object's own is kept.
    object.properties.extend_from_slice(&template.properties);
    object.properties.sort_by(|a, b| a.0.cmp(&b.0));
    object.properties.dedup_by(|a, b| a.0 == b.0);
}
