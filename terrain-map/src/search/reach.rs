//! Where a mover can get to.

use std::fmt;

use super::{Route, Tile, tree::Tree};

/// The tiles that a mover can reach within a budget, from [`Search::within`](crate::Search::within).
///
/// It borrows nothing, and does not follow later changes to the grid.
///
/// ```
/// use terrain_map::Grid;
///
/// let grid = Grid::read("..:~.".as_bytes(), None)?;
/// let reach = grid.search().within((0, 0), 3.0)?;
/// let tiles: Vec<_> = reach.iter().collect();
/// assert_eq!(tiles, [((0, 0), 0.0), ((1, 0), 1.0), ((2, 0), 3.0)]);
/// assert_eq!(reach.cost((3, 0)), None);
/// assert_eq!(reach.route((2, 0)).unwrap().path(), [(0, 0), (1, 0), (2, 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Reach {
    pub(super) tree: Tree,
    /// Cheapest first.
    pub(super) tiles: Vec<Tile>,
}

impl Reach {
    /// What it costs to get to a tile, or `None` if it is out of reach. O(1).
    pub fn cost(&self, tile: (u32, u32)) -> Option<f64> {
        self.tree.cost(tile)
    }

    /// A cheapest route from the start to a tile, or `None` if it is out of reach. O(steps).
    pub fn route(&self, tile: (u32, u32)) -> Option<Route> {
        self.tree.route_from_root(tile, Vec::new())
    }

    /// Every tile in reach as `((x, y), cost)`: the start, and then the rest, cheapest first.
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = ((u32, u32), f64)> + DoubleEndedIterator + Clone {
        let cost = |tile| self.cost(tile).expect("every listed tile was reached");
        self.tiles.iter().map(move |&tile| (tile, cost(tile)))
    }
}

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
