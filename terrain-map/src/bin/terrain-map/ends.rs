//! The tiles that the command line names, and why a search from them fails.

use std::path::Path;

use terrain_map::printable::shortened;
use terrain_map::{Grid, RouteError};

use crate::{Failure, Position, args::Point, load::name_of};

pub fn locate(point: Point, grid: &Grid, map: &Path) -> Result<Position, Failure> {
    let within = |n: i64, side: u32| u32::try_from(n).ok().filter(|&n| n < side);
    let position = within(point.x, grid.width()).zip(within(point.y, grid.height()));
    position.ok_or_else(|| {
        let right = grid.width() - 1;
        let bottom = grid.height() - 1;
        let cause = format!("{point} is off the map, which runs from 0,0 to {right},{bottom}");
        Failure::of(name_of(map), cause)
    })
}

/// Separates an answer, which may be that there is no way, from a search that broke down.
pub fn answered<T>(
    found: Result<T, RouteError>,
    grid: &Grid,
    start: Position,
    goal: Position,
) -> Result<Result<T, Failure>, Failure> {
    let try_nearest = "; --nearest goes as near as it can";
    let reason = match found {
        Ok(found) => return Ok(Ok(found)),
        Err(RouteError::StartClosed) => {
            explain_closed("start", grid, start, start) + "; `show` draws the open tiles"
        }
        Err(RouteError::GoalClosed) => explain_closed("goal", grid, start, goal) + try_nearest,
        Err(RouteError::Unreachable) => {
            let (x, y) = goal;
            let (from_x, from_y) = start;
            format!("{x},{y} is unreachable from {from_x},{from_y}{try_nearest}")
        }
        Err(error) => return Err(Failure::BadInput(error.to_string())),
    };
    Ok(Err(Failure::NoRoute(reason)))
}

fn explain_closed(end: &str, grid: &Grid, start: Position, (x, y): Position) -> String {
    let excerpt = |name| shortened(name, 40, 0);
    let medium_at = |(x, y)| grid.medium(grid.get(x, y)?.to_id()).map(excerpt);
    let why = match (grid.get(x, y), medium_at(start)) {
        (None, _) => "it is empty".to_owned(),
        (Some(terrain), _) if grid.is_blocked(terrain.to_id()) => excerpt(terrain.name()),
        (_, Some(ours)) => format!("a route that starts on {ours} stays on {ours}"),
        (_, None) => {
            let theirs = medium_at((x, y)).unwrap_or_default();
            format!("a route that starts on land stays off {theirs}")
        }
    };
    format!("the {end} {x},{y} is on a closed tile ({why})")
}
