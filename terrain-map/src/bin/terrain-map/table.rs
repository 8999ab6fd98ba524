//! The table of a map's terrains.

use std::io::{self, Write};

use terrain_map::{Grid, TerrainRef};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::{
    census::Census,
    printable::printable,
    screen::Screen,
    text_map::{Glyph, TextMap},
};

const TERMINAL_COLUMNS: usize = 40;
/// In a pipe names are whole, but one long name should not push every other row aside.
const PIPE_NAME_COLUMNS: usize = 32;

/// On a terminal the columns are closer, long names are cut, and `blocked` stands for the cost.
pub fn write(
    out: &mut dyn Write,
    grid: &Grid,
    census: &Census,
    text_map: &TextMap,
    screen: Screen,
) -> io::Result<()> {
    let is_narrow = screen.size.is_some();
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
    let others = id_width + cost_width + symbol_heading.len() + cells_width + 4 * gap.len();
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
    writeln!(out, "{:>cells_width$}", "cells")?;
    for &(terrain, cells) in census {
        let (id, cost) = (terrain.to_id(), cost_of(terrain));
        let name = printable(terrain.name());
        let name = if is_narrow {
            cut(name, name_width)
        } else {
            name
        };
        let Glyph { symbol, style } = text_map.glyph(Some(terrain));
        let after_name = spaces(name_width, name.width());
        let after_symbol = spaces(symbol_heading.len() - 2, symbol.width().unwrap_or(0));
        let is_noted = !is_narrow && grid.is_blocked(id);
        let note = if is_noted { "  blocked" } else { "" };
        write!(out, "{:id_width$}{gap}{name}{after_name}{gap}", id.get())?;
        write!(out, "{cost:>cost_width$}{gap}{style} {symbol} {style:#}")?;
        writeln!(out, "{after_symbol}{gap}{cells:cells_width$}{note}")?;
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
    use crate::{census::census, palette::Palette, screen::Colors};

    #[test]
    fn on_a_terminal_it_keeps_within_40_columns() {
        let mut map = GameMap::new();
        map.add_cell("the old forest beyond the river", u32::MAX, '森', 0, 0);
        map.add_cell(&"壁".repeat(40), 1, '#', 1, 0);
        let mut grid = Grid::try_from(&map).unwrap();
        let wall = grid.get(1, 0).unwrap().to_id();
        grid.set_blocked(wall, true).unwrap();
        let (size, colors) = (Some((200, 50)), Colors::None);
        let (census, screen) = (census(&grid), Screen { size, colors });
        let text_map = TextMap::new(&grid, &census, &Palette::new(&grid, &census), screen);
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
