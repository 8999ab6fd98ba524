//! A map and its layers.

use super::{Fields, Json, check_kind, tileset};
use crate::{
    memory,
    read::{
        ReadError,
        error::quoted,
        tiled::{
            document::{Chunk, Compression, Content, Layer, Map, Payload, Size},
            syntax::Unread,
        },
    },
};

#[rustfmt::skip]
const MAP_KEYS: &[&str] = &[
    "type", "orientation", "width", "height", "infinite", "tilewidth", "tileheight", "skewx",
    "skewy", "layers", "tilesets",
];
#[rustfmt::skip]
const LAYER_KEYS: &[&str] = &[
    "type", "name", "class", "visible", "offsetx", "offsety", "properties", "x", "y", "width",
    "height", "compression", "data", "chunks", "layers", "objects",
];
const CHUNK_KEYS: &[&str] = &["x", "y", "width", "height", "data"];

pub fn map(text: &str) -> Result<Map<'_>, ReadError> {
    let file = Json::open(text)?.fields(MAP_KEYS)?;
    check_kind(&file, "map")?;
    let missing = |key| ReadError::at(1, format!("this is not a Tiled map: it has no `{key}`"));
    let width = file.get("width").whole()?;
    let height = file.get("height").whole()?;
    if file.get("layers").is_absent() {
        return Err(missing("layers"));
    }
    let size = match (file.get("infinite").flag()?, width, height) {
        (Some(true), ..) => None,
        (_, None, _) => return Err(missing("width")),
        (_, _, None) => return Err(missing("height")),
        _ => width.zip(height),
    };
    let mut tilesets = Vec::new();
    let listed = file.get("tilesets");
    listed.items(|it| Ok(memory::push(&mut tilesets, tileset::entry(it)?)?))?;
    Ok(Map {
        text,
        orientation: file.get("orientation").string()?,
        size,
        tile_size: ["tilewidth", "tileheight"].map(|it| file.get(it).measure().unwrap_or(0.0)),
        skew: ["skewx", "skewy"].map(|it| file.get(it).measure().unwrap_or(0.0)),
        layers: layers(file.get("layers"), size)?,
        tilesets,
    })
}

fn layers(list: Json<'_>, map_size: Option<Size>) -> Result<Vec<Layer<'_>>, ReadError> {
    let mut found = Vec::new();
    list.items(|item| match layer(item, map_size)? {
        Some(layer) => Ok(memory::push(&mut found, layer)?),
        None => Ok(()),
    })?;
    Ok(found)
}

/// `None` for a layer that has neither tiles nor objects, such as an image layer.
fn layer(json: Json<'_>, map_size: Option<Size>) -> Result<Option<Layer<'_>>, ReadError> {
    let layer = json.fields(LAYER_KEYS)?;
    let name = layer.get("name").string()?.unwrap_or_default();
    let refuse = |cause: &str| json.error(format!("layer {} {cause}", quoted(&name)));
    let kind = layer.get("type").string()?;
    let kind = kind.ok_or_else(|| refuse("has no `type`"))?;
    for (key, owner) in [
        ("data", "tilelayer"),
        ("chunks", "tilelayer"),
        ("layers", "group"),
        ("objects", "objectgroup"),
    ] {
        if kind != owner && !is_empty(layer.get(key)) {
            let kind = quoted(&kind);
            let cause = format!("has `{key}`, but its `type` is {kind} and not `{owner}`");
            return Err(refuse(&cause));
        }
    }
    let content = match &*kind {
        "tilelayer" => Content::Tiles(chunks(&layer, map_size)?),
        "group" => Content::Group(layers(layer.get("layers"), map_size)?),
        "objectgroup" => Content::Objects(Unread::Json(layer.get("objects"))),
        _ => return Ok(None),
    };
    Ok(Some(Layer {
        name,
        class: layer.get("class").string()?.unwrap_or_default(),
        is_visible: layer.get("visible").flag()?.unwrap_or(true),
        offset: ["offsetx", "offsety"].map(|it| layer.get(it).measure().unwrap_or(0.0)),
        properties: Some(Unread::Json(layer.get("properties"))),
        content,
    }))
}

fn is_empty(json: Json) -> bool {
    let is_empty_array = || json.raw[1..].trim_ascii_start() == "]";
    json.is_absent() || json.raw == "\"\"" || json.is_array() && is_empty_array()
}

fn chunks<'a>(layer: &Fields<'a>, map_size: Option<Size>) -> Result<Vec<Chunk<'a>>, ReadError> {
    let compression = layer.get("compression");
    let mut chunks = Vec::new();
    layer.get("chunks").items(|item| {
        let chunk = chunk(&item.fields(CHUNK_KEYS)?, compression, map_size)?;
        Ok(memory::push(&mut chunks, chunk)?)
    })?;
    if chunks.is_empty() && !is_empty(layer.get("data")) {
        chunks.push(chunk(layer, compression, map_size)?);
    }
    Ok(chunks)
}

/// Reads a chunk, or a layer that is one.
fn chunk<'a>(
    chunk: &Fields<'a>,
    compression: Json,
    map_size: Option<Size>,
) -> Result<Chunk<'a>, ReadError> {
    let data = chunk.get("data");
    let payload = if data.is_array() {
        Payload::List(data.raw[1..data.raw.len() - 1].into())
    } else if data.is_absent() {
        return Err(data.error("a chunk has no `data`"));
    } else {
        let named = Compression::named(compression.string()?.as_deref());
        Payload::Base64(data.text()?, named.map_err(|it| compression.error(it))?)
    };
    let (width, height) = map_size.unwrap_or_default();
    Ok(Chunk {
        origin: (
            chunk.get("x").whole()?.unwrap_or(0),
            chunk.get("y").whole()?.unwrap_or(0),
        ),
        size: (
            chunk.get("width").whole()?.unwrap_or(width),
            chunk.get("height").whole()?.unwrap_or(height),
        ),
        payload,
        offset: data.offset(),
    })
}
