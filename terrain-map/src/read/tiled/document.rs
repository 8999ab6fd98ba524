//! The little that we need of a Tiled map, whether it was XML or JSON.

use std::{borrow::Cow, collections::HashMap};

use crate::{read::ReadError, read::error::quoted};

pub struct Map<'a> {
    pub orientation: Option<String>,
    /// `None` if the map is infinite.
    pub size: Option<(u32, u32)>,
    /// From the bottom up.
    pub layers: Vec<Layer<'a>>,
    pub tilesets: Vec<TilesetEntry>,
}

impl Map<'_> {
    /// A tile must have the neighbours that it has on squared paper.
    pub fn check_orientation(&self) -> Result<(), ReadError> {
        let kind = match self.orientation.as_deref() {
            None | Some("orthogonal" | "isometric") => return Ok(()),
            Some(known @ ("hexagonal" | "staggered")) => known.to_owned(),
            Some(other) => quoted(other),
        };
        Err(ReadError::anywhere(format!(
            "{kind} maps are not supported; export an orthogonal or an isometric map instead"
        )))
    }
}

/// A tile layer or a group. Object and image layers are left out.
pub struct Layer<'a> {
    pub name: String,
    pub is_visible: bool,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Tiles(Vec<Chunk<'a>>),
    Group(Vec<Layer<'a>>),
}

/// A rectangle of a layer's tiles. A layer of a finite map is one chunk.
pub struct Chunk<'a> {
    pub origin: (i32, i32),
    pub size: (u32, u32),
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
    Inside(Tileset),
    /// A path, from the map's folder.
    Outside(String),
}

/// The tiles that have something to say, by their ids in the tileset.
pub type Tileset = HashMap<u32, Tile>;

#[derive(Default)]
pub struct Tile {
    pub class: String,
    /// A list, since a table would take half a kilobyte for each tile.
    pub properties: Vec<(String, toml::Value)>,
}
