//! The table of a map's terrains.

use std::cmp::Reverse;
use std::io::{self, Write};

use terrain_map::printable::printable;
use terrain_map::{Grid, TerrainRef};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text_map::{Glyph, TextMap};
use crate::{census::Census, screen::Screen};

const TERMINAL_COLUMNS: usize = 40;
/// In a pipe names are whole, but one long name should not push every other row aside.
const PIPE_NAME_COLUMNS: usize = 32;
const TERMINAL_MEDIUM_COLUMNS: usize = 8;
/// On a terminal. A longer table gives the last of them to a note of what it leaves out.
const MAX_ROWS: usize = 16;

/// The lines that it takes on a terminal.
pub fn height(census: &Census) -> u32 {
    1 + census.len().min(MAX_ROWS) as u32
}

/// On a terminal the columns are closer, long names are cut, `blocked` stands for the cost, and a
/// long table keeps only its commonest rows.
pub fn write(
    out: &mut dyn Write,
    grid: &Grid,
    census: &Census,
    text_map: &TextMap,
    screen: Screen,
) -> io::Result<()> {
    if screen.size.is_none() || census.len() <= MAX_ROWS {
        return write_rows(out, grid, census, text_map, screen);
    }
    let mut rows = census.to_vec();
    rows.sort_by_key(|&(_, cells)| Reverse(cells));
    let (commonest, rest) = rows.split_at(MAX_ROWS - 1);
    write_rows(out, grid, commonest, text_map, screen)?;
    writeln!(out, "and {} rarer; a pipe gets them all", rest.len())
}

fn write_rows(
    out: &mut dyn Write,
    grid: &Grid,
    census: &Census,
    text_map: &TextMap,
    screen: Screen,
) -> io::Result<()> {
    let is_narrow = screen.size.is_some();
    let fitted = |text: &str, columns| {
        let text = printable(text);
        if is_narrow { cut(text, columns) } else { text }
    };
    let medium_of = |terrain: TerrainRef| {
        let medium = grid.medium(terrain.to_id());
        medium.map(|it| fitted(it, TERMINAL_MEDIUM_COLUMNS))
    };
    let cost_of = |terrain: TerrainRef| {
        if is_narrow && grid.is_blocked(terrain.to_id()) {
            return "blocked".to_owned();
        }
        terrain.cost().to_string()
    };
    let widest = |heading: &str, text: &dyn Fn(TerrainRef, u64) -> String| {
        let widths = census.iter().map(|&(it, cells)| text(it, cells).width());
        widths.fold(heading.len(), usize::max)
    };
    let id_width = widest("id", &|it, _| it.to_id().get().to_string());
    let cost_width = widest("cost", &|it, _| cost_of(it));
    let cells_width = widest("cells", &|_, cells| cells.to_string());
    let (gap, symbol_heading) = if is_narrow {
        (" ", "sym ")
    } else {
        ("  ", "symbol")
    };
    let mut others = id_width + cost_width + symbol_heading.len() + cells_width + 4 * gap.len();
    let mut medium_heading = String::new();
    if census.iter().any(|&(it, _)| medium_of(it).is_some()) {
        others += gap.len() + widest("medium", &|it, _| medium_of(it).unwrap_or_default());
        medium_heading = format!("{gap}medium");
    }
    let name_room = screen.size.map_or(PIPE_NAME_COLUMNS, |(columns, _)| {
        (TERMINAL_COLUMNS
            .min(columns as usize)
            .saturating_sub(others))
        .max("name".len())
    });
    let name_width = widest("name", &|it, _| printable(it.name())).min(name_room);
    // The formatter pads by characters, and a terminal by columns.
    let spaces = |width: usize, used: usize| " ".repeat(width.saturating_sub(used));

    write!(out, "{:>id_width$}{gap}{:name_width$}{gap}", "id", "name")?;
    write!(out, "{:>cost_width$}{gap}{symbol_heading}{gap}", "cost")?;
    writeln!(out, "{:>cells_width$}{medium_heading}", "cells")?;
    for &(terrain, cells) in census {
        let id = terrain.to_id();
        let cost = cost_of(terrain);
        let name = fitted(terrain.name(), name_width);
        let medium = medium_of(terrain).map_or(String::new(), |it| format!("{gap}{it}"));
        let Glyph { symbol, style } = text_map.glyph(Some(terrain));
        let after_name = spaces(name_width, name.width());
        let after_symbol = spaces(symbol_heading.len() - 2, symbol.width().unwrap_or(0));
        let is_noted = !is_narrow && grid.is_blocked(id);
        let note = if is_noted { "  blocked" } else { "" };
        write!(out, "{:id_width$}{gap}{name}{after_name}{gap}", id.get())?;
        write!(out, "{cost:>cost_width$}{gap}{style} {symbol} {style:#}")?;
        writeln!(out, "{after_symbol}{gap}{cells:cells_width$}{medium}{note}")?;
    }
    Ok(())
}

fn cut(text: String, columns: usize) -> String {
    if text.width() <= columns {
        return text;
    }
    let mut kept: String = text.chars().take(4 * columns).collect();
    while kept.width() >= columns {
        kept.pop();
    }
    kept + "…"
}

#[cfg(test)]
mod tests {
    use terrain_map::GameMap;

    use super::*;
    use crate::{census::census, look::Looks, screen::Colors};

    #[test]
    fn on_a_terminal_it_keeps_within_40_columns() {
        let mut map = GameMap::new();
        map.add_cell("the old forest beyond the river", u32::MAX, '森', 0, 0);
        map.add_cell(&"壁".repeat(40), 1, '#', 1, 0);
        let mut grid = Grid::try_from(&map).unwrap();
        let wall = grid.get(1, 0).unwrap().to_id();
        grid.set_blocked(wall, true).unwrap();
        let size = Some((200, 50));
        let colors = Colors::None;
        let census = census(&grid);
        let screen = Screen { size, colors };
        let text_map = TextMap::new(&grid, &census, &Looks::new(&grid, &census, false), screen);
        let mut out = Vec::new();
        write(&mut out, &grid, &census, &text_map, screen).unwrap();
        let expected = [
            "id name                  cost sym  cells",
            " 1 the old forest… 4294967295  森      1",
            " 2 壁壁壁壁壁壁壁…    blocked  #       1",
        ];
        assert!(str::from_utf8(&out).unwrap().lines().eq(expected));
        assert_eq!(expected.map(|line| line.width()), [40; 3]);
    }
}
