//! A map as text: whole in a pipe, and fitted to the width of a terminal.

use std::{
    collections::HashMap,
    io::{self, Write},
    ops::Range,
};

use anstream::{AutoStream, ColorChoice};
use anstyle::{RgbColor, Style};
use flyweight::IdMap;
use terminal_size::{Width, terminal_size_of};
use terrain_map::{ConcreteTerrain, Grid, TerrainRef};
use unicode_width::UnicodeWidthChar;

use crate::{
    Position,
    census::Census,
    palette::{BLACK, Palette, ROUTE, Rgb, WHITE},
};

/// Tiles shown on each side of a route, when the whole map does not fit.
const MARGIN: u32 = 6;

pub struct TextMap<'a> {
    grid: &'a Grid,
    glyphs: IdMap<ConcreteTerrain, Glyph>,
    /// For the start, the way between and the goal.
    marks: [Glyph; 3],
    /// The columns that every tile takes, so that wide symbols line up. `None` in a pipe.
    tile_columns: Option<usize>,
    tiles_across: u32,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub symbol: char,
    pub style: Style,
}

impl Glyph {
    fn new(symbol: char, background: Rgb, colored: bool) -> Self {
        // Every colour terminal has the 256 xterm colours, and not all have more.
        let xterm = |[r, g, b]: Rgb| Some(anstyle_lossy::rgb_to_xterm(RgbColor(r, g, b)).into());
        let [r, g, b] = background.map(u32::from);
        let is_light = 3 * r + 6 * g + b > 1280;
        let ink = if is_light { BLACK } else { WHITE };
        let style = Style::new()
            .fg_color(xterm(ink))
            .bg_color(xterm(background));
        let style = if colored { style } else { Style::new() };
        Self { symbol, style }
    }
}

impl<'a> TextMap<'a> {
    pub fn new(grid: &'a Grid, census: &Census, palette: &Palette) -> Self {
        let colored = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let terminal = terminal_size_of(io::stdout()).map(|(Width(columns), _)| columns);
        let symbols = || census.iter().map(|(terrain, _)| terrain.symbol());
        let widest = symbols().filter_map(|c| c.width()).fold(1, usize::max);
        // A mark must not pass for a terrain where there is no colour.
        let mark = |choices: [char; 3]| {
            let free = choices.into_iter().find(|&c| symbols().all(|it| it != c));
            Glyph::new(free.unwrap_or(choices[0]), ROUTE, colored)
        };
        let glyphs = census.iter().map(|&(terrain, _)| {
            let glyph = Glyph::new(terrain.symbol(), palette.color(Some(terrain)), colored);
            (terrain.to_id(), glyph)
        });
        Self {
            grid,
            glyphs: glyphs.collect(),
            marks: [['A', '<', '►'], ['*', '+', '•'], ['B', '>', '◄']].map(mark),
            tile_columns: terminal.map(|_| widest),
            tiles_across: terminal.map_or(u32::MAX, |n| (u32::from(n) / widest as u32).max(1)),
        }
    }

    pub fn glyph(&self, tile: Option<TerrainRef>) -> Glyph {
        let (symbol, style) = (Grid::EMPTY_SYMBOL, Style::new());
        tile.map_or(Glyph { symbol, style }, |it| self.glyphs[it.to_id()])
    }

    /// The symbols for a route's start, the way between and its goal.
    pub fn marks(&self) -> [char; 3] {
        self.marks.map(|mark| mark.symbol)
    }

    /// Draws the map with `route` on it, which may be empty, and then a blank line.
    pub fn draw(&self, out: &mut dyn Write, route: &[Position]) -> io::Result<()> {
        let is_narrow = self.tile_columns == Some(1);
        let view = View::new(self.grid, route, self.tiles_across, is_narrow);
        let [start, between, goal] = self.marks;
        let marked = route.iter().map(|tile| (tile, between));
        let marked = marked.chain(route.last().zip(Some(goal)));
        let marked = marked.chain(route.first().zip(Some(start)));
        let mut marks = HashMap::<u32, Vec<_>>::new();
        for (&tile, mark) in marked {
            let (column, row) = view.place(tile);
            marks.entry(row).or_default().push((column as usize, mark));
        }

        for (row, y) in (0..).zip(samples(&view.rows, view.step.1)) {
            let tiles = samples(&view.columns, view.step.0).map(|x| self.grid.get(x, y));
            let mut glyphs: Vec<_> = tiles.map(|tile| self.glyph(tile)).collect();
            for (column, mark) in marks.remove(&row).unwrap_or_default() {
                glyphs[column] = mark;
            }
            self.draw_row(out, &glyphs)?;
        }
        view.explain(out, self.grid)?;
        writeln!(out)
    }

    fn draw_row(&self, out: &mut dyn Write, glyphs: &[Glyph]) -> io::Result<()> {
        let mut text = String::new();
        for run in glyphs.chunk_by(|a, b| a.style == b.style) {
            text.clear();
            for Glyph { symbol, .. } in run {
                if let Some(columns) = self.tile_columns {
                    // Padding comes first, to carry a combining mark.
                    text.extend((symbol.width().unwrap_or(0)..columns).map(|_| ' '));
                }
                text.push(*symbol);
            }
            let style = run[0].style;
            write!(out, "{style}{text}{style:#}")?;
        }
        writeln!(out)
    }
}

/// The tiles to draw, and how many of them one character stands for, across and down.
#[derive(Debug, PartialEq)]
struct View {
    columns: Range<u32>,
    rows: Range<u32>,
    step: (u32, u32),
}

impl View {
    fn new(grid: &Grid, route: &[Position], tiles_across: u32, is_narrow: bool) -> Self {
        let around_route = |axis: fn(&Position) -> u32, side: u32| {
            let along = || route.iter().map(axis);
            match along().min().zip(along().max()) {
                Some((low, high)) if grid.width() > tiles_across => {
                    low.saturating_sub(MARGIN)..(high + MARGIN + 1).min(side)
                }
                _ => 0..side,
            }
        };
        let columns = around_route(|tile| tile.0, grid.width());
        let rows = around_route(|tile| tile.1, grid.height());
        let across = (columns.end - columns.start).div_ceil(tiles_across);
        // A narrow character is twice as tall as it is wide.
        let down = across * if across > 1 && is_narrow { 2 } else { 1 };
        let step = (across, down);
        Self {
            columns,
            rows,
            step,
        }
    }

    fn place(&self, (x, y): Position) -> (u32, u32) {
        let (x, y) = (x - self.columns.start, y - self.rows.start);
        (x / self.step.0, y / self.step.1)
    }

    fn explain(&self, out: &mut dyn Write, grid: &Grid) -> io::Result<()> {
        let Self { columns, rows, .. } = self;
        let is_cropped = (columns, rows) != (&(0..grid.width()), &(0..grid.height()));
        if is_cropped {
            let (left, top) = (columns.start, rows.start);
            let (right, bottom) = (columns.end - 1, rows.end - 1);
            writeln!(out, "Showing {left},{top} to {right},{bottom}.")?;
        }
        if let (across @ 2.., down) = self.step {
            writeln!(out, "One symbol is {across} x {down} tiles.")?;
        }
        if is_cropped || self.step.0 > 1 {
            writeln!(out, "For more, use --png FILE or a pipe.")?;
        }
        Ok(())
    }
}

/// The middle of each run of `step` tiles.
fn samples(tiles: &Range<u32>, step: u32) -> impl Iterator<Item = u32> {
    let starts = tiles.clone().step_by(step as usize);
    starts.map(move |start| (start + step / 2).min(tiles.end - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a terminal of this many columns is sent, without colour.
    fn on_terminal(rows: &str, columns: u32, route: &[Position]) -> String {
        let grid = Grid::read(rows.as_bytes(), None).unwrap();
        let census = crate::census::census(&grid);
        let map = TextMap {
            tile_columns: Some(1),
            tiles_across: columns,
            ..TextMap::new(&grid, &census, &Palette::new(&grid, &census))
        };
        let mut out = anstream::StripStream::new(Vec::new());
        map.draw(&mut out, route).unwrap();
        String::from_utf8(out.into_inner()).unwrap()
    }

    #[test]
    fn a_map_that_fits_is_drawn_whole() {
        assert_eq!(on_terminal("..~#\n.f.#", 4, &[]), "..~#\n.f.#\n\n");
    }

    #[test]
    fn a_wide_map_is_shrunk_and_says_so() {
        assert_eq!(
            on_terminal(&"...~~~fff#\n".repeat(7), 4, &[]),
            ".~f#\n.~f#\nOne symbol is 3 x 6 tiles.\nFor more, use --png FILE or a pipe.\n\n"
        );
    }

    #[test]
    fn a_wide_map_is_cropped_to_the_route() {
        assert_eq!(
            on_terminal(&".".repeat(100), 20, &[(50, 0), (51, 0), (52, 0)]),
            "......A*B......\nShowing 44,0 to 58,0.\nFor more, use --png FILE or a pipe.\n\n"
        );
    }

    #[test]
    fn no_row_is_wider_than_the_terminal() {
        let route: Vec<_> = (0..37).map(|n| (n, n)).collect();
        let rows = format!("{}\n", ".".repeat(37)).repeat(37);
        for columns in 1..40 {
            let drawn = on_terminal(&rows, columns, &route);
            let mut map_rows = drawn.lines().filter(|line| !line.contains(' '));
            assert!(drawn.starts_with('A'), "{drawn}");
            assert!(map_rows.all(|row| row.len() <= columns as usize), "{drawn}");
        }
    }
}
