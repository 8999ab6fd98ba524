//! Rectangles in a map's own coordinates, which may be negative.

use crate::{Grid, read::lines::over_tile_limit};

/// A rectangle that stops short of `right` and `bottom`.
#[derive(Clone, Copy, PartialEq)]
pub struct Bounds {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Bounds {
    pub fn of<T: Into<i64> + Copy>((x, y): (T, T), (width, height): (u32, u32)) -> Self {
        Self {
            left: x.into(),
            top: y.into(),
            right: x.into() + i64::from(width),
            bottom: y.into() + i64::from(height),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// A position's place among those of the rectangle, row by row, if it is one of them.
    #[inline]
    pub fn place_of(self, x: i64, y: i64) -> Option<usize> {
        let is_inside =
            (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y);
        is_inside.then(|| ((y - self.top) * (self.right - self.left) + x - self.left) as usize)
    }

    /// How many positions it has.
    pub fn count(self) -> usize {
        ((self.right - self.left) * (self.bottom - self.top)) as usize
    }

    /// The size, if a grid can have it and it holds a tile. Messages call the rectangle `what`.
    pub fn size(self, what: &str) -> Result<(u32, u32), String> {
        let width = self.right - self.left;
        let height = self.bottom - self.top;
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
