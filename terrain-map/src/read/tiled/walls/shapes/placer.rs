//! Where Tiled draws an object or a tile.

use std::ops::Range;

use super::outline::{Outline, Pen};
use super::{cover::Coverer, picture::Picture};
use crate::read::tiled::document::{Bounds, Document, Layer, Object, Point, Projection, X, Y};
use crate::read::{NUMBER_BITS, ReadError, Result, error::quoted};

/// Takes a run of positions in one row, by their places in the area.
type Mark<'a> = &'a mut dyn FnMut(Range<usize>);

/// Lays objects and tiles over one area of a map.
pub struct Placer<'a> {
    document: &'a Document<'a>,
    area: Bounds,
    coverer: Coverer,
}

impl<'a> Placer<'a> {
    /// The area must be no larger than a grid.
    pub fn new(document: &'a Document<'a>, area: Bounds) -> Self {
        Self {
            document,
            area,
            coverer: Coverer::new(area),
        }
    }

    /// Marks what a tile of a tile layer covers. A large one stands on the bottom left corner of
    /// its position.
    pub fn tile(&mut self, layer: &Layer, at: [i64; 2], gid: u32, mark: Mark) -> Result<()> {
        if let Some(projection) = &self.document.projection
            && let Some(found) = self.document.tilesets.find(gid & NUMBER_BITS)?
            && let picture = Picture::new(Some(found), projection)
            && picture.overhangs()
        {
            let [x, y] = [X, Y].map(|axis| (at[axis] - i64::from(layer.shift[axis])) as f64);
            let start = self.in_area([x, y + 1.0], layer, projection);
            let to_tiles = projection.upright(0.0);
            let pen = Pen { start, to_tiles };
            let pen = picture.pen(pen, [0.0, 1.0], picture.size_in_layer(), gid);
            let covered = self.picture(&picture, pen, mark);
            return covered.map_err(|it| it.reworded(|cause| found.error(&format!("it {cause}"))));
        }
        if let Some(place) = self.area.place_of(at[X], at[Y]) {
            mark(place..place + 1);
        }
        Ok(())
    }

    /// Marks what an object covers.
    pub fn object(&mut self, layer: &Layer, object: &Object, mark: Mark) -> Result<()> {
        let blame = |cause: &str| {
            let base = object.base.as_deref().filter(|_| object.name.is_empty());
            let name = match &*base.unwrap_or(object).name {
                "" => "an object".to_owned(),
                name => format!("the object {}", quoted(name)),
            };
            let message = format!("{name} in layer {} {cause}", quoted(&layer.name));
            ReadError::at_offset(self.document.map.text, object.offset, message)
        };
        let no_size = || blame("cannot be placed: the map needs a `tilewidth` and a `tileheight`");
        let projection = self.document.projection.as_ref().ok_or_else(no_size)?;
        let position = projection.pixels_to_tiles.apply(object.position);
        let start = self.in_area(position, layer, projection);
        let rotation = object.rotation.unwrap_or(0.0);
        let covered = if let Some(gid) = object.tile_number().and(object.gid) {
            let picture = Picture::new(self.document.tilesets.shown_by(object)?, projection);
            // Old releases of Tiled wrote no size for a tile object, which then has its tile's.
            let stated = object.size.map(|side| side.filter(|&it| it != 0.0));
            let size = [X, Y].map(|axis| stated[axis].unwrap_or(picture.size[axis]));
            let anchor = picture.anchor().map_err(|it| it.reworded(blame))?;
            let to_tiles = projection.upright(rotation);
            let pen = picture.pen(Pen { start, to_tiles }, anchor, size, gid);
            self.picture(&picture, pen, mark)
        } else {
            let to_tiles = projection.lying(rotation);
            let size = object.size.map(Option::unwrap_or_default);
            let outline = Outline::of(&object.shape, size, Pen { start, to_tiles });
            outline.and_then(|it| self.coverer.cover(&it, mark))
        };
        covered.map_err(|it| it.reworded(blame))
    }

    fn picture(&mut self, picture: &Picture, pen: Pen, mark: Mark) -> Result<()> {
        picture.shapes(pen, |shape, size, pen| {
            self.coverer.cover(&Outline::of(shape, size, pen)?, mark)
        })
    }

    /// From a point of a layer to one of the area, both in tiles.
    fn in_area(&self, point: Point, layer: &Layer, projection: &Projection) -> Point {
        let offset = projection.offset_in_tiles(layer.offset);
        let origin = [self.area.left as f64, self.area.top as f64];
        [X, Y].map(|axis| point[axis] - origin[axis] + offset[axis])
    }
}
