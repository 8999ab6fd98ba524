//! The part of a map that is not shared.

use std::ops::Deref;

use crate::Terrain;

/// A position and a handle to the terrain there.
///
/// The handle `H` is anything that derefs to a [`Terrain`], such as a
/// [`TerrainRef`](crate::TerrainRef) or a `&dyn Terrain`.
///
/// ```
/// use terrain_map::{Cell, TerrainFactory};
///
/// let factory = TerrainFactory::new();
/// let cell = Cell::new(factory.get("water", 3, '~'), 2, 0);
/// assert_eq!(cell.render(), "[water, cost 3] '~' at (2,0)");
/// assert_eq!((cell.cost(), cell.terrain().name()), (3, "water"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell<H> {
    terrain: H,
    x: i32,
    y: i32,
}

impl<H: Deref<Target: Terrain>> Cell<H> {
    /// Places a terrain at a position.
    pub fn new(terrain: H, x: i32, y: i32) -> Self {
        Self { terrain, x, y }
    }

    /// The terrain's rendering at this position.
    pub fn render(&self) -> String {
        self.terrain.render(self.x, self.y)
    }

    /// The terrain's cost.
    pub fn cost(&self) -> u32 {
        self.terrain.cost()
    }

    /// The handle to the terrain.
    pub fn terrain(&self) -> &H {
        &self.terrain
    }

    /// The column.
    pub fn x(&self) -> i32 {
        self.x
    }

    /// The row.
    pub fn y(&self) -> i32 {
        self.y
    }
}
