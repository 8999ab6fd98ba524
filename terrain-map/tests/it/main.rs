//! Tests of the public library and of the program.

mod csv;
mod csv_dialects;
mod data;
mod details;
mod game_map;
mod grid;
mod legend;
mod legend_tiles;
#[cfg(feature = "cli")]
mod program;
mod reading;
mod routing;
#[cfg(feature = "serde")]
mod saving;
#[cfg(feature = "serde")]
mod saving_grids;
mod scenarios;
mod searching;
#[cfg(feature = "tiled")]
mod tiled;

use terrain_map::{ConcreteTerrain, Grid, Legend};

/// A grid read with the built-in legends.
fn grid(text: &str) -> Grid {
    Grid::read(text.as_bytes(), None).unwrap()
}

fn legend(toml: &str) -> Legend {
    Legend::read(toml.as_bytes()).unwrap()
}

/// The terrains' names, with `-` for an empty tile, commas within a row and ` / ` between rows.
fn names(grid: &Grid) -> String {
    let name = |x, y| {
        grid.get(x, y)
            .map_or("-".into(), |it| it.name().replace("tile ", ""))
    };
    let row = |y| {
        (0..grid.width())
            .map(|x| name(x, y))
            .collect::<Vec<_>>()
            .join(",")
    };
    (0..grid.height()).map(row).collect::<Vec<_>>().join(" / ")
}

/// Every position and its terrain by value, for comparing grids whose ids differ.
fn tiles(grid: &Grid) -> Vec<(u32, u32, Option<ConcreteTerrain>)> {
    let tiles = grid.iter();
    tiles
        .map(|(x, y, it)| (x, y, it.as_deref().cloned()))
        .collect()
}

/// One `[[terrain]]` table, four lines long. The symbol is written as in a TOML string.
fn entry(name: &str, cost: u32, symbol: &str) -> String {
    format!("[[terrain]]\nname = \"{name}\"\ncost = {cost}\nsymbol = \"{symbol}\"\n")
}

/// A legend that gives each symbol a terrain of its own.
fn legend_of(symbols: &str) -> Legend {
    let entries = symbols.chars().map(|c| entry("land", 1, &c.to_string()));
    Legend::read(entries.collect::<String>().as_bytes()).unwrap()
}

/// The text as various editors save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', " \t\n").into(),
        text.trim_end().into(),
        format!("\n{text}\n \r\n\n").into(),
        marked.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ]
}

/// The text after a few random edits, some of which put in one of `pieces`.
fn damaged(text: &str, pieces: &[&str], rng: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let end = (start + rng.usize(..4)).min(bytes.len());
        let put = match rng.u8(..4) {
            0 => vec![],
            1 => vec![rng.u8(..)],
            _ => rng.choice(pieces).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, put);
    }
    bytes
}

fn assert_printable(text: &str) {
    let is_raw = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
    assert!(!text.contains(is_raw), "{text:?}");
}
