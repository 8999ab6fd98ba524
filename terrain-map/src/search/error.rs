//! Why a search has no answer.

use std::fmt;

use crate::memory::OutOfMemory;

/// Why there is no [`Route`](crate::Route), [`Reach`](crate::Reach) or [`Flow`](crate::Flow).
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
    /// The goal is empty, closed to the mover, or in another medium than the start.
    GoalClosed,
    /// Both ends are open, but nothing joins them.
    Unreachable,
    /// The budget is negative, or is not a number.
    InvalidBudget,
    /// The search could not get the memory it needed. It has given back what it held.
    OutOfMemory,
}

impl fmt::Display for RouteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffGrid { x, y } => write!(f, "({x},{y}) is off the grid"),
            Self::StartClosed => f.write_str("the start is on a closed tile"),
            Self::GoalClosed => f.write_str("the goal is on a closed tile"),
            Self::Unreachable => f.write_str("no route joins the start and the goal"),
            Self::InvalidBudget => f.write_str("the budget must be a number, 0 or more"),
            Self::OutOfMemory => f.write_str("there is not enough memory for the search"),
        }
    }
}

impl std::error::Error for RouteError {}

impl From<OutOfMemory> for RouteError {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}
