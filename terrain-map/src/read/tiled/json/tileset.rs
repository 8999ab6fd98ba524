//! A tileset, in a map or in a file of its own.

use std::{collections::HashMap, rc::Rc};

use super::{Fields, Json, check_kind, class_of, properties::with_kinds};
use crate::{
    memory::OutOfMemory,
    read::{
        ReadError,
        tiled::{
            document::{Properties, Tile, Tileset, TilesetEntry, TilesetSource},
            limits::MAX_TEXT_BYTES,
        },
    },
};

#[rustfmt::skip]
const TILESET_KEYS: &[&str] = &[
    "type", "firstgid", "source", "tilecount", "tilewidth", "tileheight", "objectalignment",
    "tiles", "tileproperties", "tilepropertytypes",
];
#[rustfmt::skip]
const TILE_KEYS: &[&str] = &[
    "id", "type", "class", "properties", "propertytypes", "objectgroup", "imagewidth",
    "imageheight", "width", "height",
];

pub fn tileset(text: &str) -> Result<Tileset, ReadError> {
    let file = Json::open(text)?.fields(TILESET_KEYS)?;
    check_kind(&file, "tileset")?;
    read(&file)
}

/// Reads one of a map's `tilesets`.
pub fn entry(json: Json) -> Result<TilesetEntry, ReadError> {
    let entry = json.fields(TILESET_KEYS)?;
    let first_number = entry.get("firstgid").whole()?;
    Ok(TilesetEntry {
        first_number: first_number.ok_or_else(|| json.error("a tileset has no `firstgid`"))?,
        source: match entry.get("source").string()? {
            Some(path) => TilesetSource::Outside(path),
            None => TilesetSource::Inside(Rc::new(read(&entry)?)),
        },
    })
}

fn read(file: &Fields) -> Result<Tileset, ReadError> {
    let mut tileset = Tileset {
        tiles: HashMap::new(),
        count: file.get("tilecount").measure(),
        tile_size: ["tilewidth", "tileheight"].map(|it| file.get(it).measure()),
        alignment: file.get("objectalignment").string()?,
    };
    let tiles = file.get("tiles");
    if tiles.is_object() {
        // Before Tiled 1.2, the tiles were an object by id, with their properties apart.
        by_id(tiles, |id, json| {
            let tile = tile(&json.fields(TILE_KEYS)?)?;
            tileset.add(id, tile, |cause| json.error(cause))
        })?;
    } else {
        tiles.items(|json| {
            let fields = json.fields(TILE_KEYS)?;
            let id = fields.get("id").whole()?;
            let id = id.ok_or_else(|| json.error(NO_ID))?;
            tileset.add(id, tile(&fields)?, |cause| json.error(cause))
        })?;
    }
    add_old_properties(file, &mut tileset)?;
    Ok(tileset)
}

const NO_ID: &str = "a tile of a tileset has no valid `id`";

fn add_old_properties(file: &Fields, tileset: &mut Tileset) -> Result<(), ReadError> {
    let mut kinds = HashMap::new();
    by_id(file.get("tilepropertytypes"), |id, json| {
        kinds.try_reserve(1).map_err(OutOfMemory::from)?;
        kinds.insert(id, json);
        Ok(())
    })?;
    by_id(file.get("tileproperties"), |id, json| {
        tileset.tiles.try_reserve(1).map_err(OutOfMemory::from)?;
        let tile = tileset.tiles.entry(id).or_default();
        if !tile.properties.is_empty() {
            return Err(json.error(format!("the tile of id {id} has properties twice")));
        }
        tile.properties = properties(json, kinds.get(&id).copied(), &mut tile.is_over_limit)?;
        Ok(())
    })
}

/// Shows `visit` the members of an object whose keys are ids.
fn by_id<'a>(
    object: Json<'a>,
    mut visit: impl FnMut(u32, Json<'a>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    if object.is_absent() {
        return Ok(());
    }
    object.members(|key, value| {
        let id = key.text()?.parse().map_err(|_| key.error(NO_ID))?;
        visit(id, value)
    })
}

fn tile(fields: &Fields) -> Result<Tile, ReadError> {
    let side =
        |[part, whole]: [&str; 2]| fields.get(part).measure().or(fields.get(whole).measure());
    let mut tile = Tile {
        class: class_of(fields)?,
        size: [["width", "imagewidth"], ["height", "imageheight"]].map(side),
        ..Tile::default()
    };
    let kinds = Some(fields.get("propertytypes"));
    tile.properties = properties(fields.get("properties"), kinds, &mut tile.is_over_limit)?;
    let shapes = fields.get("objectgroup");
    if !shapes.is_absent() {
        shapes.fields(&["objects"])?.get("objects").items(|_| {
            tile.has_shapes = true;
            Ok(())
        })?;
    }
    Ok(tile)
}

fn properties(
    values: Json,
    kinds: Option<Json>,
    is_over_limit: &mut bool,
) -> Result<Properties, ReadError> {
    if values.raw.len() > MAX_TEXT_BYTES {
        *is_over_limit = true;
        return Ok(Properties::new());
    }
    with_kinds(values, kinds)
}
