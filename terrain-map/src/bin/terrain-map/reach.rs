//! The `reach` command.

use serde::{Serialize, Serializer};
use terrain_map::Reach;

use crate::args::{Options, ReachRequest};
use crate::ends::{answered, locate};
use crate::load::{Purpose, load};
use crate::text_map::{Marks, TextMap};
use crate::{Failure, census::census, json, look::Looks, picture::Picture, screen::Screen};

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(serialize_with = "list_tiles")]
    tiles: Option<&'a Reach>,
}

#[derive(Serialize)]
struct Tile {
    x: u32,
    y: u32,
    cost: f64,
}

fn list_tiles<S: Serializer>(reach: &Option<&Reach>, serializer: S) -> Result<S::Ok, S::Error> {
    let tiles = reach.iter().flat_map(|reach| reach.iter());
    serializer.collect_seq(tiles.map(|((x, y), cost)| Tile { x, y, cost }))
}

pub fn run(ReachRequest { from, budget }: &ReachRequest, options: &Options) -> Result<(), Failure> {
    let grid = load(Some(&from.map), options, Purpose::Routing)?;
    let start = locate(from.start, &grid, &from.map)?;
    let found = grid
        .search()
        .moves(from.moves.into())
        .within(start, *budget);
    let found = answered(found, &grid, start, start)?;
    let reach = found.as_ref().ok();

    let census = census(&grid);
    let looks = Looks::new(&grid, &census, options.legend.is_some());
    if let Some(file) = &options.png {
        Picture::save(file, &grid, &looks, |picture| {
            if let Some(reach) = reach {
                picture.draw_reach(reach);
            }
            picture.draw_route(&[], &[start]);
        })?;
    }
    if options.json {
        crate::print(|out| json::write(out, &Answer { tiles: reach }))?;
    } else if let Some(reach) = reach {
        let text_map = TextMap::new(&grid, &census, &looks, Screen::of_stdout());
        let [a, within, _] = text_map.mark_symbols();
        let count = reach.iter().len();
        let caption = format!(
            "Reach ({within}) from {} ({a})\nBudget: {budget}\nTiles: {count}",
            from.start
        );
        let marks = Marks {
            tiles: reach.iter().map(|(tile, _)| tile),
            start: Some(start),
            goal: None,
        };
        text_map.print(marks, &caption)?;
    }
    found.map(drop)
}
