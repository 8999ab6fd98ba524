//! The `show` command.

use std::{
    io::{self, Write},
    path::Path,
};

use serde::Serialize;
use terrain_map::{ConcreteTerrain, Grid, TerrainId};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::{
    Failure,
    args::Options,
    census::{Census, census},
    json,
    palette::Palette,
    picture,
    printable::printable,
    text_map::{Glyph, TextMap},
};

#[derive(Serialize)]
struct Summary<'a> {
    width: u32,
    height: u32,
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
}

pub fn run(map: Option<&Path>, options: &Options) -> Result<(), Failure> {
    let grid = crate::load(map, options)?;
    let census = census(&grid);
    let palette = Palette::new(&grid, &census);
    if let Some(file) = &options.png {
        picture::save(file, &grid, &palette, &[], &[])?;
    }
    let summary = summarize(&grid, &census);
    if options.json {
        return crate::print(|out| json::write(out, &summary));
    }
    let text_map = TextMap::new(&grid, &census, &palette);
    crate::print(|out| {
        text_map.draw(out, &[])?;
        write_terrains(out, &grid, &census, &text_map)?;
        let (width, height, cells) = (summary.width, summary.height, summary.cells);
        writeln!(out, "\nSize: {width} x {height}, {cells} cells")?;
        writeln!(out, "Total cost: {}", summary.total_cost)?;
        write_memory(out, &grid, &census)
    })
}

fn summarize<'a>(grid: &Grid, census: &'a Census) -> Summary<'a> {
    let terrains = census.iter().map(|(terrain, cells)| TerrainSummary {
        id: terrain.to_id().get(),
        name: terrain.name(),
        cost: terrain.cost(),
        symbol: terrain.symbol(),
        cells: *cells,
    });
    let terrains: Vec<_> = terrains.collect();
    Summary {
        width: grid.width(),
        height: grid.height(),
        cells: terrains.iter().map(|it| it.cells).sum(),
        total_cost: terrains
            .iter()
            .map(|it| it.cells * u64::from(it.cost))
            .sum(),
        terrains,
    }
}

fn write_terrains(
    out: &mut dyn Write,
    grid: &Grid,
    census: &Census,
    text_map: &TextMap,
) -> io::Result<()> {
    /// One long name should not push every other row off the screen.
    const MAX_NAME_COLUMNS: usize = 32;
    let names: Vec<_> = census.iter().map(|(it, _)| printable(it.name())).collect();
    let name_width = names.iter().map(|name| name.width()).fold(4, usize::max);
    let name_width = name_width.min(MAX_NAME_COLUMNS);
    let digits = |most: Option<u64>| most.unwrap_or(0).to_string().len();
    let id_width = digits(Some(census.len() as u64)).max(2);
    let cost_width = digits(census.iter().map(|(it, _)| it.cost().into()).max()).max(4);
    let cells_width = digits(census.iter().map(|&(_, cells)| cells).max()).max(5);
    // The formatter pads by characters, and a terminal by columns.
    let spaces = |width: usize, used: usize| " ".repeat(width.saturating_sub(used));

    writeln!(
        out,
        "{:>id_width$}  {:name_width$}  {:>cost_width$}  symbol  {:>cells_width$}",
        "id", "name", "cost", "cells"
    )?;
    for (&(terrain, cells), name) in census.iter().zip(names) {
        let (id, cost) = (terrain.to_id(), terrain.cost());
        let Glyph { symbol, style } = text_map.glyph(Some(terrain));
        let after_name = spaces(name_width, name.width());
        let after_symbol = spaces(4, symbol.width().unwrap_or(0));
        let blocked = if grid.is_blocked(id) { "  blocked" } else { "" };
        write!(out, "{:id_width$}  {name}{after_name}  ", id.get())?;
        write!(out, "{cost:cost_width$}  {style} {symbol} {style:#}")?;
        writeln!(out, "{after_symbol}  {cells:cells_width$}{blocked}")?;
    }
    Ok(())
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
    writeln!(out, "Memory with shared terrains: {shared} bytes")?;
    writeln!(
        out,
        "With one terrain per cell: {unshared} bytes ({ratio:.1}x)"
    )
}
