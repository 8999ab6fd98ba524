//! The little that we need of a Tiled map, whether it was XML or JSON.

use std::{borrow::Cow, collections::HashMap, rc::Rc};

use super::syntax::Unread;
use crate::{
    memory::OutOfMemory,
    read::{NUMBER_BITS, ReadError, error::quoted},
};

/// Columns and rows.
pub type Size = (u32, u32);
/// Across and down. One that came from a file may not be finite.
pub type Point = [f64; 2];
/// Sorted by name. It is a list, since a table would take half a kilobyte for each tile.
pub type Properties = Vec<(String, toml::Value)>;

pub struct Map<'a> {
    /// The whole file, for blaming its lines.
    pub text: &'a str,
    pub orientation: Option<String>,
    /// `None` if the map is infinite.
    pub size: Option<Size>,
    /// In pixels, or 0 if the map does not say.
    pub tile_size: Point,
    /// On an oblique map, the pixels by which each row is drawn to the right, and each column down.
    pub skew: Point,
    /// From the bottom up.
    pub layers: Vec<Layer<'a>>,
    pub tilesets: Vec<TilesetEntry>,
}

impl Map<'_> {
    /// A tile must have the neighbours that it has on squared paper.
    pub fn check_orientation(&self) -> Result<(), ReadError> {
        let kind = match self.orientation.as_deref() {
            None | Some("orthogonal" | "isometric" | "oblique") => return Ok(()),
            Some(known @ ("hexagonal" | "staggered")) => known.to_owned(),
            Some(other) => quoted(other),
        };
        Err(ReadError::anywhere(format!(
            "{kind} maps are not supported; export an orthogonal or an isometric map instead"
        )))
    }
}

/// A tile layer, an object layer or a group. Image layers are left out.
pub struct Layer<'a> {
    pub name: String,
    pub class: String,
    pub is_visible: bool,
    /// In pixels on the screen, from the group that it is in.
    pub offset: Point,
    pub properties: Option<Unread<'a>>,
    pub content: Content<'a>,
}

impl Layer<'_> {
    pub fn has_tiles(&self) -> bool {
        matches!(self.content, Content::Tiles(_))
    }

    pub fn read_properties(&self) -> Result<Properties, ReadError> {
        self.properties.map_or(Ok(Vec::new()), Unread::properties)
    }

    /// Reads the objects one at a time, if it is an object layer.
    pub fn for_each_object(
        &self,
        visit: impl FnMut(Object) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        match self.content {
            Content::Objects(objects) => objects.for_each_object(visit),
            _ => Ok(()),
        }
    }
}

pub enum Content<'a> {
    Tiles(Vec<Chunk<'a>>),
    Objects(Unread<'a>),
    Group(Vec<Layer<'a>>),
}

pub struct Object {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    /// Then whatever it does not state is the template's.
    pub has_template: bool,
    /// The number of the tile that it shows, with its flip bits.
    pub gid: Option<u32>,
    pub position: Point,
    pub size: [Option<f64>; 2],
    /// In degrees, clockwise about its position.
    pub rotation: f64,
    pub shape: Shape,
    /// Where it is in the map's text.
    pub offset: usize,
}

impl Object {
    /// For a tile object, its tile.
    pub fn tile_number(&self) -> Option<u32> {
        self.gid.map(|it| it & NUMBER_BITS).filter(|&it| it != 0)
    }
}

pub enum Shape {
    /// Of an object that states no other.
    Rectangle,
    Ellipse,
    Capsule,
    /// The points are counted from the object's position.
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
    /// A point or a text.
    Marker,
}

/// A rectangle of a layer's tiles. A layer of a finite map is one chunk.
pub struct Chunk<'a> {
    pub origin: (i32, i32),
    pub size: Size,
    pub payload: Payload<'a>,
    /// Where it is in the map's text.
    pub offset: usize,
}

/// A chunk's tiles, not yet decoded.
pub enum Payload<'a> {
    Numbers(Vec<u32>),
    /// Numbers parted by commas.
    List(Cow<'a, str>),
    Base64(Cow<'a, str>, Compression),
}

#[derive(Clone, Copy)]
pub enum Compression {
    None,
    Gzip,
    Zlib,
    Zstd,
}

impl Compression {
    pub fn named(name: Option<&str>) -> Result<Self, String> {
        match name.unwrap_or_default() {
            "" => Ok(Self::None),
            "gzip" => Ok(Self::Gzip),
            "zlib" => Ok(Self::Zlib),
            "zstd" => Ok(Self::Zstd),
            other => Err(format!(
                "compression {} is not supported, only gzip, zlib and zstd",
                quoted(other)
            )),
        }
    }
}

pub struct TilesetEntry {
    /// The map's number for the tileset's tile 0.
    pub first_number: u32,
    pub source: TilesetSource,
}

pub enum TilesetSource {
    Inside(Rc<Tileset>),
    /// A path, from the map's folder.
    Outside(String),
}

pub struct Tileset {
    /// Those that have something to say, by their ids in the tileset.
    pub tiles: HashMap<u32, Tile>,
    pub count: Option<f64>,
    pub tile_size: [Option<f64>; 2],
    /// Which point of a tile object its position is.
    pub alignment: Option<String>,
}

impl Tileset {
    pub fn add(
        &mut self,
        id: u32,
        tile: Tile,
        blame: impl FnOnce(String) -> ReadError,
    ) -> Result<(), ReadError> {
        self.tiles.try_reserve(1).map_err(OutOfMemory::from)?;
        match self.tiles.insert(id, tile) {
            Some(_) => Err(blame(format!("two tiles of a tileset have the id {id}"))),
            None => Ok(()),
        }
    }

    /// Whether the tileset is known to end before this id. A collection of images lists all its
    /// tiles, and their ids may pass its count.
    pub fn lacks(&self, id: u32) -> bool {
        self.count.is_some_and(|count| f64::from(id) >= count) && !self.tiles.contains_key(&id)
    }
}

#[derive(Default)]
pub struct Tile {
    pub class: String,
    pub properties: Properties,
    /// Whether its properties were too long to read, which matters only if the tile is used.
    pub is_over_limit: bool,
    /// Whether it has collision shapes.
    pub has_shapes: bool,
    /// In pixels, if it has an image of its own.
    pub size: [Option<f64>; 2],
}
