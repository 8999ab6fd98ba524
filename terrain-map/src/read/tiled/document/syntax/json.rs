//! Tiled's JSON, for maps, tilesets and templates.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value as Json, value::RawValue};
use toml::Value;

use super::json_list::{List, NO_ROOM, items};
use super::json_schema::{self as schema, Raw, Text};
use crate::read::error::{line_at, quoted};
use crate::read::tiled::document::{limits, model::*, properties};
use crate::read::{ReadError, Result};
use crate::{memory, memory::OutOfMemory, printable::abridged};

/// A generous share of what an object of the JSON takes, parsed and in what is made of it.
const BYTES_PER_OBJECT: usize = 512;
/// A generous share of what a byte of an object takes, once its keys are those of a `BTreeMap`.
const BYTES_PER_KEYED_BYTE: usize = 16;

pub fn map(text: &str) -> Result<Map<'_>> {
    let (file, map) = File::open::<schema::Map>(text)?;
    check_kind(map.r#type, "map")?;
    let missing = |key| ReadError::at(1, format!("this is not a Tiled map: it has no `{key}`"));
    let listed = map.layers.ok_or_else(|| missing("layers"))?.0;
    let mut size = None;
    if map.infinite != Some(true) {
        // A tile layer has the size of its map, and so can stand in for one that is not stated.
        let first = listed.iter().find(|it| it.data.is_some());
        let width = file.whole("width", map.width.or_else(|| first?.width), text)?;
        let height = file.whole("height", map.height.or_else(|| first?.height), text)?;
        let width = width.ok_or_else(|| missing("width"))?;
        size = Some((width, height.ok_or_else(|| missing("height"))?));
    }
    let mut layers = Vec::new();
    file.add_layers(listed, None, size.unwrap_or_default(), &mut layers)?;
    Ok(Map {
        text,
        orientation: map.orientation.0,
        size,
        tile_size: point(map.tilewidth, map.tileheight),
        skew: point(map.skewx, map.skewy),
        layers,
        tilesets: memory::collect(items(map.tilesets).into_iter().map(|it| file.entry(it)))?,
    })
}

pub fn tileset(text: &str) -> Result<Tileset> {
    let (file, mut tileset) = File::open::<schema::Tileset>(text)?;
    check_kind(std::mem::take(&mut tileset.r#type), "tileset")?;
    file.tileset(tileset)
}

pub fn template(text: &str) -> Result<Template> {
    let (file, template) = File::open::<schema::Template>(text)?;
    Ok(Template {
        object: file.object(template.object)?,
        tileset: template.tileset.map(|it| file.entry(it)).transpose()?,
    })
}

/// Refuses a file whose `type` says that it is something else.
fn check_kind(Text(found): Text, expected: &str) -> Result<()> {
    if found.is_empty() || found == expected {
        return Ok(());
    }
    let message = format!("this is a {}, not a Tiled {expected}", quoted(&found));
    Err(ReadError::at(1, message))
}

fn point(x: Option<f64>, y: Option<f64>) -> Point {
    [x, y].map(Option::unwrap_or_default)
}

/// The class of a tile or an object. Tiled 1.9 wrote `class`, and the other releases `type`.
fn class_of(Text(class): Text, Text(kind): Text) -> String {
    if class.is_empty() { kind } else { class }
}

/// The whole text. Faults are blamed on the line where a `part` of it begins.
#[derive(Clone, Copy)]
struct File<'a>(&'a str);

impl<'a> File<'a> {
    fn open<T: Deserialize<'a>>(text: &'a str) -> Result<(Self, T)> {
        let size = limits::check_json(text)?;
        // A message grows by doubling, and is then copied.
        let for_an_error = size.longest_quote.saturating_mul(3);
        let for_values = text.len() + size.objects * BYTES_PER_OBJECT;
        memory::check_room(for_values.saturating_add(for_an_error))?;
        Ok((Self(text), Self(text).parse(text)?))
    }

    fn parse<T: Deserialize<'a>>(self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let message = error.to_string();
            if message.starts_with(NO_ROOM) {
                return OutOfMemory.into();
            }
            let cause = abridged(message.rsplit_once(" at line ").map_or(&message, |it| it.0));
            let line = line_at(self.0.as_bytes(), self.offset(part)) + error.line().max(1) - 1;
            ReadError::at(line, format!("the JSON is not as Tiled writes it: {cause}"))
        })
    }

    /// Parses an object whose keys are data. One that is absent is empty.
    fn keyed<K: Deserialize<'a> + Ord, V: Deserialize<'a>>(
        self,
        raw: Raw<'a>,
    ) -> Result<BTreeMap<K, V>> {
        let Some(part) = raw.map(RawValue::get) else {
            return Ok(BTreeMap::new());
        };
        memory::check_room(part.len().saturating_mul(BYTES_PER_KEYED_BYTE))?;
        self.parse(part)
    }

    fn offset(self, part: &str) -> usize {
        part.as_ptr().addr() - self.0.as_ptr().addr()
    }

    fn error(self, part: &str, message: impl Into<String>) -> ReadError {
        ReadError::at_offset(self.0, self.offset(part), message)
    }

    /// Some exporters write every number with a decimal point.
    fn whole<T: TryFrom<i64>>(self, key: &str, it: Option<f64>, part: &str) -> Result<Option<T>> {
        let convert = |number: f64| match T::try_from(number as i64) {
            Ok(whole) if number.fract() == 0.0 => Ok(whole),
            _ => Err(format!("{key} `{number}` is not a whole number in range")),
        };
        let whole = it.map(convert).transpose();
        whole.map_err(|cause| self.error(part, abridged(&cause)))
    }

    fn add_layers(
        self,
        list: Vec<schema::Layer<'a>>,
        group: Option<usize>,
        map_size: Size,
        layers: &mut Vec<Layer<'a>>,
    ) -> Result<()> {
        for it in list {
            let chunks = self.chunks(&it, map_size)?;
            let objects = self.objects(it.objects)?;
            let inner = items(it.layers);
            let kind = match (&*it.r#type.0, chunks.len(), objects.len(), inner.len()) {
                ("tilelayer", _, 0, 0) => LayerKind::Tiles,
                ("objectgroup", 0, _, 0) => LayerKind::Objects,
                ("group", 0, 0, _) => LayerKind::Group,
                (other, 0, 0, 0) if !other.is_empty() => continue,
                _ => {
                    let name = quoted(&it.name.0);
                    let cause = format!("layer {name} has no `type` that fits what it holds");
                    return Err(ReadError::anywhere(cause));
                }
            };
            let layer = Layer {
                kind,
                name: it.name.0,
                class: it.class.0,
                is_visible: it.visible.unwrap_or(true),
                offset: point(it.offsetx, it.offsety),
                properties: self.properties(it.properties, None)?,
                group,
                chunks,
                objects,
                ..Layer::default()
            };
            memory::push(layers, layer)?;
            self.add_layers(inner, Some(layers.len() - 1), map_size, layers)?;
        }
        Ok(())
    }

    fn chunks(self, layer: &schema::Layer<'a>, map_size: Size) -> Result<Vec<Chunk<'a>>> {
        let chunk = |it: &schema::Layer<'a>| {
            let missing = || ReadError::anywhere("a chunk has no `data`");
            let data = it.data.ok_or_else(missing)?.get();
            let payload = if data.starts_with('[') {
                Payload::List(data[1..data.len() - 1].into())
            } else {
                let payload = Payload::base64(self.parse(data)?, &layer.compression.0);
                payload.map_err(|cause| self.error(data, cause))?
            };
            let x = self.whole("x", it.x, data)?.unwrap_or(0);
            let y = self.whole("y", it.y, data)?.unwrap_or(0);
            let width = self.whole("width", it.width, data)?.unwrap_or(map_size.0);
            let height = self.whole("height", it.height, data)?.unwrap_or(map_size.1);
            Ok(Chunk {
                origin: (x, y),
                size: (width, height),
                payload,
                offset: self.offset(data),
            })
        };
        let is_filled = |data: &RawValue| data.get().contains(char::is_alphanumeric);
        match layer.chunks.as_ref().map_or(&[][..], |it| &it.0) {
            [] if layer.data.is_some_and(is_filled) => Ok(vec![chunk(layer)?]),
            chunks => memory::collect(chunks.iter().map(chunk)),
        }
    }

    fn objects(self, list: Option<List<&'a RawValue>>) -> Result<Vec<Object>> {
        memory::collect(items(list).into_iter().map(|it| self.object(it)))
    }

    fn object(self, raw: &'a RawValue) -> Result<Object> {
        let it: schema::Object = self.parse(raw.get())?;
        let points =
            |list: List<schema::Point>| list.0.into_iter().map(|it| [it.x, it.y]).collect();
        let shape = match (it.polygon, it.polyline) {
            (Some(list), _) => Shape::Polygon(points(list)),
            (_, Some(list)) => Shape::Polyline(points(list)),
            _ if it.text.is_some() || it.point == Some(true) => Shape::Marker,
            _ if it.ellipse == Some(true) => Shape::Ellipse,
            _ if it.capsule == Some(true) => Shape::Capsule,
            _ => Shape::Rectangle,
        };
        Ok(Object {
            name: it.name.0,
            class: class_of(it.class, it.r#type),
            properties: self.properties(it.properties, None)?,
            template: it.template.0,
            gid: self.whole("gid", it.gid, raw.get())?,
            position: point(it.x, it.y),
            size: [it.width, it.height],
            rotation: it.rotation,
            shape,
            offset: self.offset(raw.get()),
            ..Object::default()
        })
    }

    fn entry(self, mut it: schema::Tileset<'a>) -> Result<TilesetEntry> {
        let first_number = self.whole("firstgid", it.firstgid, self.0)?;
        let missing = || ReadError::anywhere("a tileset has no `firstgid`");
        Ok(TilesetEntry {
            first_number: first_number.ok_or_else(missing)?,
            source: std::mem::take(&mut it.source.0),
            inside: self.tileset(it)?,
        })
    }

    fn tileset(self, it: schema::Tileset<'a>) -> Result<Tileset> {
        let grid = it.grid.filter(|it| it.orientation.0 == "isometric");
        let mut tileset = Tileset {
            tiles: BTreeMap::new(),
            count: it.tilecount,
            tile_size: [it.tilewidth, it.tileheight],
            tile_offset: it.tileoffset.map_or([0.0; 2], |it| [it.x, it.y]),
            alignment: it.objectalignment.0,
            render_size: it.tilerendersize.0,
            fill_mode: it.fillmode.0,
            isometric_grid: grid.map(|it| point(it.width, it.height)),
        };
        // Before Tiled 1.2, the tiles were an object by id, with their properties apart.
        let by_id = |raw| self.keyed::<u32, &RawValue>(raw);
        if let Some(list) = it.tiles.filter(|it| !it.get().starts_with('{')) {
            for raw in self.parse::<List<&RawValue>>(list.get())?.0 {
                self.add_tile(None, raw.get(), &mut tileset)?;
            }
        } else {
            for (id, raw) in by_id(it.tiles)? {
                self.add_tile(Some(id), raw.get(), &mut tileset)?;
            }
        }
        let kinds = by_id(it.tilepropertytypes)?;
        for (id, raw) in by_id(it.tileproperties)? {
            let listed = self.properties(Some(raw), kinds.get(&id).copied())?;
            let tile = tileset.tiles.entry(id).or_default();
            tile.properties =
                properties::with_defaults(listed, std::mem::take(&mut tile.properties));
        }
        Ok(tileset)
    }

    fn add_tile(self, key: Option<u32>, part: &'a str, tileset: &mut Tileset) -> Result<()> {
        let it: schema::Tile = self.parse(part)?;
        let id = key.or(self.whole("id", it.id, part)?);
        let id = id.ok_or_else(|| self.error(part, "a tile of a tileset has no `id`"))?;
        let own = self.properties(it.properties, it.propertytypes)?;
        // Before Tiled 1.1 the group of shapes could have properties, which Tiled now gives the tile.
        let of_group = match &it.objectgroup {
            Some(group) => self.properties(group.properties, group.propertytypes)?,
            None => Vec::new(),
        };
        let tile = Tile {
            class: class_of(it.class, it.r#type),
            properties: properties::with_defaults(own, of_group),
            shapes: self.objects(it.objectgroup.and_then(|it| it.objects))?,
            size: [it.width.or(it.imagewidth), it.height.or(it.imageheight)],
        };
        tileset.add(id, tile).map_err(|it| self.error(part, it))
    }

    /// Reads a list of properties with their types, or, from before Tiled 1.2, an object of values
    /// whose types are in `kinds`.
    fn properties(self, raw: Raw<'a>, kinds: Raw<'a>) -> Result<Vec<Property>> {
        let Some(part) = raw.map(RawValue::get) else {
            return Ok(Vec::new());
        };
        let blame = |cause| self.error(part, cause);
        limits::check_text("`properties`", part.len()).map_err(blame)?;
        memory::check_room(part.split(',').count() * limits::BYTES_PER_VALUE)?;
        let mut found = Vec::new();
        if part.starts_with('{') {
            let kinds = self.keyed::<String, String>(kinds)?;
            for (name, json) in self.parse::<BTreeMap<String, Json>>(part)? {
                let value = value_of(kinds.get(&name).map_or("", |it| it), &json);
                found.push((name, value.map_err(blame)?));
            }
        } else {
            for it in self.parse::<Vec<schema::Property>>(part)? {
                found.push((it.name, value_of(&it.r#type.0, &it.value).map_err(blame)?));
            }
        }
        properties::sort(found).map_err(blame)
    }
}

/// The members of a class do not state their types, and so keep those that JSON gives them.
fn value_of(kind: &str, json: &Json) -> Result<Value, String> {
    let member = |(name, json): (&String, _)| Ok((name.clone(), value_of("", json)?));
    // An item of a list is a bare value, or an object with its `type` and `value`.
    let item = |it: &Json| match it.get("value") {
        Some(value) => value_of(it["type"].as_str().unwrap_or_default(), value),
        None => value_of("", it),
    };
    match json {
        Json::Object(all) => Ok(Value::Table(
            all.iter().map(member).collect::<Result<_, String>>()?,
        )),
        Json::Array(all) => Ok(Value::Array(
            all.iter().map(item).collect::<Result<_, _>>()?,
        )),
        Json::Null => properties::parse(kind, ""),
        Json::String(text) => properties::parse(kind, text),
        Json::Bool(flag) => Ok(Value::Boolean(*flag)),
        Json::Number(it) if it.is_i64() && kind != "float" => {
            properties::parse("int", &it.to_string())
        }
        Json::Number(it) => properties::parse("float", &it.to_string()),
    }
}
