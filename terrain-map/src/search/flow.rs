//! The way to the nearest goal, from everywhere.

use std::fmt;

use super::{Route, tree::Tree};

/// The cheapest way from every tile to the nearest of some goals, from
/// [`Search::toward`](crate::Search::toward). One flow serves any number of movers.
///
/// It borrows nothing, and does not follow later changes to the grid.
///
/// ```
/// use terrain_map::Grid;
///
/// let grid = Grid::read("..~..#.".as_bytes(), None)?;
/// let flow = grid.search().toward([(0, 0), (4, 0)])?;
/// assert_eq!((flow.next((3, 0)), flow.cost((3, 0))), (Some((4, 0)), Some(1.0)));
/// assert_eq!((flow.next((4, 0)), flow.cost((4, 0))), (None, Some(0.0)));
/// assert_eq!(flow.route((1, 0)).unwrap().path(), [(1, 0), (0, 0)]);
/// assert_eq!(flow.cost((6, 0)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Flow {
    pub(super) tree: Tree,
}

impl Flow {
    /// What it costs to get from a tile to the nearest goal, or `None` if there is no way. O(1).
    pub fn cost(&self, tile: (u32, u32)) -> Option<f64> {
        self.tree.cost(tile)
    }

    /// A cheapest route from a tile to the nearest goal, or `None` if there is none. O(steps).
    pub fn route(&self, tile: (u32, u32)) -> Option<Route> {
        self.tree.route_to_root(tile, Vec::new())
    }

    /// The tile to step to from this one. `None` at a goal, and where there is no way. O(1).
    pub fn next(&self, tile: (u32, u32)) -> Option<(u32, u32)> {
        self.cost(tile).and_then(|_| self.tree.parent(tile))
    }
}

impl fmt::Debug for Flow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Flow").finish_non_exhaustive()
    }
}
