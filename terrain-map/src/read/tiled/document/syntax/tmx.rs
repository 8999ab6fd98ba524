//! Tiled's XML: `.tmx` maps, `.tsx` tilesets and `.tx` templates.

use std::collections::BTreeMap;

use toml::Value;

use super::xml::{self, Element};
use crate::memory;
use crate::read::tiled::document::limits::{self, MAX_ITEMS};
use crate::read::tiled::document::model::*;
use crate::read::tiled::document::properties::{parse, sort, with_defaults};
use crate::read::{Result, error::quoted};

pub fn map(text: &str) -> Result<Map<'_>> {
    xml::parse(text, "map", |root| {
        let is_finite = root.flag("infinite") != Some(true);
        let size = is_finite.then(|| size_of(root)).transpose()?;
        let mut layers = Vec::new();
        add_layers(root, None, size.unwrap_or_default(), &mut layers)?;
        Ok(Map {
            text,
            orientation: root.string("orientation")?,
            size,
            tile_size: root.point(["tilewidth", "tileheight"]),
            skew: root.point(["skewx", "skewy"]),
            layers,
            tilesets: memory::collect(root.all("tileset").map(entry))?,
        })
    })
}

pub fn tileset(text: &str) -> Result<Tileset> {
    xml::parse(text, "tileset", read_tileset)
}

pub fn template(text: &str) -> Result<Template> {
    xml::parse(text, "template", |root| {
        Ok(Template {
            object: object(root.only("object")?.ok_or_else(|| root.lacks("object"))?)?,
            tileset: root.only("tileset")?.map(entry).transpose()?,
        })
    })
}

fn add_layers(
    parent: Element,
    group: Option<usize>,
    map_size: Size,
    layers: &mut Vec<Layer>,
) -> Result<()> {
    for element in parent.children() {
        let kind = match element.name() {
            "layer" => LayerKind::Tiles,
            "objectgroup" => LayerKind::Objects,
            "group" => LayerKind::Group,
            _ => continue,
        };
        let layer = Layer {
            kind,
            name: element.string("name")?,
            class: element.string("class")?,
            is_visible: element.flag("visible").unwrap_or(true),
            offset: element.point(["offsetx", "offsety"]),
            properties: properties(element)?,
            group,
            chunks: chunks(element, map_size)?,
            objects: memory::collect(element.all("object").map(object))?,
            ..Layer::default()
        };
        memory::push(layers, layer)?;
        if kind == LayerKind::Group {
            add_layers(element, Some(layers.len() - 1), map_size, layers)?;
        }
    }
    Ok(())
}

fn chunks(layer: Element, map_size: Size) -> Result<Vec<Chunk<'static>>> {
    let Some(data) = layer.only("data")? else {
        return Ok(Vec::new());
    };
    // `place` has the origin, and `holder` the tiles.
    let chunk = |place: Element, size, holder: Element| {
        let x = place.whole("x")?.unwrap_or(0);
        Ok(Chunk {
            origin: (x, place.whole("y")?.unwrap_or(0)),
            size: size?,
            payload: payload(data, holder)?,
            offset: holder.offset(),
        })
    };
    if data.all("chunk").next().is_some() {
        return memory::collect(data.all("chunk").map(|it| chunk(it, size_of(it), it)));
    }
    if data.all("tile").next().is_none() && data.content().trim().is_empty() {
        return Ok(Vec::new());
    }
    let width = layer.whole("width")?.unwrap_or(map_size.0);
    let height = layer.whole("height")?.unwrap_or(map_size.1);
    Ok(vec![chunk(layer, Ok((width, height)), data)?])
}

fn payload(data: Element, holder: Element) -> Result<Payload<'static>> {
    let number = |tile: Element| tile.whole("gid").map(Option::unwrap_or_default);
    match data.stated("encoding") {
        None => memory::collect(holder.all("tile").map(number)).map(Payload::Numbers),
        Some("csv") => Ok(Payload::List(holder.content().into())),
        Some("base64") => Payload::base64(holder.content(), &data.string("compression")?)
            .map_err(|cause| data.error(cause)),
        Some(other) => Err(data.error(format!(
            "encoding {} is not supported, only csv and base64",
            quoted(other)
        ))),
    }
}

fn size_of(element: Element) -> Result<Size> {
    Ok((element.required("width")?, element.required("height")?))
}

fn object(element: Element) -> Result<Object> {
    let mut shape = Shape::Rectangle;
    for child in element.children() {
        shape = match child.name() {
            "point" | "text" => Shape::Marker,
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "polygon" => Shape::Polygon(points(child)?),
            "polyline" => Shape::Polyline(points(child)?),
            _ => continue,
        };
    }
    Ok(Object {
        name: element.string("name")?,
        class: class_of(element)?,
        properties: properties(element)?,
        template: element.string("template")?,
        gid: element.whole("gid")?,
        position: element.point(["x", "y"]),
        size: ["width", "height"].map(|it| element.measure(it)),
        rotation: element.measure("rotation"),
        shape,
        offset: element.offset(),
        ..Object::default()
    })
}

fn points(element: Element) -> Result<Vec<Point>> {
    let pairs = element.stated("points").unwrap_or("").split_whitespace();
    memory::collect(pairs.enumerate().map(|(index, pair)| {
        if index == MAX_ITEMS {
            return Err(element.error(limits::too_many("points")));
        }
        let (x, y) = pair.split_once(',').unwrap_or_default();
        Ok([x, y].map(|it| it.parse().unwrap_or(f64::NAN)))
    }))
}

/// The class of a tile or an object. Tiled 1.9 wrote `class`, and the other releases `type`.
fn class_of(owner: Element) -> Result<String> {
    owner.string(owner.stated("class").map_or("type", |_| "class"))
}

fn entry(element: Element) -> Result<TilesetEntry> {
    Ok(TilesetEntry {
        first_number: element.required("firstgid")?,
        source: element.string("source")?,
        inside: read_tileset(element)?,
    })
}

fn read_tileset(element: Element) -> Result<Tileset> {
    let grid = element.only("grid")?;
    let grid = grid.filter(|it| it.stated("orientation") == Some("isometric"));
    let mut tileset = Tileset {
        tiles: BTreeMap::new(),
        count: element.measure("tilecount"),
        tile_size: ["tilewidth", "tileheight"].map(|it| element.measure(it)),
        tile_offset: (element.only("tileoffset")?).map_or([0.0; 2], |it| it.point(["x", "y"])),
        alignment: element.string("objectalignment")?,
        render_size: element.string("tilerendersize")?,
        fill_mode: element.string("fillmode")?,
        isometric_grid: grid.map(|it| it.point(["width", "height"])),
    };
    for child in element.all("tile") {
        let added = tileset.add(child.required("id")?, tile(child)?);
        added.map_err(|cause| child.error(cause))?;
    }
    Ok(tileset)
}

fn tile(element: Element) -> Result<Tile> {
    let image = element.only("image")?;
    let shapes = element.all("objectgroup").flat_map(|it| it.all("object"));
    // Before Tiled 1.1 the group of shapes could have properties, which Tiled now gives the tile.
    let mut of_groups = Vec::new();
    for group in element.all("objectgroup") {
        of_groups.extend(properties(group)?);
    }
    Ok(Tile {
        class: class_of(element)?,
        properties: with_defaults(properties(element)?, of_groups),
        shapes: memory::collect(shapes.map(object))?,
        size: ["width", "height"].map(|it| element.measure(it).or_else(|| image?.measure(it))),
    })
}

fn properties(owner: Element) -> Result<Vec<Property>> {
    let Some(list) = owner.only("properties")? else {
        return Ok(Vec::new());
    };
    let bytes = list.node.range().len();
    limits::check_text("`properties`", bytes).map_err(|cause| list.error(cause))?;
    let found = memory::collect(list.all("property").map(|it| {
        let name = it.node.attribute("name").ok_or_else(|| it.lacks("name"))?;
        value_of(it).map(|value| (name.to_owned(), value))
    }));
    sort(found?).map_err(|cause| list.error(cause))
}

fn value_of(property: Element) -> Result<Value> {
    match property.stated("type").unwrap_or_default() {
        "class" => Ok(Value::Table(properties(property)?.into_iter().collect())),
        "list" => memory::collect(property.all("item").map(value_of)).map(Value::Array),
        kind => {
            // Text of several lines stands inside the element.
            let value = property.node.attribute("value");
            let text = value.map_or_else(|| property.content(), str::to_owned);
            parse(kind, &text).map_err(|cause| property.error(cause))
        }
    }
}
