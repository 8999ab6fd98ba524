//! The answer to a search for one goal.

/// A cheapest way between two tiles.
///
/// ```
/// use terrain_map::{Grid, Moves};
///
/// let grid = Grid::read(".#.\n..~".as_bytes(), None)?;
/// let route = grid.route((0, 0), (2, 0), Moves::Eight)?;
/// assert_eq!(route.path(), [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]);
/// assert_eq!(route.cost(), 6.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(super) path: Vec<(u32, u32)>,
    pub(super) cost: f64,
}

impl Route {
    /// The `(x, y)` of every tile on the way, both ends included.
    pub fn path(&self) -> &[(u32, u32)] {
        &self.path
    }

    /// The sum of the steps' costs. The tile the route starts on is free.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}
