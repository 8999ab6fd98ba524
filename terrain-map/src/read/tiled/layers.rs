//! Choosing a map's layers, and flattening them into one rectangle.

use super::{
    document::{Chunk, Content, Layer, Map},
    payload::Fault,
};
use crate::{
    Grid, TerrainId,
    memory::{self, OutOfMemory},
    read::error::quoted,
    read::{ReadError, lines::over_tile_limit},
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

/// Every layer and group, each before those inside it.
fn all<'a>(layers: &'a [Layer<'a>]) -> impl Iterator<Item = &'a Layer<'a>> {
    let mut open = vec![layers.iter()];
    std::iter::from_fn(move || {
        loop {
            let Some(layer) = open.last_mut()?.next() else {
                open.pop();
                continue;
            };
            if let Content::Group(inner) = &layer.content {
                open.push(inner.iter());
            }
            return Some(layer);
        }
    })
}

/// The one layer or group that has this name, or that this path of names leads to.
fn find<'a>(layers: &'a [Layer<'a>], name: &str) -> Result<&'a Layer<'a>, ReadError> {
    let mut found = Vec::new();
    all(layers).for_each(|layer| follow(layer, name, &mut found));
    // A group is often named after its main layer, which is then the one meant.
    let is_tiles = |it: &&Layer| matches!(it.content, Content::Tiles(_));
    if found.iter().any(is_tiles) {
        found.retain(is_tiles);
    }
    let name = quoted(name);
    Err(ReadError::anywhere(match found[..] {
        [layer] => return Ok(layer),
        [] => format!("no tile layer is named {name}; {}", list(layers)),
        _ => format!(
            "{} layers are named {name}; give a path such as `group/name`, or rename one",
            found.len()
        ),
    }))
}

fn follow<'a>(layer: &'a Layer<'a>, path: &str, found: &mut Vec<&'a Layer<'a>>) {
    match (path.strip_prefix(&layer.name), &layer.content) {
        (Some(""), _) => found.push(layer),
        (Some(rest), Content::Group(inner)) if rest.starts_with('/') => {
            inner.iter().for_each(|it| follow(it, &rest[1..], found));
        }
        _ => {}
    }
}

fn list(layers: &[Layer]) -> String {
    const COLUMNS: usize = 80;
    let mut names = String::new();
    for layer in all(layers).filter(|it| matches!(it.content, Content::Tiles(_))) {
        if names.len() > COLUMNS {
            return format!("the map has {names} and more");
        }
        names += if names.is_empty() { "" } else { ", " };
        names += &quoted(&layer.name);
    }
    format!(
        "the map has {}",
        if names.is_empty() { "none" } else { &names }
    )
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

/// A rectangle that stops short of `right` and `bottom`.
#[derive(Clone, Copy, PartialEq)]
struct Bounds {
    left: i64,
    top: i64,
    right: i64,
    bottom: i64,
}

impl Bounds {
    fn of((x, y): (i32, i32), (width, height): (u32, u32)) -> Self {
        Self {
            left: x.into(),
            top: y.into(),
            right: i64::from(x) + i64::from(width),
            bottom: i64::from(y) + i64::from(height),
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The size, if a grid can have it and it holds a tile. Messages call the rectangle `what`.
    fn size(self, what: &str) -> Result<(u32, u32), String> {
        let (width, height) = (self.right - self.left, self.bottom - self.top);
        let claim = || format!("{what} is {width} x {height}");
        if width.max(height) > Grid::MAX_SIDE.into() {
            Err(over_tile_limit(&claim()))
        } else if width.min(height) == 0 {
            Err(claim() + ", which holds no tile")
        } else {
            Ok((width as u32, height as u32))
        }
    }
}
