//! Cheapest routes, by A*.

use std::fmt;

use pathfinding::directed::astar::astar;

use crate::{Grid, TerrainRef, flood::are_joined};

// Costs are fixed-point, so that sums are exact and equal routes tie. 2^28 steps of cost 2^32 and
// length √2, plus the estimate, stay below 2^122.
const STRAIGHT: u128 = 1 << 60;
const DIAGONAL: u128 = (2 * STRAIGHT * STRAIGHT).isqrt();

/// A flood fill covers about this many tiles in the time that A* takes over one.
const FLOOD_SPEEDUP: usize = 128;

/// The steps a mover can take.
///
/// ```
/// use terrain_map::{Grid, Moves};
///
/// let grid = Grid::read("..\n..".as_bytes(), None)?;
/// assert_eq!(grid.route((0, 0), (1, 1), Moves::Four)?.cost(), 2.0);
/// assert_eq!(grid.route((0, 0), (1, 1), Moves::Eight)?.cost(), 2f64.sqrt());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Moves {
    /// Left, right, up and down.
    Four,
    /// Diagonals too, where both tiles beside the diagonal are open.
    #[default]
    Eight,
}

impl Moves {
    fn steps(self) -> &'static [(i32, i32)] {
        #[rustfmt::skip]
        const STEPS: &[(i32, i32)] = &[
            (1, 0), (0, 1), (-1, 0), (0, -1),
            (1, 1), (-1, 1), (-1, -1), (1, -1),
        ];
        match self {
            Self::Four => &STEPS[..4],
            Self::Eight => STEPS,
        }
    }

    /// The length of the shortest way if nothing were in it.
    fn distance(self, from: (u32, u32), to: (u32, u32)) -> u128 {
        let dx = u128::from(from.0.abs_diff(to.0));
        let dy = u128::from(from.1.abs_diff(to.1));
        match self {
            Self::Four => (dx + dy) * STRAIGHT,
            Self::Eight => dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT,
        }
    }
}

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
    path: Vec<(u32, u32)>,
    cost: f64,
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

impl Grid {
    /// Finds a cheapest route that keeps off empty tiles and [blocked](Self::is_blocked) terrains.
    ///
    /// A step costs the entered tile's cost, times √2 on a diagonal. Time and memory grow with the
    /// tiles searched, which at worst are all those the start can reach. Finding that there is no
    /// route takes far less: about two bytes for each tile of the grid.
    pub fn route(
        &self,
        start: (u32, u32),
        goal: (u32, u32),
        moves: Moves,
    ) -> Result<Route, RouteError> {
        self.route_with(start, goal, moves, |terrain| {
            (!self.is_blocked(terrain.to_id())).then(|| terrain.cost())
        })
    }

    /// Like [`route`](Self::route), for a mover with its own costs.
    ///
    /// `cost_of` is asked once per terrain, and gives its cost, which may be 0, or `None` if it is
    /// closed to this mover. It has the last word: a blocked terrain is open if it gives a cost.
    ///
    /// ```
    /// use terrain_map::{Grid, Moves, TerrainRef};
    ///
    /// let grid = Grid::read("~.~\n~~~".as_bytes(), None)?;
    /// let boat = |terrain: TerrainRef| (terrain.name() == "water").then_some(1);
    /// assert_eq!(grid.route_with((0, 0), (2, 0), Moves::Eight, boat)?.path().len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route_with<'a>(
        &'a self,
        start: (u32, u32),
        goal: (u32, u32),
        moves: Moves,
        cost_of: impl FnMut(TerrainRef<'a>) -> Option<u32>,
    ) -> Result<Route, RouteError> {
        for (x, y) in [start, goal] {
            self.offset(x, y).ok_or(RouteError::OffGrid { x, y })?;
        }
        let costs: Vec<Option<u32>> = self.terrains.iter().map(cost_of).collect();
        let cost_at = |(x, y)| costs[self.tiles[self.offset(x, y)?]?.index()];
        cost_at(start).ok_or(RouteError::StartClosed)?;
        cost_at(goal).ok_or(RouteError::GoalClosed)?;

        let neighbours = |&(x, y): &(u32, u32)| {
            moves.steps().iter().filter_map(move |&(dx, dy)| {
                let next = (x.checked_add_signed(dx)?, y.checked_add_signed(dy)?);
                let cost = u128::from(cost_at(next)?);
                if dx == 0 || dy == 0 {
                    return Some((next, cost * STRAIGHT));
                }
                cost_at((next.0, y))?;
                cost_at((x, next.1))?;
                Some((next, cost * DIAGONAL))
            })
        };
        // The estimate must never exceed the true cost, so it assumes the cheapest terrain all the
        // way. If that is free the estimate is 0, and the search is Dijkstra's.
        let cheapest = costs.iter().flatten().min().map_or(0, |&c| u128::from(c));
        let estimate = |&tile: &(u32, u32)| cheapest * moves.distance(tile, goal);

        // With no route, A* would store every tile the start can reach, which is tens of gigabytes
        // on the largest grid. So once it has spent what a flood fill costs, one is run to check.
        let mut searched = 0;
        let is_over = |&tile: &(u32, u32)| {
            searched += 1;
            let is_check_due = searched == self.tiles.len().div_ceil(FLOOD_SPEEDUP);
            let (size, is_open) = ((self.width, self.height), |tile| cost_at(tile).is_some());
            tile == goal || (is_check_due && !are_joined(size, start, goal, is_open))
        };
        let found = astar(&start, neighbours, estimate, is_over);
        let found = found.filter(|(path, _)| path.last() == Some(&goal));
        let (path, cost) = found.ok_or(RouteError::Unreachable)?;
        let cost = cost as f64 / STRAIGHT as f64;
        Ok(Route { path, cost })
    }
}

/// Why there is no [`Route`].
///
/// ```
/// use terrain_map::{Grid, Moves, RouteError};
///
/// let grid = Grid::read(".#.".as_bytes(), None)?;
/// assert_eq!(grid.route((0, 0), (1, 0), Moves::Eight), Err(RouteError::GoalClosed));
/// assert_eq!(grid.route((0, 0), (2, 0), Moves::Eight), Err(RouteError::Unreachable));
/// # Ok::<(), terrain_map::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RouteError {
    /// An end lies outside the grid.
    OffGrid {
        /// Its column.
        x: u32,
        /// Its row.
        y: u32,
    },
    /// The start is empty or closed to the mover. The goal may be too.
    StartClosed,
    /// The goal is empty or closed to the mover.
    GoalClosed,
    /// Both ends are open, but nothing joins them.
    Unreachable,
}

impl fmt::Display for RouteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffGrid { x, y } => write!(f, "({x},{y}) is off the grid"),
            Self::StartClosed => f.write_str("the start is on a closed tile"),
            Self::GoalClosed => f.write_str("the goal is on a closed tile"),
            Self::Unreachable => f.write_str("no route joins the start and the goal"),
        }
    }
}

impl std::error::Error for RouteError {}
