//! A map and its layers.

use std::borrow::Cow;

use super::{Element, Xml, open, tileset};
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

pub fn map(text: &str) -> Result<Map<'_>, ReadError> {
    let (mut xml, root) = open(text, "map")?;
    let is_infinite = root.flag("infinite")? == Some(true);
    let size = (!is_infinite).then(|| size_of(&root)).transpose()?;
    let mut layers = Vec::new();
    let mut tilesets = Vec::new();
    xml.content(|xml, child| match child.name() {
        "tileset" => Ok(memory::push(&mut tilesets, tileset::entry(xml, &child)?)?),
        _ => add_layer(xml, &child, size, &mut layers),
    })?;
    Ok(Map {
        text,
        orientation: root.attribute("orientation")?.map(Cow::into_owned),
        size,
        tile_size: root.measures_or_zero(["tilewidth", "tileheight"])?,
        skew: root.measures_or_zero(["skewx", "skewy"])?,
        layers,
        tilesets,
    })
}

fn size_of(element: &Element) -> Result<Size, ReadError> {
    let width = element.required_number("width")?;
    Ok((width, element.required_number("height")?))
}

fn origin_of(element: &Element) -> Result<(i32, i32), ReadError> {
    let x = element.number("x")?.unwrap_or(0);
    Ok((x, element.number("y")?.unwrap_or(0)))
}

/// Adds the element to `layers` if it is a tile layer, an object layer or a group.
fn add_layer<'a>(
    xml: &mut Xml<'a>,
    element: &Element,
    map_size: Option<Size>,
    layers: &mut Vec<Layer<'a>>,
) -> Result<(), ReadError> {
    let kind = element.name();
    if !matches!(kind, "layer" | "objectgroup" | "group") {
        return Ok(());
    }
    let mut properties = None;
    let mut chunks = None;
    let mut inner = Vec::new();
    xml.content(|xml, child| match (kind, child.name()) {
        (_, "properties") => xml.keep_only(&child, &mut properties),
        ("layer", "data") if chunks.is_some() => Err(child.error("<data> is given twice")),
        ("layer", "data") => {
            chunks = Some(read_data(xml, &child, element, map_size)?);
            Ok(())
        }
        ("group", _) => add_layer(xml, &child, map_size, &mut inner),
        _ => Ok(()),
    })?;
    let layer = Layer {
        name: element.string("name")?,
        class: element.string("class")?,
        is_visible: element.flag("visible")?.unwrap_or(true),
        offset: element.measures_or_zero(["offsetx", "offsety"])?,
        properties: properties.map(Unread::Xml),
        content: match kind {
            "layer" => Content::Tiles(chunks.unwrap_or_default()),
            "group" => Content::Group(inner),
            _ => Content::Objects(Unread::Xml(xml.since(element))),
        },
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
    let mut chunks = Vec::new();
    let mut numbers = Vec::new();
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
    let has_tiles = !numbers.is_empty() || !text.trim().is_empty();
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
