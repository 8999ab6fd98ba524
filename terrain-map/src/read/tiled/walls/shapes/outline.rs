//! A shape's outline, measured in the grid's tiles.

use super::edge::Edge;
use crate::memory;
use crate::read::tiled::document::{Linear, Point, Shape, X, Y, snap};
use crate::read::{ReadError, Result};

pub struct Outline {
    pub edges: Vec<Edge>,
    /// A polyline has no inside.
    pub is_closed: bool,
    /// What it took to make, since an edge is work even where it crosses nothing.
    pub work: u64,
}

impl Outline {
    /// An error's message is what the shape's owner does wrong, as in "has a ...".
    pub fn of(shape: &Shape, size: Point, pen: Pen) -> Result<Self> {
        let mut edges = match shape {
            Shape::Rectangle => pen.rounded_box(size, [0.0; 2]),
            Shape::Ellipse => pen.rounded_box(size, size.map(|it| it / 2.0)),
            Shape::Capsule => {
                let radius = size[X].abs().min(size[Y].abs()) / 2.0;
                pen.rounded_box(size, size.map(|it| radius.copysign(it)))
            }
            Shape::Polygon(points) => pen.path(points, points.first())?,
            Shape::Polyline(points) => pen.path(points, None)?,
            Shape::Marker => Vec::new(),
        };
        // Differences of coordinates must be finite too.
        let mut ends = edges.iter().flat_map(|it| it.ends).flatten();
        if !ends.all(|it| (4.0 * it).is_finite()) {
            let cause = "has a coordinate that is not a finite number";
            return Err(ReadError::anywhere(cause));
        }
        let work = edges.len() as u64 + 1;
        edges.retain(|it| it.ends[0] != it.ends[1]);
        let is_closed = !matches!(shape, Shape::Polyline(_));
        Ok(Self {
            edges,
            is_closed,
            work,
        })
    }
}

/// Draws edges in tiles from points in a shape's own pixels.
#[derive(Clone, Copy)]
pub struct Pen {
    pub start: Point,
    pub to_tiles: Linear,
}

impl Pen {
    /// A pen that starts at a point of this one, and whose own points go through `first`.
    pub fn moved(self, to: Point, first: Linear) -> Self {
        let step = self.to_tiles.apply(to);
        Self {
            start: [X, Y].map(|axis| self.start[axis] + step[axis]),
            to_tiles: first.then(self.to_tiles),
        }
    }

    fn place(&self, point: Point) -> Point {
        let step = self.to_tiles.apply(point);
        [X, Y].map(|axis| snap(self.start[axis] + step[axis]))
    }

    /// Lines through the points, and on to `last`.
    fn path(&self, points: &[Point], last: Option<&Point>) -> Result<Vec<Edge>> {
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
