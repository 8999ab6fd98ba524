//! From a parsed map to a grid.

use std::{mem, path::Path};

use super::{
    TiledReader,
    canvas::{Canvas, Mark},
    describe::Describer,
    document::Map,
    layers,
    source::Source,
    tilesets::Tilesets,
    walls,
};
use crate::{
    Grid,
    read::{ReadError, numbering::Numbering},
};

/// Gives the grid, and the warnings.
pub fn build(
    mut map: Map,
    folder: &Path,
    reader: &TiledReader,
) -> Result<(Grid, Vec<String>), ReadError> {
    map.check_orientation()?;
    let tilesets = Tilesets::new(mem::take(&mut map.tilesets), folder);
    let layers = layers::place(&map.layers, reader.layer.as_deref())?;
    let has_ground = layers.iter().any(|it| it.is_shown && it.has_tiles())
        || reader.legend.is_some_and(|it| it.numbers.empty.is_some());
    if map.size.is_some() && !has_ground {
        let message = format!("no tile layer is visible; {}", layers::list(&layers));
        return Err(ReadError::anywhere(message));
    }
    let mut canvas = Canvas::paint(&map, &layers)?;
    let mut source = Source {
        map: &map,
        layers: &layers,
        legend: reader.legend,
        tilesets,
        warnings: Vec::new(),
    };
    if reader.walls.is_empty() {
        source.warn_of_offsets(layers.iter().filter(|it| it.is_shown));
    } else {
        walls::close(&mut source, &mut canvas, &reader.walls)?;
    }
    match (&reader.cost_property, reader.legend) {
        (Some(name), None) => walls::check_cost_property(name, &mut source)?,
        (Some(_), Some(_)) => {
            source.warn("the legend gives the costs, so the cost property is not read".to_owned());
        }
        (None, _) => {}
    }
    let grid = give_terrains(canvas, &mut source, reader)?;
    if reader.walls.is_empty() && reader.listener.is_some() {
        walls::advise(&mut source, &grid);
    }
    Ok((grid, source.warnings))
}

/// Replaces each mark by the id of its terrain.
fn give_terrains(
    mut canvas: Canvas,
    source: &mut Source,
    reader: &TiledReader,
) -> Result<Grid, ReadError> {
    let Canvas { origin, size, .. } = canvas;
    let mut numbering = Numbering::new(reader.legend);
    let mut describer = Describer::new(reader.cost_property.as_deref());
    let mut wall_ids = vec![None; reader.walls.len()];
    let mut strays = Vec::new();
    for (offset, tile) in canvas.tiles.iter_mut().enumerate() {
        let (number, is_wall) = match Mark::of(*tile) {
            None => continue,
            Some(Mark::Tile(number)) => (number, false),
            Some(Mark::WallTile(number)) => (number, true),
            Some(Mark::Wall(name)) => {
                if wall_ids[name].is_none() {
                    let id = numbering.id_of_wall(&reader.walls[name], ReadError::anywhere)?;
                    wall_ids[name] = Some(id);
                }
                *tile = wall_ids[name];
                continue;
            }
        };
        let place = || place(offset, size.0, origin);
        let describe = || {
            let found = source.tilesets.find(number)?;
            let is_stray = match &found {
                Some(found) => found.tileset.lacks(found.id),
                None => !source.tilesets.is_empty(),
            };
            strays.extend(is_stray.then_some((number, offset)));
            let mut description = describer.describe(number, found.as_ref())?;
            description.details.blocked |= is_wall;
            Ok(description)
        };
        *tile = Some(numbering.id_of(number, describe, place, ReadError::anywhere)?);
    }
    if let [(number, offset), others @ ..] = &strays[..] {
        let place = place(*offset, size.0, origin);
        let others = match others.len() {
            0 => String::new(),
            count => format!(", as do {count} more numbers"),
        };
        source.warn(format!(
            "tile {number} at {place} lies past the end of its tileset, or before the first{others}"
        ));
    }
    let mut grid = numbering.into_grid(size, canvas.tiles);
    grid.origin = origin;
    Ok(grid)
}

/// A tile's position in the grid, and in the editor if that differs.
fn place(offset: usize, width: u32, origin: (i32, i32)) -> String {
    let x = offset as i32 % width as i32;
    let y = offset as i32 / width as i32;
    match origin {
        (0, 0) => format!("({x},{y})"),
        (left, top) => format!("({x},{y}), which is ({},{}) in Tiled,", left + x, top + y),
    }
}
