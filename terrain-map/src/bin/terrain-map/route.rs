//! The `route` command.

use serde::Serialize;
use terrain_map::Route;

use crate::{
    Failure, Position,
    args::{Options, RouteRequest},
    census::census,
    ends::{answered, locate},
    json,
    load::load,
    palette::Palette,
    picture::Picture,
    screen::Screen,
    text_map::{Marks, TextMap},
};

#[derive(Serialize)]
struct Answer<'a> {
    cost: Option<f64>,
    path: &'a [Position],
}

pub fn run(RouteRequest { from, goal }: &RouteRequest, options: &Options) -> Result<(), Failure> {
    let grid = load(Some(&from.map), options)?;
    let start = locate(from.start, &grid, &from.map)?;
    let end = locate(*goal, &grid, &from.map)?;
    let found = answered(grid.route(start, end, from.moves.into()), &grid, start, end)?;
    let cost = found.as_ref().ok().map(Route::cost);
    let path = found.as_ref().map_or(&[][..], Route::path);

    let census = census(&grid);
    let palette = Palette::new(&grid, &census);
    if let Some(file) = &options.png {
        Picture::save(file, &grid, &palette, |it| {
            it.draw_route(path, &[start, end])
        })?;
    }
    if options.json {
        crate::print(|out| json::write(out, &Answer { cost, path }))?;
    } else if let Some(cost) = cost {
        let text_map = TextMap::new(&grid, &census, &palette, Screen::of_stdout());
        let ([a, way, b], steps) = (text_map.mark_symbols(), path.len() - 1);
        let caption = format!(
            "Route ({way}) from {} ({a}) to {goal} ({b})\nSteps: {steps}\nCost: {cost:.3}",
            from.start
        );
        let marks = Marks {
            tiles: path.iter().copied(),
            start: Some(start),
            goal: Some(end),
        };
        text_map.print(marks, &caption)?;
    }
    found.map(drop)
}
