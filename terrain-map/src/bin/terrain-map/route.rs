//! The `route` command.

use std::cell::LazyCell;

use serde::Serialize;
use terrain_map::{Grid, Route, RouteError, TerrainRef};

use crate::{
    Failure, Position,
    args::{Options, Point, RouteRequest},
    census::census,
    json,
    palette::Palette,
    picture,
    text_map::TextMap,
};

#[derive(Serialize)]
struct Answer<'a> {
    cost: Option<f64>,
    path: &'a [Position],
}

pub fn run(request: &RouteRequest, options: &Options) -> Result<(), Failure> {
    let grid = crate::load(Some(&request.map), options)?;
    let start = locate(request.start, &grid, request)?;
    let goal = locate(request.goal, &grid, request)?;
    let mover = Mover::new(&grid, start, options);
    let found = grid.route_with(start, goal, request.moves.into(), |it| mover.cost(it));
    let answer = Answer {
        cost: found.as_ref().ok().map(Route::cost),
        path: found.as_ref().map_or(&[], Route::path),
    };

    // Only drawing needs these, and the census reads every tile.
    let census = LazyCell::new(|| census(&grid));
    let palette = LazyCell::new(|| Palette::new(&grid, &census));
    if let Some(file) = &options.png {
        picture::save(file, &grid, &palette, answer.path, &[start, goal])?;
    }
    if options.json {
        crate::print(|out| json::write(out, &answer))?;
    } else if let Some(cost) = answer.cost {
        let text_map = TextMap::new(&grid, &census, &palette);
        let [a, way, b] = text_map.marks();
        let RouteRequest { start, goal, .. } = request;
        crate::print(|out| {
            text_map.draw(out, answer.path)?;
            writeln!(out, "Route ({way}) from {start} ({a}) to {goal} ({b})")?;
            writeln!(out, "Steps: {}", answer.path.len() - 1)?;
            writeln!(out, "Cost: {cost:.3}")
        })?;
    }
    found.map(drop).map_err(|error| {
        Failure::NoRoute(match error {
            RouteError::StartClosed => mover.explain_closed("start", start),
            RouteError::GoalClosed => mover.explain_closed("goal", goal),
            _ => format!("{} is unreachable from {}", request.goal, request.start),
        })
    })
}

fn locate(point: Point, grid: &Grid, request: &RouteRequest) -> Result<Position, Failure> {
    let within = |n: i64, side: u32| u32::try_from(n).ok().filter(|&n| n < side);
    let position = within(point.x, grid.width()).zip(within(point.y, grid.height()));
    position.ok_or_else(|| {
        let (right, bottom) = (grid.width() - 1, grid.height() - 1);
        let cause = format!("{point} is off the map, which runs from 0,0 to {right},{bottom}");
        Failure::of(request.map.display(), cause)
    })
}

/// Keeps off blocked terrains, and under the built-in Moving AI legend never crosses the shore.
struct Mover<'a> {
    grid: &'a Grid,
    water: Option<TerrainRef<'a>>,
    is_afloat: bool,
}

impl<'a> Mover<'a> {
    fn new(grid: &'a Grid, (x, y): Position, options: &Options) -> Self {
        // Of the built-in legends, only the one for Moving AI maps has this terrain.
        let water = grid.terrains().find("water", 1, 'W');
        let water = water.filter(|_| options.legend.is_none());
        let is_afloat = water.is_some() && grid.get(x, y) == water;
        Self {
            grid,
            water,
            is_afloat,
        }
    }

    fn cost(&self, terrain: TerrainRef<'a>) -> Option<u32> {
        let is_water = Some(terrain) == self.water;
        let is_open = !self.grid.is_blocked(terrain.to_id()) && is_water == self.is_afloat;
        is_open.then(|| terrain.cost())
    }

    fn explain_closed(&self, end: &str, (x, y): Position) -> String {
        let why = match self.grid.get(x, y) {
            None => "it is empty".to_owned(),
            Some(terrain) if self.grid.is_blocked(terrain.to_id()) => terrain.name().to_owned(),
            Some(_) if self.is_afloat => "a route that starts on water stays on water".to_owned(),
            Some(_) => "a route that starts on land stays off water".to_owned(),
        };
        format!("the {end} {x},{y} is on a closed tile ({why})")
    }
}
