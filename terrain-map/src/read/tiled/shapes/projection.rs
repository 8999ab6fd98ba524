//! Tiled's three spaces: tiles, the pixels that objects are measured in, and the screen.
//!
//! On an orthogonal map the last two are one. On the others, objects are measured along the tiles'
//! own axes, but they are turned, and layers are offset, on the screen.

use super::{X, Y, edge::snap};
use crate::read::tiled::document::{Map, Point};

/// A linear map, as the images of one step across and one step down.
#[derive(Clone, Copy)]
pub struct Linear(pub [Point; 2]);

impl Linear {
    fn scaling([x, y]: Point) -> Self {
        Self([[x, 0.0], [0.0, y]])
    }

    /// Clockwise on the screen.
    fn turning(degrees: f64) -> Self {
        let (mut sin, mut cos) = (degrees % 360.0).to_radians().sin_cos();
        // A quarter turn must leave a wall straight, however long it is.
        if degrees % 90.0 == 0.0 {
            sin = sin.round();
            cos = cos.round();
        }
        Self([[cos, sin], [-sin, cos]])
    }

    pub fn apply(self, [x, y]: Point) -> Point {
        let [across, down] = self.0;
        [X, Y].map(|axis| across[axis] * x + down[axis] * y)
    }

    fn then(self, next: Self) -> Self {
        Self(self.0.map(|step| next.apply(step)))
    }

    fn inverse(self) -> Self {
        let [[a, b], [c, d]] = self.0;
        let area = a * d - b * c;
        Self([[d / area, -b / area], [-c / area, a / area]])
    }
}

pub struct Projection {
    pub is_isometric: bool,
    pub tile_size: Point,
    pub pixels_to_tiles: Linear,
    screen_to_tiles: Linear,
    pixels_to_screen: Linear,
}

impl Projection {
    /// `None` if the map does not say how large its tiles are.
    pub fn of(map: &Map) -> Option<Self> {
        let [width, height] = map.tile_size;
        if !map.tile_size.iter().all(|&it| it.is_finite() && it > 0.0) {
            return None;
        }
        let orientation = map.orientation.as_deref();
        let is_isometric = orientation == Some("isometric");
        let tiles_to_screen = match orientation {
            _ if is_isometric => {
                Linear([[width / 2.0, height / 2.0], [-width / 2.0, height / 2.0]])
            }
            Some("oblique") => Linear([[width, map.skew[Y]], [map.skew[X], height]]),
            _ => Linear::scaling(map.tile_size),
        };
        let pixels_across = if is_isometric { height } else { width };
        let pixels_to_tiles = Linear::scaling([pixels_across, height]).inverse();
        Some(Self {
            is_isometric,
            tile_size: map.tile_size,
            pixels_to_tiles,
            screen_to_tiles: tiles_to_screen.inverse(),
            pixels_to_screen: pixels_to_tiles.then(tiles_to_screen),
        })
    }

    /// A layer's offset, which is in pixels on the screen.
    pub fn offset_in_tiles(&self, offset: Point) -> Point {
        self.screen_to_tiles.apply(offset).map(snap)
    }

    /// From the pixels of a shape, which lies on the ground, to tiles.
    pub fn lying(&self, degrees: f64) -> Linear {
        self.pixels_to_screen.then(self.upright(degrees))
    }

    /// From the pixels of a tile object, which is drawn square to the screen, to tiles.
    pub fn upright(&self, degrees: f64) -> Linear {
        Linear::turning(degrees).then(self.screen_to_tiles)
    }
}
