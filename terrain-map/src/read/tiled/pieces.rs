//! The chunks of the layers that are read, checked before they are decoded.

use super::{
    bounds::Bounds,
    document::{Chunk, Content, Map},
    layers::Placed,
    payload::Fault,
};
use crate::{
    memory::{self, OutOfMemory},
    read::{ReadError, error::quoted},
};

/// Over all the layers that are read. A few bytes of zstd can stand for any number of tiles.
const MAX_TILES: u64 = 1 << 30;

/// A chunk, with what is needed to blame it.
pub struct Piece<'a> {
    chunk: &'a Chunk<'a>,
    pub layer: &'a Placed<'a>,
    text: &'a str,
}

/// The pieces of the tile layers among these, from the bottom up.
pub fn pieces<'a>(
    map: &'a Map,
    layers: impl Iterator<Item = &'a Placed<'a>>,
) -> Result<Vec<Piece<'a>>, ReadError> {
    let text = map.text;
    let mut pieces = Vec::new();
    for layer in layers {
        if let Content::Tiles(chunks) = &layer.content {
            memory::reserve(&mut pieces, chunks.len())?;
            pieces.extend(chunks.iter().map(|chunk| Piece { chunk, layer, text }));
        }
    }
    check_sizes(&pieces, map)?;
    Ok(pieces)
}

fn check_sizes(pieces: &[Piece], map: &Map) -> Result<(), ReadError> {
    let allowed = match map.size {
        Some(size) => Bounds::of((0, 0), size),
        None => Bounds::of((i32::MIN, i32::MIN), (u32::MAX, u32::MAX)),
    };
    let mut tiles = 0;
    for piece in pieces {
        let size = piece.bounds().size("it");
        let (width, height) = size.map_err(|cause| piece.error(&cause))?;
        if allowed.union(piece.bounds()) != allowed {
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

impl Piece<'_> {
    /// Shows `visit` where each row begins in the map, and its numbers.
    pub fn for_each_row(
        &self,
        mut visit: impl FnMut(i64, i64, &[u32]) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let Bounds { left, top, .. } = self.bounds();
        let decoded = (self.chunk).for_each_row(|y, row| visit(left, top + i64::from(y), row));
        decoded.map_err(|fault| match fault {
            Fault::Content(cause) => self.error(&cause),
            Fault::OutOfMemory => OutOfMemory.into(),
            Fault::OfVisitor(error) => error,
        })
    }

    /// Shows `visit` each tile that lies in `area`: its place there, row by row, and its number.
    pub fn for_each_tile(
        &self,
        area: Bounds,
        mut visit: impl FnMut(usize, u32) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        self.for_each_row(|left, y, numbers| {
            if !(area.top..area.bottom).contains(&y) {
                return Ok(());
            }
            let row = (y - area.top) * (area.right - area.left);
            for (x, &number) in (left..area.right).zip(numbers) {
                if number != 0 && x >= area.left {
                    visit((row + x - area.left) as usize, number)?;
                }
            }
            Ok(())
        })
    }

    fn bounds(&self) -> Bounds {
        Bounds::of(self.chunk.origin, self.chunk.size)
    }

    fn error(&self, cause: &str) -> ReadError {
        let message = format!("layer {}: {cause}", quoted(&self.layer.name));
        ReadError::at_offset(self.text, self.chunk.offset, message)
    }
}
