//! Flattening a map's layers into one rectangle.

use super::{
    bounds::Bounds,
    document::{Chunk, Content, Layer, Map},
    layers::{find, list},
    payload::Fault,
};
use crate::{
    TerrainId,
    memory::{self, OutOfMemory},
    read::ReadError,
    read::error::quoted,
};

/// Over all the layers that are read. A few bytes of zstd can stand for any number of tiles.
const MAX_TILES: u64 = 1 << 30;

pub struct Canvas {
    pub origin: (i32, i32),
    pub size: (u32, u32),
    /// These hold the map's own tile numbers, to be replaced by ids where they lie.
    pub tiles: Vec<Option<TerrainId>>,
}

/// Lays the visible layers, or the named one, over each other.
pub fn paint(map: &Map, name: Option<&str>, text: &str) -> Result<Canvas, ReadError> {
    let mut pieces = Vec::new();
    match name {
        Some(name) => add_pieces(find(&map.layers, name)?, text, &mut pieces)?,
        None => add_visible(&map.layers, text, &mut pieces)?,
    }
    if pieces.is_empty() && map.size.is_some() {
        let message = format!("no tile layer is visible; {}", list(&map.layers));
        return Err(ReadError::anywhere(message));
    }
    let stated = map.size.map(|size| Bounds::of((0, 0), size));
    if let Some(stated) = stated {
        stated.size("the map").map_err(ReadError::anywhere)?;
    }
    check_sizes(&pieces, stated)?;

    // Every piece is decoded twice, so that no memory is taken for a size that is only claimed.
    let filled = filled_bounds(&pieces)?;
    let bounds = stated.or(filled);
    let bounds =
        bounds.ok_or_else(|| ReadError::anywhere("the map is infinite, and has no tiles"))?;
    let size = bounds.size("the map").map_err(ReadError::anywhere)?;
    let width = size.0 as usize;
    let mut tiles = memory::filled(None, width * size.1 as usize)?;
    for piece in &pieces {
        piece.for_each_row(|left, y, numbers| {
            for (x, &number) in (left..).zip(numbers).filter(|(_, number)| **number != 0) {
                let (x, y) = ((x - bounds.left) as usize, (y - bounds.top) as usize);
                tiles[y * width + x] = TerrainId::new(number);
            }
        })?;
    }
    let origin = (bounds.left as i32, bounds.top as i32);
    Ok(Canvas {
        origin,
        size,
        tiles,
    })
}

/// A chunk, with what is needed to blame it.
struct Piece<'a> {
    chunk: &'a Chunk<'a>,
    layer: &'a str,
    text: &'a str,
}

impl Piece<'_> {
    /// Shows `visit` where each row begins in the map, and its numbers.
    fn for_each_row(&self, mut visit: impl FnMut(i64, i64, &[u32])) -> Result<(), ReadError> {
        let Bounds { left, top, .. } = self.bounds();
        let decoded = (self.chunk).for_each_row(|y, row| visit(left, top + i64::from(y), row));
        decoded.map_err(|fault| match fault {
            Fault::Content(cause) => self.error(&cause),
            Fault::OutOfMemory => OutOfMemory.into(),
        })
    }

    fn bounds(&self) -> Bounds {
        Bounds::of(self.chunk.origin, self.chunk.size)
    }

    fn error(&self, cause: &str) -> ReadError {
        let message = format!("layer {}: {cause}", quoted(self.layer));
        ReadError::at_offset(self.text, self.chunk.offset, message)
    }
}

fn add_visible<'a>(
    layers: &'a [Layer],
    text: &'a str,
    pieces: &mut Vec<Piece<'a>>,
) -> Result<(), OutOfMemory> {
    let mut visible = layers.iter().filter(|it| it.is_visible);
    visible.try_for_each(|layer| add_pieces(layer, text, pieces))
}

fn add_pieces<'a>(
    layer: &'a Layer,
    text: &'a str,
    pieces: &mut Vec<Piece<'a>>,
) -> Result<(), OutOfMemory> {
    match &layer.content {
        Content::Group(layers) => add_visible(layers, text, pieces),
        Content::Tiles(chunks) => chunks.iter().try_for_each(|chunk| {
            let layer = &layer.name;
            memory::push(pieces, Piece { chunk, layer, text })
        }),
    }
}

fn check_sizes(pieces: &[Piece], map: Option<Bounds>) -> Result<(), ReadError> {
    let everywhere = Bounds::of((i32::MIN, i32::MIN), (u32::MAX, u32::MAX));
    let (map, mut tiles) = (map.unwrap_or(everywhere), 0);
    for piece in pieces {
        let size = piece.bounds().size("it");
        let (width, height) = size.map_err(|cause| piece.error(&cause))?;
        if map.union(piece.bounds()) != map {
            return Err(piece.error("it reaches outside the map"));
        }
        tiles += u64::from(width) * u64::from(height);
        if tiles > MAX_TILES {
            let cause = format!("together the layers are over the limit of {MAX_TILES} tiles");
            return Err(piece.error(&cause));
        }
    }
    Ok(())
}

/// The least rectangle that holds every tile, if there is one. This checks all the data.
fn filled_bounds(pieces: &[Piece]) -> Result<Option<Bounds>, ReadError> {
    let mut filled = None::<Bounds>;
    for piece in pieces {
        piece.for_each_row(|left, y, numbers| {
            let first = numbers.iter().position(|&it| it != 0);
            let last = first.and_then(|_| numbers.iter().rposition(|&it| it != 0));
            if let Some((first, last)) = first.zip(last) {
                let row = Bounds {
                    left: left + first as i64,
                    top: y,
                    right: left + last as i64 + 1,
                    bottom: y + 1,
                };
                filled = Some(filled.map_or(row, |it| it.union(row)));
            }
        })?;
    }
    Ok(filled)
}
