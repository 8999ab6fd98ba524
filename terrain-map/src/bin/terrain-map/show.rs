//! The `show` command.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc;

use serde::Serialize;
use terrain_map::{ConcreteTerrain, Grid, TerrainId};

use crate::census::{Census, census};
use crate::load::{Purpose, load, name_of};
use crate::text_map::{Marks, TextMap};
use crate::{Failure, args::Options, json, look::Looks, picture::Picture, screen::Screen, table};

#[derive(Serialize)]
struct Summary<'a> {
    width: u32,
    height: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<(i32, i32)>,
    cells: u64,
    total_cost: u64,
    terrains: Vec<TerrainSummary<'a>>,
}

#[derive(Serialize)]
struct TerrainSummary<'a> {
    id: u32,
    name: &'a str,
    cost: u32,
    symbol: char,
    cells: u64,
    blocked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    medium: Option<&'a str>,
}

pub fn run(map: Option<&Path>, options: &Options) -> Result<(), Failure> {
    let (later, advice) = mpsc::channel();
    let grid = load(map, options, Purpose::Drawing(&later))?;
    let shown = show(&grid, options);
    // It comes last, or the map would scroll it away.
    for advice in advice.try_iter() {
        crate::warn(map.map(name_of).unwrap_or_default(), &advice);
    }
    shown
}

fn show(grid: &Grid, options: &Options) -> Result<(), Failure> {
    let census = census(grid);
    let looks = Looks::new(grid, &census, options.legend.is_some());
    if let Some(file) = &options.png {
        Picture::save(file, grid, &looks, |_| {})?;
    }
    let summary = summarize(grid, &census);
    if options.json {
        return crate::print(|out| json::write(out, &summary));
    }
    let screen = Screen::of_stdout();
    let text_map = TextMap::new(grid, &census, &looks, screen);
    let drawing = text_map.drawing(Marks::none(), 0)?;
    let write_facts = |out: &mut dyn Write| {
        table::write(out, grid, &census, &text_map, screen)?;
        let width = summary.width;
        let height = summary.height;
        let cells = summary.cells;
        writeln!(out, "\nSize: {width} x {height}, {cells} cells")?;
        if let Some((x, y)) = summary.origin {
            writeln!(out, "Origin: 0,0 is {x},{y} in Tiled")?;
        }
        writeln!(out, "Total cost: {}", summary.total_cost)?;
        write_memory(out, grid, &census)
    };
    // A blank line, and the figures.
    let figures = 5 + u32::from(summary.origin.is_some());
    let lines = drawing.height() + table::height(&census) + figures;
    crate::print(|out| {
        if screen.size.is_none_or(|(_, rows)| lines < rows) {
            drawing.write(out)?;
            return write_facts(out);
        }
        // Something must scroll away, and it should not be the top of the map.
        write_facts(out)?;
        writeln!(out)?;
        drawing.write(out)
    })
}

fn summarize<'a>(grid: &'a Grid, census: &'a Census) -> Summary<'a> {
    let terrains = census.iter().map(|(terrain, cells)| TerrainSummary {
        id: terrain.to_id().get(),
        name: terrain.name(),
        cost: terrain.cost(),
        symbol: terrain.symbol(),
        cells: *cells,
        blocked: grid.is_blocked(terrain.to_id()),
        color: (grid.color(terrain.to_id())).map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")),
        medium: grid.medium(terrain.to_id()),
    });
    let terrains: Vec<_> = terrains.collect();
    let costs = terrains.iter().map(|it| it.cells * u64::from(it.cost));
    Summary {
        width: grid.width(),
        height: grid.height(),
        origin: Some(grid.origin()).filter(|&it| it != (0, 0)),
        cells: terrains.iter().map(|it| it.cells).sum(),
        total_cost: costs.sum(),
        terrains,
    }
}

/// Compares the bytes asked of the allocator with those of a grid that held a whole terrain, name
/// included, in every cell.
fn write_memory(out: &mut dyn Write, grid: &Grid, census: &Census) -> io::Result<()> {
    let tiles = u64::from(grid.width()) * u64::from(grid.height());
    let names: usize = grid.terrains().iter().map(|it| it.name().len()).sum();
    let terrains = (grid.terrains().memory_usage() + names) as u64;
    let shared = tiles * size_of::<Option<TerrainId>>() as u64 + terrains;
    let object = |name: &str| (size_of::<ConcreteTerrain>() + name.len()) as u64;
    let unshared = census.iter().map(|(it, cells)| cells * object(it.name()));
    let unshared: u64 = unshared.sum();
    let ratio = unshared as f64 / shared as f64;
    // On a tiny map, or one that is nearly all empty tiles, the ratio would round to nothing.
    let verdict = if ratio < 0.1 {
        "too few cells for sharing to pay".to_owned()
    } else {
        format!("{ratio:.1}x")
    };
    writeln!(out, "Memory with shared terrains: {shared} bytes")?;
    writeln!(
        out,
        "With one terrain per cell: {unshared} bytes ({verdict})"
    )
}
