//! The little that we need of a Tiled map, whether it was XML or JSON.

use std::{borrow::Cow, collections::BTreeMap, rc::Rc};

use super::bounds::Bounds;
use crate::read::{NUMBER_BITS, error::quoted};

/// Columns and rows.
pub type Size = (u32, u32);
/// Across and down. One that came from a file may not be finite.
pub type Point = [f64; 2];
/// The axes of a [`Point`].
pub const X: usize = 0;
pub const Y: usize = 1;
/// An owner keeps these in a list, since a table would take half a kilobyte.
pub type Property = (String, toml::Value);

pub struct Map<'a> {
    /// The whole file, for blaming its lines.
    pub text: &'a str,
    /// Empty if the map does not say.
    pub orientation: String,
    /// `None` if the map is infinite.
    pub size: Option<Size>,
    /// In pixels, or 0 if the map does not say.
    pub tile_size: Point,
    /// On an oblique map, the pixels by which each row is drawn to the right, and each column down.
    pub skew: Point,
    /// From the bottom up, each group before what is inside it. Image layers are left out.
    pub layers: Vec<Layer<'a>>,
    pub tilesets: Vec<TilesetEntry>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum LayerKind {
    #[default]
    Tiles,
    Objects,
    Group,
}

#[derive(Default)]
pub struct Layer<'a> {
    pub kind: LayerKind,
    pub name: String,
    pub class: String,
    pub is_visible: bool,
    /// In pixels on the screen: from its group as it is parsed, and from the map once it is placed.
    pub offset: Point,
    pub properties: Vec<Property>,
    /// Its group's place among the map's layers.
    pub group: Option<usize>,
    pub chunks: Vec<Chunk<'a>>,
    pub objects: Vec<Object>,

    /// Whether it is visible, and all the groups around it are.
    pub is_seen: bool,
    /// Whether its tiles make the grid: it is seen, or else it is in what was picked.
    pub is_shown: bool,
    /// The offset in whole tiles.
    pub shift: [i32; 2],
    /// The least rectangle that holds its tiles, if it has any.
    pub filled: Option<Bounds>,
    pub tile_count: usize,
}

/// What it does not state is `None` or empty, and may then come from its template.
#[derive(Default)]
pub struct Object {
    pub name: String,
    pub class: String,
    pub properties: Vec<Property>,
    /// A path, from the map's folder.
    pub template: String,
    /// Its template's object, once that is read. The name, class and properties stay there, since
    /// any number of objects may share them.
    pub base: Option<Rc<Object>>,
    /// The number of the tile that it shows, with its flip bits.
    pub gid: Option<u32>,
    /// If the map has no number for that tile, which of the templates' tilesets `gid` counts in.
    pub template_tileset: Option<usize>,
    pub position: Point,
    pub size: [Option<f64>; 2],
    /// In degrees, clockwise about its position.
    pub rotation: Option<f64>,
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

#[derive(Clone, Default, PartialEq)]
pub enum Shape {
    /// Of an object that states no other.
    #[default]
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
    /// Numbers separated by commas.
    List(Cow<'a, str>),
    /// Without white space.
    Base64(String, Compression),
}

#[derive(Clone, Copy)]
pub enum Compression {
    None,
    Gzip,
    Zlib,
    Zstd,
}

impl Payload<'_> {
    pub fn base64(mut text: String, compression: &str) -> Result<Self, String> {
        text.retain(|it| !it.is_ascii_whitespace());
        let compression = match compression {
            "" => Compression::None,
            "gzip" => Compression::Gzip,
            "zlib" => Compression::Zlib,
            "zstd" => Compression::Zstd,
            other => {
                let other = quoted(other);
                return Err(format!(
                    "compression {other} is not supported, only gzip, zlib and zstd"
                ));
            }
        };
        Ok(Self::Base64(text, compression))
    }
}

pub struct TilesetEntry {
    /// The map's number for the tileset's tile 0.
    pub first_number: u32,
    /// A path, from the map's folder. If it is empty, the tileset is `inside`.
    pub source: String,
    pub inside: Tileset,
}

pub struct Tileset {
    /// Those that have something to say, by their ids in the tileset.
    pub tiles: BTreeMap<u32, Tile>,
    pub count: Option<f64>,
    pub tile_size: [Option<f64>; 2],
    /// The pixels by which its tiles are drawn to the right and down.
    pub tile_offset: Point,
    /// `objectalignment`: which point of a tile object its position is.
    pub alignment: String,
    /// `tilerendersize`: with `grid`, a tile layer draws its tiles at the size of the map's.
    pub render_size: String,
    /// `fillmode`: with `preserve-aspect-fit`, a resized tile keeps its proportions.
    pub fill_mode: String,
    /// The size of a cell, if its collision shapes are measured on an isometric grid.
    pub isometric_grid: Option<Point>,
}

impl Tileset {
    /// Points and texts in the collision editor are no shapes.
    pub fn add(&mut self, id: u32, mut tile: Tile) -> Result<(), String> {
        tile.shapes.retain(|it| it.shape != Shape::Marker);
        match self.tiles.insert(id, tile) {
            Some(_) => Err(format!("two tiles of a tileset have the id {id}")),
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
    pub properties: Vec<Property>,
    /// Its collision shapes, in the pixels of its picture.
    pub shapes: Vec<Object>,
    /// In pixels, if it has an image of its own.
    pub size: [Option<f64>; 2],
}

/// An object's defaults, from a file of their own.
pub struct Template {
    pub object: Object,
    /// The one that its `gid` counts in.
    pub tileset: Option<TilesetEntry>,
}
