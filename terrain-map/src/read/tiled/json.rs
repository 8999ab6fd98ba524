//! Tiled's JSON, for maps and tilesets.

use std::{borrow::Cow, collections::BTreeMap};

use serde::Deserialize;
use serde_json::{Value as Json, value::RawValue};
use toml::Value;

use super::{
    MAX_DEPTH,
    document::{
        Chunk, Compression, Content, Layer, Map, Payload, Tile, Tileset, TilesetEntry,
        TilesetSource,
    },
    properties,
};
use crate::{memory, printable::abridged, read::ReadError, read::error::quoted};

/// A generous share of what parsing takes for each `{` and `:`, since it cannot fail gracefully.
const BYTES_PER_MARK: usize = 384;

#[derive(Deserialize)]
#[serde(expecting = "a Tiled map")]
struct MapFile<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    orientation: Option<String>,
    width: Option<u32>,
    height: Option<u32>,
    #[serde(default)]
    infinite: bool,
    #[serde(borrow)]
    layers: Option<Vec<LayerFile<'a>>>,
    #[serde(default)]
    tilesets: Vec<TilesetFile>,
}

/// A layer, or a chunk, which has a few of the same keys.
#[derive(Deserialize)]
#[serde(expecting = "a layer")]
struct LayerFile<'a> {
    #[serde(default, rename = "type")]
    kind: String,
    #[serde(default)]
    name: String,
    visible: Option<bool>,
    /// Object layers may have fractions here.
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
    width: Option<u32>,
    height: Option<u32>,
    compression: Option<String>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(default)]
    chunks: Vec<Self>,
    #[serde(default)]
    layers: Vec<Self>,
}

#[derive(Deserialize)]
#[serde(expecting = "a tileset")]
struct TilesetFile {
    #[serde(rename = "type")]
    kind: Option<String>,
    firstgid: Option<u32>,
    source: Option<String>,
    /// A list, or before Tiled 1.2 an object by id, with the properties apart.
    #[serde(default)]
    tiles: Json,
    #[serde(default)]
    tileproperties: BTreeMap<u32, Json>,
    #[serde(default)]
    tilepropertytypes: BTreeMap<u32, Json>,
}

pub fn map(text: &str) -> Result<Map<'_>, ReadError> {
    let file: MapFile = parse(text)?;
    check_kind(file.kind.as_deref(), "map")?;
    let missing = |key| ReadError::at(1, format!("this is not a Tiled map: it has no `{key}`"));
    let layers = file.layers.ok_or_else(|| missing("layers"))?;
    let size = match (file.infinite, file.width, file.height) {
        (true, ..) => None,
        (_, None, _) => return Err(missing("width")),
        (_, _, None) => return Err(missing("height")),
        (_, width, height) => width.zip(height),
    };
    let tilesets = file.tilesets.into_iter().map(tileset_entry);
    Ok(Map {
        orientation: file.orientation,
        size,
        layers: Source { text, size }.layers(layers)?,
        tilesets: tilesets.collect::<Result<_, _>>()?,
    })
}

pub fn tileset(text: &str) -> Result<Tileset, ReadError> {
    let file: TilesetFile = parse(text)?;
    check_kind(file.kind.as_deref(), "tileset")?;
    tiles(file).map_err(ReadError::anywhere)
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ReadError> {
    let marks = memchr::memchr2_iter(b'{', b':', text.as_bytes()).count();
    memory::check_room(marks.saturating_mul(BYTES_PER_MARK))?;
    serde_json::from_str(text).map_err(|error| ReadError::at(error.line().max(1), cause(&error)))
}

fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    match message
        .rsplit_once(" at line ")
        .map_or(&*message, |it| it.0)
    {
        "recursion limit exceeded" => {
            format!("arrays and objects are nested deeper than the limit of {MAX_DEPTH}")
        }
        other => format!("the JSON is not as Tiled writes it: {}", abridged(other)),
    }
}

fn check_kind(found: Option<&str>, expected: &str) -> Result<(), ReadError> {
    found.filter(|&it| it != expected).map_or(Ok(()), |found| {
        let message = format!("this is a {}, not a Tiled {expected}", quoted(found));
        Err(ReadError::at(1, message))
    })
}

struct Source<'a> {
    text: &'a str,
    size: Option<(u32, u32)>,
}

impl<'a> Source<'a> {
    fn layers(&self, files: Vec<LayerFile<'a>>) -> Result<Vec<Layer<'a>>, ReadError> {
        let mut layers = Vec::new();
        for file in files {
            let content = match &*file.kind {
                "group" => Content::Group(self.layers(file.layers)?),
                // An empty layer of an infinite map has neither chunks nor data.
                "tilelayer"
                    if !file.chunks.is_empty() || self.size.is_none() && file.data.is_none() =>
                {
                    let chunks = file.chunks.iter().map(|it| self.chunk(it, &file));
                    Content::Tiles(chunks.collect::<Result<_, _>>()?)
                }
                "tilelayer" => Content::Tiles(vec![self.chunk(&file, &file)?]),
                _ => continue,
            };
            layers.push(Layer {
                name: file.name,
                is_visible: file.visible.unwrap_or(true),
                content,
            });
        }
        Ok(layers)
    }

    fn chunk(&self, file: &LayerFile<'a>, layer: &LayerFile) -> Result<Chunk<'a>, ReadError> {
        let no_data =
            || ReadError::anywhere(format!("layer {} has no `data`", quoted(&layer.name)));
        let data = file.data.ok_or_else(no_data)?.get();
        let offset = data.as_ptr().addr() - self.text.as_ptr().addr();
        let refuse = |message: String| ReadError::at_offset(self.text, offset, message);
        let payload = if let Some(list) = data.strip_prefix('[').and_then(|it| it.strip_suffix(']'))
        {
            Payload::List(list.into())
        } else {
            #[derive(Deserialize)]
            struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

            // Tiled escapes every slash, so the text is copied, by way of a buffer that doubles.
            memory::check_room(3 * data.len())?;
            let Text(text) = serde_json::from_str(data).map_err(|it| refuse(cause(&it)))?;
            let compression = Compression::named(layer.compression.as_deref());
            Payload::Base64(text, compression.map_err(refuse)?)
        };
        let (width, height) = self.size.unwrap_or_default();
        Ok(Chunk {
            origin: (file.x as i32, file.y as i32),
            size: (file.width.unwrap_or(width), file.height.unwrap_or(height)),
            payload,
            offset,
        })
    }
}

fn tileset_entry(mut file: TilesetFile) -> Result<TilesetEntry, ReadError> {
    let missing = || ReadError::anywhere("a tileset has no `firstgid`");
    Ok(TilesetEntry {
        first_number: file.firstgid.ok_or_else(missing)?,
        source: match file.source.take() {
            Some(path) => TilesetSource::Outside(path),
            None => TilesetSource::Inside(tiles(file).map_err(ReadError::anywhere)?),
        },
    })
}

fn tiles(file: TilesetFile) -> Result<Tileset, String> {
    let listed = file.tiles.as_array().into_iter().flatten();
    let listed = listed.map(|tile| (tile["id"].as_u64().and_then(|id| id.try_into().ok()), tile));
    let keyed = file.tiles.as_object().into_iter().flatten();
    let mut tiles = Tileset::new();
    for (id, tile) in listed.chain(keyed.map(|(id, tile)| (id.parse().ok(), tile))) {
        let classes = [&tile["class"], &tile["type"]].map(Json::as_str);
        let class = classes.into_iter().flatten().find(|it| !it.is_empty());
        let tile = Tile {
            class: class.unwrap_or_default().to_owned(),
            properties: members(&tile["properties"], &tile["propertytypes"])?,
        };
        tiles.insert(id.ok_or("a tile of a tileset has no valid `id`")?, tile);
    }
    for (id, values) in &file.tileproperties {
        let kinds = file.tilepropertytypes.get(id).unwrap_or(&Json::Null);
        tiles.entry(*id).or_default().properties = members(values, kinds)?;
    }
    Ok(tiles)
}

/// Properties as a list with their types, or as an object with its types in `kinds`.
fn members(values: &Json, kinds: &Json) -> Result<Vec<(String, Value)>, String> {
    let listed = values.as_array().into_iter().flatten();
    let listed = listed.map(|it| (it["name"].as_str().unwrap_or(""), &it["type"], &it["value"]));
    let keyed = values.as_object().into_iter().flatten();
    let keyed = keyed.map(|(name, value)| (&**name, &kinds[name], value));
    let member = |(name, kind, value): (&str, _, _)| Ok((name.to_owned(), value_of(kind, value)?));
    listed.chain(keyed).map(member).collect()
}

/// The members of a class do not state their types, and so keep those that JSON gives them.
fn value_of(kind: &Json, value: &Json) -> Result<Value, String> {
    let kind = kind.as_str().unwrap_or_default();
    Ok(match value {
        Json::Null => Value::String(String::new()),
        Json::Bool(flag) => Value::Boolean(*flag),
        Json::String(text) => properties::parse(kind, text)?,
        Json::Number(number) => match number.as_i64().filter(|_| kind != "float") {
            Some(whole) => Value::Integer(whole),
            None => properties::parse("float", &number.to_string())?,
        },
        Json::Array(items) => {
            let items = items.iter().map(|it| match it.get("value") {
                Some(value) => value_of(&it["type"], value),
                None => value_of(&Json::Null, it),
            });
            Value::Array(items.collect::<Result<_, _>>()?)
        }
        Json::Object(_) => Value::Table(members(value, &Json::Null)?.into_iter().collect()),
    })
}
