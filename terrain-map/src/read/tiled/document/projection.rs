//! Tiled's three spaces: tiles, the pixels that objects are measured in, and the screen.
//!
//! On an orthogonal map the last two are one. On the others, objects are measured along the tiles'
//! own axes, but they are turned, and layers are offset, on the screen.

use super::model::{Map, Point, X, Y};
use crate::read::{ReadError, Result, error::quoted};

/// Rounds away the error of arithmetic, so that what was drawn on a border or a centre lies on it.
pub fn snap(value: f64) -> f64 {
    const STEPS_PER_TILE: f64 = (1 << 30) as f64;
    let whole = value.trunc();
    whole + ((value - whole) * STEPS_PER_TILE).round() / STEPS_PER_TILE
}

/// A linear map, as the images of one step across and one step down.
#[derive(Clone, Copy)]
pub struct Linear(pub [Point; 2]);

impl Linear {
    pub const IDENTITY: Self = Self([[1.0, 0.0], [0.0, 1.0]]);

    pub fn scaling([x, y]: Point) -> Self {
        Self([[x, 0.0], [0.0, y]])
    }

    /// Clockwise on the screen.
    pub fn turning(degrees: f64) -> Self {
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

    pub fn then(self, next: Self) -> Self {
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
    /// The map's [`skew`](Map::skew) if it is oblique, and otherwise 0.
    pub skew: Point,
    pub pixels_to_tiles: Linear,
    screen_to_tiles: Linear,
    pub pixels_to_screen: Linear,
}

impl Projection {
    /// `None` if the map does not say how large its tiles are. Fails unless a tile has the
    /// neighbours that it has on squared paper.
    pub fn of(map: &Map) -> Result<Option<Self>> {
        let unsupported = |kind: &str| {
            ReadError::anywhere(format!(
                "{kind} maps are not supported; export an orthogonal or an isometric map instead"
            ))
        };
        let [width, height] = map.tile_size;
        let projection = match &*map.orientation {
            "" | "orthogonal" => Self::new(map.tile_size, Linear::scaling(map.tile_size), false),
            "isometric" => Self::isometric(map.tile_size),
            "oblique" => {
                let skewed = Linear([[width, map.skew[Y]], [map.skew[X], height]]);
                Self {
                    skew: map.skew,
                    ..Self::new(map.tile_size, skewed, false)
                }
            }
            known @ ("hexagonal" | "staggered") => return Err(unsupported(known)),
            other => return Err(unsupported(&quoted(other))),
        };
        let has_size = map.tile_size.iter().all(|&it| it.is_finite() && it > 0.0);
        Ok(has_size.then_some(projection))
    }

    pub fn isometric([width, height]: Point) -> Self {
        let diamond = Linear([[width / 2.0, height / 2.0], [-width / 2.0, height / 2.0]]);
        Self::new([width, height], diamond, true)
    }

    fn new([width, height]: Point, tiles_to_screen: Linear, is_isometric: bool) -> Self {
        let pixels_across = if is_isometric { height } else { width };
        let pixels_to_tiles = Linear::scaling([pixels_across, height]).inverse();
        Self {
            is_isometric,
            tile_size: [width, height],
            skew: [0.0; 2],
            pixels_to_tiles,
            screen_to_tiles: tiles_to_screen.inverse(),
            pixels_to_screen: pixels_to_tiles.then(tiles_to_screen),
        }
    }

    /// The size of the rectangle around a cell on the screen, which a skew enlarges.
    pub fn cell_size(&self) -> Point {
        [X, Y].map(|axis| self.tile_size[axis] + self.skew[axis].abs())
    }

    /// A cell's corners, clockwise from its top left one, in the rectangle around it. This is not
    /// for an isometric map.
    pub fn cell_corners(&self) -> [Point; 4] {
        let [width, height] = self.tile_size;
        let [across, down] = self.skew;
        let [x, y] = self.skew.map(|it| (-it).max(0.0));
        [
            [x, y],
            [x + width, y + down],
            [x + width + across, y + height + down],
            [x + across, y + height],
        ]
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
