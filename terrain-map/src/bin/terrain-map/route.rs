//! The `route` command.

use serde::Serialize;
use terrain_map::Route;

use crate::args::{Options, RouteRequest};
use crate::ends::{answered, locate};
use crate::load::{Purpose, load};
use crate::text_map::{Marks, TextMap};
use crate::{
    Failure, Position, census::census, json, look::Looks, picture::Picture, screen::Screen,
};

#[derive(Serialize)]
struct Answer<'a> {
    cost: Option<f64>,
    path: &'a [Position],
}

pub fn run(request: &RouteRequest, options: &Options) -> Result<(), Failure> {
    let from = &request.from;
    let grid = load(Some(&from.map), options, Purpose::Routing)?;
    let start = locate(from.start, &grid, &from.map)?;
    let goal = locate(request.goal, &grid, &from.map)?;
    let mut search = grid.search().moves(from.moves.into());
    let found = match request.nearest {
        true => search.route_near(start, goal),
        false => search.route(start, goal),
    };
    let found = answered(found, &grid, start, goal)?;
    let cost = found.as_ref().ok().map(Route::cost);
    let path = found.as_ref().map_or(&[][..], Route::path);
    let end = path.last().copied().unwrap_or(goal);

    let census = census(&grid);
    let looks = Looks::new(&grid, &census, options.legend.is_some());
    if let Some(file) = &options.png {
        Picture::save(file, &grid, &looks, |it| it.draw_route(path, &[start, end]))?;
    }
    if options.json {
        crate::print(|out| json::write(out, &Answer { cost, path }))?;
    } else if let Some(cost) = cost {
        let text_map = TextMap::new(&grid, &census, &looks, Screen::of_stdout());
        let [a, way, b] = text_map.mark_symbols();
        let mut caption = format!(
            "Route ({way}) from {} ({a}) to {},{} ({b})",
            from.start, end.0, end.1
        );
        if end != goal {
            caption += &format!("\nThat is the nearest it gets to {}", request.goal);
        }
        caption += &format!("\nSteps: {}\nCost: {cost:.3}", path.len() - 1);
        let marks = Marks {
            tiles: path.iter().copied(),
            start: Some(start),
            goal: Some(end),
        };
        text_map.print(marks, &caption)?;
    }
    found.map(drop)
}
