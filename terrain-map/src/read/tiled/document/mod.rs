//! What a map's files say: its layers, objects and tilesets. Nothing here knows of walls.

mod bounds;
mod layers;
mod limits;
mod model;
mod payload;
mod projection;
pub mod properties;
mod syntax;
mod templates;
mod tiles;
mod tilesets;
mod zstd;

use std::{mem, path::Path};

pub use bounds::Bounds;
pub use layers::{is_at, list_tile_layers};
pub use limits::{BYTES_PER_VALUE, MAX_FILE_MEBIBYTES, check_length};
pub use model::{Layer, LayerKind, Map, Object, Point, Property, Shape, Tile, Tileset, X, Y};
pub use projection::{Linear, Projection, snap};
pub use tilesets::{Found, Tilesets};

use crate::read::{ReadError, Result};

/// A map whose layers are placed and checked, and whose objects have what their templates give.
pub struct Document<'a> {
    pub map: Map<'a>,
    pub tilesets: Tilesets,
    /// `None` if the map does not say how large its tiles are.
    pub projection: Option<Projection>,
    /// Why the first template that could not be read was not.
    pub template_fault: Option<ReadError>,
}

impl<'a> Document<'a> {
    /// Paths are taken from `folder`. `picked` names the layer to show in place of those seen.
    pub fn read(text: &'a str, folder: &Path, picked: Option<&str>) -> Result<Self> {
        let mut map = syntax::map(text)?;
        if map.layers.iter().map(|it| it.objects.len()).sum::<usize>() > limits::MAX_ITEMS {
            return Err(ReadError::anywhere(limits::too_many("objects")));
        }
        let projection = Projection::of(&map)?;
        layers::place(&mut map.layers, projection.as_ref(), picked)?;
        tiles::measure(&mut map)?;
        let mut tilesets = Tilesets::new(mem::take(&mut map.tilesets), folder);
        let template_fault = templates::apply(&mut map.layers, &mut tilesets, folder)?;
        Ok(Self {
            map,
            tilesets,
            projection,
            template_fault,
        })
    }
}
