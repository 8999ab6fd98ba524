//! Tiled's XML: `.tmx` maps and `.tsx` tilesets.

use std::borrow::Cow;

use toml::Value;

use super::{
    document::{
        Chunk, Compression, Content, Layer, Map, Payload, Tile, Tileset, TilesetEntry,
        TilesetSource,
    },
    properties,
    xml::{Element, Xml},
};
use crate::{
    memory::{self, OutOfMemory},
    printable::excerpt,
    read::ReadError,
    read::error::quoted,
};

type Size = (u32, u32);

pub fn map(text: &str) -> Result<Map<'_>, ReadError> {
    let (mut xml, root) = open(text, "map")?;
    let is_infinite = root.flag("infinite")? == Some(true);
    let size = (!is_infinite).then(|| size_of(&root)).transpose()?;
    let (mut layers, mut tilesets) = (Vec::new(), Vec::new());
    xml.content(|xml, child| match child.name() {
        "tileset" => Ok(memory::push(&mut tilesets, tileset_entry(xml, &child)?)?),
        _ => add_layer(xml, &child, size, &mut layers),
    })?;
    Ok(Map {
        orientation: root.attribute("orientation")?.map(Cow::into_owned),
        size,
        layers,
        tilesets,
    })
}

pub fn tileset(text: &str) -> Result<Tileset, ReadError> {
    tiles(&mut open(text, "tileset")?.0)
}

fn open<'a>(text: &'a str, kind: &str) -> Result<(Xml<'a>, Element<'a>), ReadError> {
    let (xml, root) = Xml::open(text)?;
    if root.name() != kind {
        let found = excerpt(root.name());
        return Err(root.error(format!("this is a <{found}>, not a Tiled <{kind}>")));
    }
    Ok((xml, root))
}

fn size_of(element: &Element) -> Result<Size, ReadError> {
    let width = element.required_number("width")?;
    Ok((width, element.required_number("height")?))
}

fn origin_of(element: &Element) -> Result<(i32, i32), ReadError> {
    let x = element.number("x")?.unwrap_or(0);
    Ok((x, element.number("y")?.unwrap_or(0)))
}

/// Adds the element to `layers` if it is a tile layer or a group.
fn add_layer<'a>(
    xml: &mut Xml<'a>,
    element: &Element,
    map_size: Option<Size>,
    layers: &mut Vec<Layer<'a>>,
) -> Result<(), ReadError> {
    let content = match element.name() {
        "layer" => {
            let mut chunks = None;
            xml.each("data", |xml, data| {
                chunks = Some(read_data(xml, &data, element, map_size)?);
                Ok(())
            })?;
            Content::Tiles(chunks.ok_or_else(|| element.error("<layer> has no <data>"))?)
        }
        "group" => {
            let mut inner = Vec::new();
            xml.content(|xml, child| add_layer(xml, &child, map_size, &mut inner))?;
            Content::Group(inner)
        }
        _ => return Ok(()),
    };
    let layer = Layer {
        name: element.string("name")?,
        is_visible: element.flag("visible")?.unwrap_or(true),
        content,
    };
    Ok(memory::push(layers, layer)?)
}

#[derive(Clone, Copy)]
enum Encoding {
    Elements,
    Csv,
    Base64(Compression),
}

impl Encoding {
    fn of(data: &Element) -> Result<Self, ReadError> {
        match data.attribute("encoding")?.as_deref() {
            None => Ok(Self::Elements),
            Some("csv") => Ok(Self::Csv),
            Some("base64") => Compression::named(data.attribute("compression")?.as_deref())
                .map(Self::Base64)
                .map_err(|cause| data.error(cause)),
            Some(other) => Err(data.error(format!(
                "encoding {} is not supported, only csv and base64",
                quoted(other)
            ))),
        }
    }

    fn payload(self, text: Cow<'_, str>, numbers: Vec<u32>) -> Payload<'_> {
        match self {
            Self::Elements => Payload::Numbers(numbers),
            Self::Csv => Payload::List(text),
            Self::Base64(compression) => Payload::Base64(text, compression),
        }
    }
}

fn read_data<'a>(
    xml: &mut Xml<'a>,
    data: &Element,
    layer: &Element,
    map_size: Option<Size>,
) -> Result<Vec<Chunk<'a>>, ReadError> {
    let encoding = Encoding::of(data)?;
    let (mut chunks, mut numbers) = (Vec::new(), Vec::new());
    let text = xml.content(|xml, child| {
        if child.name() != "chunk" {
            return add_number(&child, &mut numbers);
        }
        let mut numbers = Vec::new();
        let text = xml.content(|_, tile| add_number(&tile, &mut numbers))?;
        let chunk = Chunk {
            origin: origin_of(&child)?,
            size: size_of(&child)?,
            payload: encoding.payload(text, numbers),
            offset: child.offset,
        };
        Ok(memory::push(&mut chunks, chunk)?)
    })?;
    // An empty layer of an infinite map has neither chunks nor tiles.
    let has_tiles = map_size.is_some() || !numbers.is_empty() || !text.trim().is_empty();
    if chunks.is_empty() && has_tiles {
        let (width, height) = map_size.unwrap_or_default();
        let width = layer.number("width")?.unwrap_or(width);
        chunks.push(Chunk {
            origin: origin_of(layer)?,
            size: (width, layer.number("height")?.unwrap_or(height)),
            payload: encoding.payload(text, numbers),
            offset: data.offset,
        });
    }
    Ok(chunks)
}

fn add_number(element: &Element, numbers: &mut Vec<u32>) -> Result<(), ReadError> {
    if element.name() == "tile" {
        memory::push(numbers, element.number("gid")?.unwrap_or(0))?;
    }
    Ok(())
}

fn tileset_entry(xml: &mut Xml, element: &Element) -> Result<TilesetEntry, ReadError> {
    Ok(TilesetEntry {
        first_number: element.required_number("firstgid")?,
        source: match element.attribute("source")? {
            Some(path) => TilesetSource::Outside(path.into_owned()),
            None => TilesetSource::Inside(tiles(xml)?),
        },
    })
}

fn tiles(xml: &mut Xml) -> Result<Tileset, ReadError> {
    let mut tiles = Tileset::new();
    xml.each("tile", |xml, element| {
        // Tiled 1.9 wrote `class`, and the releases before and after it write `type`.
        let class = element.attribute("class")?.filter(|it| !it.is_empty());
        let class = class.or(element.attribute("type")?).unwrap_or_default();
        let mut tile = Tile {
            class: class.into_owned(),
            properties: Vec::new(),
        };
        xml.each("properties", |xml, _| members(xml, &mut tile.properties))?;
        tiles.try_reserve(1).map_err(OutOfMemory::from)?;
        tiles.insert(element.required_number("id")?, tile);
        Ok(())
    })?;
    Ok(tiles)
}

/// Reads the inside of a `<properties>`.
fn members(xml: &mut Xml, found: &mut Vec<(String, Value)>) -> Result<(), ReadError> {
    xml.each("property", |xml, property| {
        let member = (property.string("name")?, value_of(xml, &property)?);
        Ok(memory::push(found, member)?)
    })
}

fn value_of(xml: &mut Xml, property: &Element) -> Result<Value, ReadError> {
    let (mut inner, mut items) = (Vec::new(), Vec::new());
    let text = xml.content(|xml, child| match child.name() {
        "properties" => members(xml, &mut inner),
        "item" => Ok(memory::push(&mut items, value_of(xml, &child)?)?),
        _ => Ok(()),
    })?;
    match &*property.string("type")? {
        "class" => Ok(Value::Table(inner.into_iter().collect())),
        "list" => Ok(Value::Array(items)),
        kind => {
            // Text of several lines stands inside the element.
            let lines = || text.replace("\r\n", "\n").into();
            let text = property.attribute("value")?.unwrap_or_else(lines);
            properties::parse(kind, &text).map_err(|cause| property.error(cause))
        }
    }
}
