//! Routes, ranges and flows.

mod cost;
mod error;
mod explore;
mod flood;
mod flow;
mod moves;
mod nearest;
mod queries;
mod queue;
mod reach;
mod route;
mod rules;
mod tree;

use std::fmt;

pub use error::RouteError;
pub use flow::Flow;
pub use moves::Moves;
pub use reach::Reach;
pub use route::Route;

use crate::{Grid, TerrainRef};
use queries::{Buffers, Query};
use rules::{Ground, Rules};

/// A column and a row.
type Tile = (u32, u32);

/// The tiles to keep off, if there are any. It hides their type, so the search is compiled once.
struct Avoid<'a>(Option<&'a mut dyn FnMut(Tile) -> bool>);

impl Avoid<'_> {
    #[inline]
    fn has(&mut self, tile: Tile) -> bool {
        self.0.as_mut().is_some_and(|is_avoided| is_avoided(tile))
    }

    fn is_some(&self) -> bool {
        self.0.is_some()
    }
}

/// One mover's rules on one grid, and the memory that its searches use again.
///
/// A step costs the entered tile's cost, times √2 on a diagonal, and a diagonal needs both tiles
/// beside it open. Empty tiles are closed. Until told otherwise a search has eight moves, keeps off
/// [blocked](Grid::is_blocked) terrains, and stays in one [medium](Grid::medium).
///
/// Time and memory grow with the tiles searched, at about 17 bytes each, and not with the grid.
///
/// ```
/// use terrain_map::{Grid, Moves};
///
/// let grid = Grid::read("....\n.~~.".as_bytes(), None)?;
/// let units = [(1, 0)];
/// let mut search = grid.search().moves(Moves::Four).avoid(|tile| units.contains(&tile));
///
/// assert_eq!(search.route((0, 0), (2, 0))?.cost(), 8.0);
/// assert_eq!(search.within((0, 0), 4.0)?.iter().len(), 3);
/// assert_eq!(search.toward([(3, 1)])?.next((0, 0)), Some((0, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a search does nothing until it is asked for a route, a reach or a flow"]
pub struct Search<'g, A = fn((u32, u32)) -> bool> {
    grid: &'g Grid,
    moves: Moves,
    /// The grid's own are worked out at the first query, unless others have been given.
    rules: Option<Rules<'g>>,
    avoid: Option<A>,
    buffers: Buffers,
}

impl<'g, A> Search<'g, A> {
    /// Sets the steps that the mover can take.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Gives the mover its own costs.
    ///
    /// `cost_of` is asked now, once per terrain, and gives its cost, which may be 0, or `None` if
    /// it is closed to this mover. It has the last word: a blocked terrain is open if it gives a
    /// cost, and media no longer part the tiles.
    pub fn costs(self, mut cost_of: impl FnMut(TerrainRef<'g>) -> Option<u32>) -> Self {
        let ground_of = |terrain| cost_of(terrain).map(|cost| Ground { cost, medium: 0 });
        let rules = Some(Rules::new(self.grid, ground_of));
        Self { rules, ..self }
    }

    /// Keeps the mover off the tiles `(x, y)` for which `is_avoided` is true, such as those that
    /// other units stand on. It replaces any earlier test, and the search keeps its memory.
    ///
    /// An avoided tile may begin a route or be its stated goal, but no route passes through it,
    /// and no reach includes it except as the start. It does not close a diagonal beside it.
    /// `is_avoided` is asked only of open tiles, and may be asked of one several times.
    pub fn avoid<B: FnMut((u32, u32)) -> bool>(self, is_avoided: B) -> Search<'g, B> {
        self.with_avoid(Some(is_avoided))
    }

    /// Drops the test given to [`avoid`](Self::avoid), and so ends whatever it borrowed.
    ///
    /// ```
    /// use terrain_map::Grid;
    ///
    /// let grid = Grid::read("....".as_bytes(), None)?;
    /// let mut units = [(1, 0), (0, 0)];
    /// let mut search = grid.search();
    /// for unit in 0..units.len() {
    ///     let mut careful = search.avoid(|tile| units.contains(&tile));
    ///     let (farthest, _) = careful.within(units[unit], 2.0)?.iter().last().unwrap();
    ///     search = careful.avoid_nothing();
    ///     units[unit] = farthest;
    /// }
    /// assert_eq!(units, [(3, 0), (2, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn avoid_nothing(self) -> Search<'g> {
        self.with_avoid(None)
    }

    fn with_avoid<B>(self, avoid: Option<B>) -> Search<'g, B> {
        Search {
            grid: self.grid,
            moves: self.moves,
            rules: self.rules,
            avoid,
            buffers: self.buffers,
        }
    }
}

impl<A: FnMut((u32, u32)) -> bool> Search<'_, A> {
    /// Finds a cheapest route. A goal in another medium than the start is closed.
    ///
    /// At worst it searches every tile that the start can reach. Finding that there is no route
    /// takes far less: under a byte for each tile of the grid.
    pub fn route(&mut self, start: (u32, u32), goal: (u32, u32)) -> Result<Route, RouteError> {
        self.ask(|query| query.route(start, goal))
    }

    /// Like [`route`](Self::route), but if the goal is closed or cut off, leads to the reachable
    /// tile that is nearest to it in a straight line. Of several, it takes the cheapest.
    ///
    /// That may be the start itself. It still fails if the start is closed or an end is off the
    /// grid. If the open tiles nearest to the goal are cut off too, it floods all that the start can
    /// reach, at a bit for each tile of the grid.
    ///
    /// ```
    /// use terrain_map::Grid;
    ///
    /// let grid = Grid::read("..#.".as_bytes(), None)?;
    /// assert_eq!(grid.search().route_near((0, 0), (3, 0))?.path(), [(0, 0), (1, 0)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route_near(&mut self, start: (u32, u32), goal: (u32, u32)) -> Result<Route, RouteError> {
        // Mostly the goal is open or is a wall with open ground beside it, and no flood is needed.
        let open = self.ask(|query| query.nearest_open(start, goal))?;
        match self.cheapest_route(start, open) {
            Err(RouteError::Unreachable) => {
                let reachable = self.ask(|query| query.nearest_reachable(start, goal))?;
                self.cheapest_route(start, reachable)
            }
            found => found,
        }
    }

    fn cheapest_route(&mut self, start: Tile, goals: Vec<Tile>) -> Result<Route, RouteError> {
        let mut best = None::<Route>;
        for goal in goals {
            match self.route(start, goal) {
                Ok(route) if best.as_ref().is_none_or(|it| route.cost < it.cost) => {
                    best = Some(route)
                }
                Ok(_) | Err(RouteError::Unreachable) => {}
                Err(error) => return Err(error),
            }
        }
        best.ok_or(RouteError::Unreachable)
    }

    /// Finds the tiles that cost at most `budget` to reach, the start included.
    ///
    /// The budget may be infinite. One that is negative or NaN is an error.
    pub fn within(&mut self, start: (u32, u32), budget: f64) -> Result<Reach, RouteError> {
        self.ask(|query| query.within(start, budget))
    }

    /// Finds the cheapest way from every tile to the nearest of the goals.
    ///
    /// It searches every tile that has such a way. A goal that is closed or off the grid is an
    /// error. With no goals, nothing has a cost.
    pub fn toward(
        &mut self,
        goals: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<Flow, RouteError> {
        self.ask(|query| query.toward(&mut goals.into_iter()))
    }

    fn ask<T>(
        &mut self,
        run: impl FnOnce(Query) -> Result<T, RouteError>,
    ) -> Result<T, RouteError> {
        let answer = run(Query {
            rules: self.rules.get_or_insert_with(|| Rules::of(self.grid)),
            moves: self.moves,
            avoid: Avoid(self.avoid.as_mut().map(|it| it as _)),
            buffers: &mut self.buffers,
        });
        // Even reporting the failure needs some memory.
        if let Err(RouteError::OutOfMemory) = answer {
            self.buffers = Buffers::default();
        }
        answer
    }
}

impl<A> fmt::Debug for Search<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}

impl Grid {
    /// Begins a [`Search`], with eight moves and the grid's own rules.
    pub fn search(&self) -> Search<'_> {
        Search {
            grid: self,
            moves: Moves::Eight,
            rules: None,
            avoid: None,
            buffers: Buffers::default(),
        }
    }

    /// Finds a cheapest route that keeps off empty tiles and [blocked](Self::is_blocked) terrains,
    /// and stays in the start's [medium](Self::medium).
    ///
    /// It is short for [`Search::route`] on a new [search](Self::search).
    pub fn route(
        &self,
        start: (u32, u32),
        goal: (u32, u32),
        moves: Moves,
    ) -> Result<Route, RouteError> {
        self.search().moves(moves).route(start, goal)
    }

    /// Like [`route`](Self::route), for a mover with its own costs, as [`Search::costs`] takes them.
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
        self.search().moves(moves).costs(cost_of).route(start, goal)
    }
}
