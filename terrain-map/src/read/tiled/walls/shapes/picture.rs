//! A tile's picture: how large it is, how it is drawn, and the shapes in it.

use super::outline::Pen;
use crate::read::tiled::document::{Found, Linear, Point, Projection, Shape, Tileset, X, Y};
use crate::read::{ReadError, Result, error::quoted};

pub struct Picture<'a> {
    /// `None` if the tile is in no tileset that could be read.
    found: Option<Found<'a>>,
    projection: &'a Projection,
    /// In its own pixels. Where nothing states it, it is that of the map's tiles.
    pub size: Point,
}

impl<'a> Picture<'a> {
    pub fn new(found: Option<Found<'a>>, projection: &'a Projection) -> Self {
        let size = [X, Y].map(|axis| {
            let stated = found.and_then(|it| it.tile?.size[axis]);
            let stated = stated.or_else(|| found?.tileset.tile_size[axis]);
            let stated = stated.filter(|&it| it > 0.0);
            stated.unwrap_or(projection.tile_size[axis])
        });
        Self {
            found,
            projection,
            size,
        }
    }

    fn tileset(&self) -> Option<&'a Tileset> {
        Some(self.found?.tileset)
    }

    /// The size at which a tile layer draws it.
    pub fn size_in_layer(&self) -> Point {
        match self.tileset() {
            Some(it) if it.render_size == "grid" => self.projection.tile_size,
            _ => self.size,
        }
    }

    /// Whether a tile layer draws it beyond its position. On an isometric map a tall picture is
    /// height and not ground, so it does not count.
    pub fn overhangs(&self) -> bool {
        if self.projection.is_isometric {
            return false;
        }
        let size = self.size_in_layer();
        let offset = self.tileset().map_or([0.0; 2], |it| it.tile_offset);
        let cell = self.projection.cell_size();
        // Both are counted from the top left of the rectangle around the cell.
        let [.., bottom_left] = self.projection.cell_corners();
        let start = [
            bottom_left[X] + offset[X],
            bottom_left[Y] + offset[Y] - size[Y],
        ];
        [X, Y].into_iter().any(|axis| {
            let is_inside = (0.0..=cell[axis] - size[axis]).contains(&start[axis]);
            size[axis] > cell[axis] || offset[axis] != 0.0 && !is_inside
        })
    }

    /// A pen for its own pixels, when it is drawn at `size` and flipped as `gid` says. `pen` starts
    /// at `anchor` in it, which is in shares of that size.
    pub fn pen(&self, pen: Pen, anchor: Point, size: Point, gid: u32) -> Pen {
        let mut scale = [X, Y].map(|axis| size[axis] / self.size[axis]);
        let fill_mode = self.tileset().map_or("", |it| &it.fill_mode);
        if fill_mode == "preserve-aspect-fit" {
            scale = [scale[X].min(scale[Y]); 2];
        }
        let offset = self.tileset().map_or([0.0; 2], |it| it.tile_offset);
        let mut centre = [X, Y].map(|it| (0.5 - anchor[it]) * size[it] + offset[it] * scale[it]);
        let [across, down, diagonal] = [31, 30, 29].map(|bit| gid >> bit & 1 == 1);
        let mut to_screen = Linear::scaling(scale);
        if diagonal {
            // Its sides change places, and its bottom left corner stays where it was.
            to_screen = to_screen.then(Linear([[0.0, 1.0], [1.0, 0.0]]));
            centre = centre.map(|it| it + (size[Y] - size[X]) / 2.0);
        }
        let mirror = Linear::scaling([across, down].map(|it| if it { -1.0 } else { 1.0 }));
        let at_centre = pen.moved(centre, to_screen.then(mirror));
        at_centre.moved(self.size.map(|it| -it / 2.0), Linear::IDENTITY)
    }

    /// Shows `draw` its collision shapes, or its outline if it has none, each with its size and its
    /// pen.
    pub fn shapes(
        &self,
        pen: Pen,
        mut draw: impl FnMut(&Shape, Point, Pen) -> Result<()>,
    ) -> Result<()> {
        let shapes = self.found.and_then(|it| it.tile).map(|it| &it.shapes);
        let Some(shapes) = shapes.filter(|it| !it.is_empty()) else {
            return draw(&self.outline(), self.size, pen);
        };
        let mut pen = pen;
        let mut to_screen = Linear::IDENTITY;
        if let Some(cell) = self.tileset().and_then(|it| it.isometric_grid) {
            // The grid's one cell lies at the bottom of the picture.
            pen = pen.moved([cell[X] / 2.0, self.size[Y] - cell[Y]], Linear::IDENTITY);
            to_screen = Projection::isometric(cell).pixels_to_screen;
        }
        for it in shapes {
            if !it.template.is_empty() {
                let cause = "has a collision shape from a template; detach that in Tiled";
                return Err(ReadError::anywhere(cause));
            }
            let turned = to_screen.then(Linear::turning(it.rotation.unwrap_or(0.0)));
            let pen = pen.moved(to_screen.apply(it.position), turned);
            draw(&it.shape, it.size.map(Option::unwrap_or_default), pen)?;
        }
        Ok(())
    }

    /// Its rectangle, unless it is the art of one skewed cell, whose corners are empty.
    fn outline(&self) -> Shape {
        if self.projection.skew != [0.0; 2] && self.size == self.projection.cell_size() {
            return Shape::Polygon(self.projection.cell_corners().into());
        }
        Shape::Rectangle
    }

    /// Where a tile object's position lies in it, in shares of its width and height.
    pub fn anchor(&self) -> Result<Point> {
        Ok(match self.tileset().map_or("", |it| &it.alignment) {
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "" | "unspecified" if self.projection.is_isometric => [0.5, 1.0],
            "" | "unspecified" | "bottomleft" => [0.0, 1.0],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            other => {
                let cause = format!("has the unknown `objectalignment` {}", quoted(other));
                return Err(ReadError::anywhere(cause));
            }
        })
    }
}
