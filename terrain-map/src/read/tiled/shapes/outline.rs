//! An object's outline, measured in the grid's tiles.

use super::{
    Projection, X, Y,
    edge::{Edge, snap},
    projection::Linear,
};
use crate::{
    memory,
    read::{
        ReadError,
        error::quoted,
        tiled::{
            document::{Object, Point, Shape},
            tilesets::Found,
        },
    },
};

/// All that decides where an object lies, besides the object.
pub struct Placement<'a> {
    pub projection: &'a Projection,
    /// Of its layer and the groups around that, in pixels on the screen.
    pub layer_offset: Point,
    /// The map's position for the grid's tile (0,0).
    pub origin: (i32, i32),
    /// For a tile object, its tile, if the tileset could be read.
    pub tile: Option<&'a Found>,
}

pub struct Outline {
    pub edges: Vec<Edge>,
    /// A polyline has no inside.
    pub is_closed: bool,
}

impl Outline {
    /// `blame` makes an error of what is wrong with the object.
    pub fn of(
        object: &Object,
        placement: &Placement,
        blame: impl Fn(&str) -> ReadError,
    ) -> Result<Self, ReadError> {
        if takes_shape_from_template(object) {
            return Err(blame(
                "takes its shape from a template, which is not read; detach it in Tiled, or \
                 export the map with templates detached",
            ));
        }
        let mut size = object.size.map(Option::unwrap_or_default);
        let mut pen = Pen {
            start: placement.position(object),
            to_tiles: placement.projection.lying(object.rotation),
        };
        let points = match &object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => &points[..],
            _ => &[],
        };
        let stated = [object.position, size, placement.layer_offset];
        let mut numbers = stated.iter().chain(points).flatten();
        if !object.rotation.is_finite() || !numbers.all(|it| it.is_finite()) {
            return Err(blame("has a coordinate that is not a finite number"));
        }

        let edges = match object.shape {
            _ if object.tile_number().is_some() => {
                size = placement.size_of_tile_object(size);
                let anchor = placement.anchor().map_err(|cause| blame(&cause))?;
                pen.to_tiles = placement.projection.upright(object.rotation);
                pen.start = pen.place([X, Y].map(|it| -anchor[it] * size[it]));
                pen.rounded_box(size, [0.0; 2])
            }
            Shape::Rectangle => pen.rounded_box(size, [0.0; 2]),
            Shape::Ellipse => pen.rounded_box(size, size.map(|it| it / 2.0)),
            Shape::Capsule => {
                let radius = size[X].abs().min(size[Y].abs()) / 2.0;
                pen.rounded_box(size, size.map(|it| radius.copysign(it)))
            }
            Shape::Polygon(_) => pen.path(points, points.first())?,
            Shape::Polyline(_) | Shape::Marker => pen.path(points, None)?,
        };
        // Differences of coordinates must be finite too.
        let mut ends = edges.iter().flat_map(|it| it.ends).flatten();
        if !ends.all(|it| (4.0 * it).is_finite()) {
            return Err(blame(
                "has a coordinate that is not a finite number of tiles",
            ));
        }
        let is_closed = !matches!(object.shape, Shape::Polyline(_));
        let mut outline = Self { edges, is_closed };
        outline.edges.retain(|it| it.ends[0] != it.ends[1]);
        Ok(outline)
    }
}

fn takes_shape_from_template(object: &Object) -> bool {
    let has_size = object.size.iter().all(Option::is_some);
    let has_own_shape = match object.shape {
        Shape::Polygon(_) | Shape::Polyline(_) | Shape::Marker => true,
        Shape::Ellipse | Shape::Capsule => has_size,
        // A size alone may be that of the template's ellipse or tile.
        Shape::Rectangle => has_size && object.tile_number().is_some(),
    };
    object.has_template && !has_own_shape
}

impl Placement<'_> {
    fn position(&self, object: &Object) -> Point {
        let in_layer = self.projection.pixels_to_tiles.apply(object.position);
        let of_layer = self.projection.offset_in_tiles(self.layer_offset);
        let origin = [self.origin.0, self.origin.1].map(f64::from);
        [X, Y].map(|axis| in_layer[axis] - origin[axis] + of_layer[axis])
    }

    /// Old releases of Tiled wrote no size for a tile object, which then has its tile's.
    fn size_of_tile_object(&self, stated: Point) -> Point {
        [X, Y].map(|axis| {
            let of_tile = self.tile.and_then(|found| {
                let own = found.tileset.tiles.get(&found.id);
                own.and_then(|it| it.size[axis])
                    .or(found.tileset.tile_size[axis])
            });
            match stated[axis] {
                0.0 => of_tile.unwrap_or(self.projection.tile_size[axis]),
                side => side,
            }
        })
    }

    /// Where a tile object's position lies in it, in shares of its width and height.
    fn anchor(&self) -> Result<Point, String> {
        let alignment = self.tile.and_then(|it| it.tileset.alignment.as_deref());
        Ok(match alignment.unwrap_or("unspecified") {
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "unspecified" if self.projection.is_isometric => [0.5, 1.0],
            "unspecified" | "bottomleft" => [0.0, 1.0],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            other => {
                let other = quoted(other);
                return Err(format!(
                    "has a tileset with the unknown `objectalignment` {other}"
                ));
            }
        })
    }
}

/// Draws edges in tiles from points in an object's own pixels.
struct Pen {
    start: Point,
    to_tiles: Linear,
}

impl Pen {
    fn place(&self, point: Point) -> Point {
        let step = self.to_tiles.apply(point);
        [X, Y].map(|axis| snap(self.start[axis] + step[axis]))
    }

    /// Lines through the points, and on to `last`.
    fn path(&self, points: &[Point], last: Option<&Point>) -> Result<Vec<Edge>, ReadError> {
        let mut edges = memory::with_capacity(points.len())?;
        let pairs = points.iter().zip(points.iter().skip(1).chain(last));
        edges.extend(pairs.map(|(&from, &to)| Edge::straight(self.place(from), self.place(to))));
        Ok(edges)
    }

    /// A rectangle whose corners are quarters of an ellipse with these radii.
    fn rounded_box(&self, [width, height]: Point, [across, down]: Point) -> Vec<Edge> {
        // Clockwise from the top left: each corner, and the radii to the start and the end of its arc.
        let corners = [
            ([0.0, 0.0], [[-across, 0.0], [0.0, -down]]),
            ([width, 0.0], [[0.0, -down], [across, 0.0]]),
            ([width, height], [[across, 0.0], [0.0, down]]),
            ([0.0, height], [[0.0, down], [-across, 0.0]]),
        ];
        let minus = |from: Point, step: Point| [from[X] - step[X], from[Y] - step[Y]];
        let arc_ends = corners.map(|(corner, [first, second])| {
            [second, first].map(|radius| self.place(minus(corner, radius)))
        });
        let mut edges = Vec::new();
        for (index, (corner, radii)) in corners.into_iter().enumerate() {
            let [start, end] = arc_ends[index];
            if across == 0.0 || down == 0.0 {
                edges.push(Edge::straight(start, end));
            } else {
                let centre = self.place(minus(minus(corner, radii[0]), radii[1]));
                let radii = radii.map(|it| self.to_tiles.apply(it));
                edges.extend(Edge::arcs([start, end], centre, radii));
            }
            edges.push(Edge::straight(end, arc_ends[(index + 1) % 4][0]));
        }
        edges
    }
}
