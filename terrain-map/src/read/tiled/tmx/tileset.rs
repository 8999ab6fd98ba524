//! A tileset, in a map or in a file of its own.

use std::{collections::HashMap, rc::Rc};

use super::{Element, Xml, class_of, open, properties};
use crate::read::{
    ReadError,
    tiled::{
        document::{Tile, Tileset, TilesetEntry, TilesetSource},
        limits::MAX_TEXT_BYTES,
    },
};

pub fn tileset(text: &str) -> Result<Tileset, ReadError> {
    let (mut xml, root) = open(text, "tileset")?;
    read(&mut xml, &root)
}

/// Reads a `<tileset>` of a map.
pub fn entry(xml: &mut Xml, element: &Element) -> Result<TilesetEntry, ReadError> {
    Ok(TilesetEntry {
        first_number: element.required_number("firstgid")?,
        source: match element.attribute("source")? {
            Some(path) => TilesetSource::Outside(path.into_owned()),
            None => TilesetSource::Inside(Rc::new(read(xml, element)?)),
        },
    })
}

fn read(xml: &mut Xml, element: &Element) -> Result<Tileset, ReadError> {
    let [count] = element.measures(["tilecount"])?;
    let mut tileset = Tileset {
        tiles: HashMap::new(),
        count,
        tile_size: element.measures(["tilewidth", "tileheight"])?,
        alignment: element.attribute("objectalignment")?.map(String::from),
    };
    xml.each("tile", |xml, element| {
        let id = element.required_number("id")?;
        tileset.add(id, tile(xml, &element)?, |cause| element.error(cause))
    })?;
    Ok(tileset)
}

fn tile(xml: &mut Xml, element: &Element) -> Result<Tile, ReadError> {
    let mut tile = Tile {
        class: class_of(element)?,
        size: element.measures(["width", "height"])?,
        ..Tile::default()
    };
    let mut listed = None;
    xml.content(|xml, child| match child.name() {
        "properties" => xml.keep_only(&child, &mut listed),
        "objectgroup" => xml.each("object", |_, _| {
            tile.has_shapes = true;
            Ok(())
        }),
        "image" => {
            let [width, height] = child.measures(["width", "height"])?;
            tile.size = [tile.size[0].or(width), tile.size[1].or(height)];
            Ok(())
        }
        _ => Ok(()),
    })?;
    match listed {
        Some(fragment) if fragment.len() > MAX_TEXT_BYTES => tile.is_over_limit = true,
        Some(fragment) => tile.properties = properties(fragment)?,
        None => {}
    }
    Ok(tile)
}
