//! A piece of an outline, measured in tiles. It never turns back along either axis.

use std::{f64::consts::FRAC_PI_2, ops::Range};

use crate::read::tiled::document::{Point, X, Y, snap};

/// Columns and rows.
pub type Window = [Range<i32>; 2];

/// The first tile whose centre is at or past a coordinate.
pub fn first_centre(at: f64) -> i32 {
    (at - 0.5).ceil() as i32
}

pub fn centre_of(tile: i32) -> f64 {
    f64::from(tile) + 0.5
}

/// The tiles of a range that lie in another. If there are none, it is empty but not reversed.
pub fn within(tiles: Range<i32>, bounds: &Range<i32>) -> Range<i32> {
    let start = tiles.start.clamp(bounds.start, bounds.end);
    start..tiles.end.clamp(start, bounds.end)
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [Point; 2],
    /// For an arc, how it crosses the lines of each axis.
    curve: Option<[Curve; 2]>,
}

/// One side of an ellipse. With `s` going from -1 to 1 over the ellipse's extent on one axis, the
/// other coordinate is `centre + lean * s + bulge * √(1 - s²)`.
#[derive(Clone, Copy)]
struct Curve {
    centre: Point,
    half_extent: f64,
    lean: f64,
    bulge: f64,
}

impl Edge {
    pub fn straight(from: Point, to: Point) -> Self {
        Self {
            ends: [from, to],
            curve: None,
        }
    }

    /// A quarter of an ellipse, whose ends lie at `radii` from its centre.
    pub fn arcs(ends: [Point; 2], centre: Point, radii: [Point; 2]) -> Vec<Self> {
        let [first, second] = radii;
        let at = |angle: f64| match angle {
            0.0 => ends[0],
            FRAC_PI_2 => ends[1],
            _ => [X, Y]
                .map(|it| snap(centre[it] + first[it] * angle.cos() + second[it] * angle.sin())),
        };
        // It is cut where it turns back along an axis.
        let turns = [X, Y].map(|axis| (second[axis] / first[axis]).atan());
        let turns = turns.into_iter().filter(|&it| it > 0.0 && it < FRAC_PI_2);
        let mut cuts: Vec<_> = turns.chain([0.0, FRAC_PI_2]).collect();
        cuts.sort_by(f64::total_cmp);
        let arc = |pair: &[f64]| Self {
            ends: [at(pair[0]), at(pair[1])],
            curve: Some([X, Y].map(|it| Curve::new(it, centre, radii, pair[0].midpoint(pair[1])))),
        };
        cuts.windows(2).map(arc).collect()
    }

    /// The least and the greatest coordinate on an axis.
    pub fn extent(&self, axis: usize) -> [f64; 2] {
        let [from, to] = self.ends.map(|it| it[axis]);
        [from.min(to), from.max(to)]
    }

    /// The other coordinate of the point that has `at` on `axis`, which must be in the extent.
    pub fn crossing(&self, axis: usize, at: f64) -> f64 {
        let other = 1 - axis;
        // The far end of a very long edge would cost all precision.
        let [mut near, mut far] = self.ends;
        if (far[axis] - at).abs() < (near[axis] - at).abs() {
            std::mem::swap(&mut near, &mut far);
        }
        if near[axis] == at {
            return near[other];
        }
        let found = match self.curve {
            Some(curves) => curves[axis].crossing(axis, at),
            None => {
                let share = (at - near[axis]) / (far[axis] - near[axis]);
                near[other] + share * (far[other] - near[other])
            }
        };
        let [least, greatest] = self.extent(other);
        snap(found).clamp(least, greatest)
    }

    /// The extent on `axis` of the part that lies between the window's sides on the other axis.
    pub fn extent_in(&self, axis: usize, window: &Window) -> Option<[f64; 2]> {
        let other = 1 - axis;
        let [least, greatest] = self.extent(other);
        let start = least.max(window[other].start.into());
        let end = greatest.min(window[other].end.into());
        if start > end {
            return None;
        }
        if least == greatest {
            return Some(self.extent(axis));
        }
        let [from, to] = [start, end].map(|at| self.crossing(other, at));
        Some([from.min(to), from.max(to)])
    }
}

impl Curve {
    /// The side that holds the point at `angle`.
    fn new(axis: usize, centre: Point, [first, second]: [Point; 2], angle: f64) -> Self {
        let other = 1 - axis;
        let half_extent = first[axis].hypot(second[axis]);
        let cos = first[axis] / half_extent;
        let sin = second[axis] / half_extent;
        let side = (angle.sin() * cos - angle.cos() * sin).signum();
        Self {
            centre,
            half_extent,
            lean: first[other] * cos + second[other] * sin,
            bulge: side * (second[other] * cos - first[other] * sin),
        }
    }

    fn crossing(self, axis: usize, at: f64) -> f64 {
        let s = ((at - self.centre[axis]) / self.half_extent).clamp(-1.0, 1.0);
        self.centre[1 - axis] + self.lean * s + self.bulge * ((1.0 - s) * (1.0 + s)).sqrt()
    }
}
