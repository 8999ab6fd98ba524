//! A map as text: whole in a pipe, and fitted to a terminal, with its edges numbered.

use std::io::{self, Write};
use std::iter;

use anstyle::Style;
use flyweight::IdMap;
use terrain_map::{ConcreteTerrain, Grid, TerrainRef};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::{
    Failure, Position, census::Census, look::Looks, palette::ROUTE, ruler::ruler, sample::sample,
    screen::Screen, view::View,
};

/// On a terminal: the ruler's two lines, and the blank one at the end.
const FRAME_LINES: u32 = 3;
const MAX_NOTES: u32 = 3;

pub struct TextMap<'a> {
    grid: &'a Grid,
    glyphs: IdMap<ConcreteTerrain, Glyph>,
    /// For the start, the other marked tiles and the goal.
    marks: [Glyph; 3],
    screen: Screen,
    /// The columns that every tile takes on a terminal, so that wide symbols line up.
    symbol_columns: usize,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub symbol: char,
    pub style: Style,
}

/// The tiles of a route or a reach, which include its ends.
pub struct Marks<I> {
    pub tiles: I,
    pub start: Option<Position>,
    pub goal: Option<Position>,
}

impl Marks<iter::Empty<Position>> {
    pub fn none() -> Self {
        Self {
            tiles: iter::empty(),
            start: None,
            goal: None,
        }
    }
}

impl<'a> TextMap<'a> {
    pub fn new(grid: &'a Grid, census: &Census, looks: &Looks, screen: Screen) -> Self {
        let glyph = |symbol, color| {
            let style = screen.colors.style(color);
            Glyph { symbol, style }
        };
        let symbols = || census.iter().map(|&(terrain, _)| looks.symbol(terrain));
        // A mark must not pass for a terrain where there is no colour.
        let mark = |choices: [char; 3]| {
            let free = choices.into_iter().find(|&c| symbols().all(|it| it != c));
            glyph(free.unwrap_or(choices[0]), ROUTE)
        };
        let glyphs = census.iter().map(|&(terrain, _)| {
            let color = looks.color(Some(terrain));
            (terrain.to_id(), glyph(looks.symbol(terrain), color))
        });
        Self {
            grid,
            glyphs: glyphs.collect(),
            marks: [['A', '<', '►'], ['*', '+', '•'], ['B', '>', '◄']].map(mark),
            screen,
            symbol_columns: symbols().filter_map(|c| c.width()).fold(1, usize::max),
        }
    }

    pub fn glyph(&self, tile: Option<TerrainRef>) -> Glyph {
        let symbol = Grid::EMPTY_SYMBOL;
        let style = Style::new();
        tile.map_or(Glyph { symbol, style }, |it| self.glyphs[it.to_id()])
    }

    /// The symbols for the start, the other marked tiles and the goal.
    pub fn mark_symbols(&self) -> [char; 3] {
        self.marks.map(|mark| mark.symbol)
    }

    /// Prints the marked map, and the caption under it.
    pub fn print(
        &self,
        marks: Marks<impl Iterator<Item = Position> + Clone>,
        caption: &str,
    ) -> Result<(), Failure> {
        let columns = self.screen.size.map_or(u32::MAX, |(columns, _)| columns);
        let wrapped = |line: &str| (line.width() as u32).div_ceil(columns);
        let drawing = self.drawing(marks, caption.lines().map(wrapped).sum())?;
        crate::print(|out| {
            drawing.write(out)?;
            writeln!(out, "{caption}")
        })
    }

    /// Lays the map out so that a terminal still has room for `lines_after`, and for its prompt.
    pub fn drawing(
        &self,
        marks: Marks<impl Iterator<Item = Position> + Clone>,
        lines_after: u32,
    ) -> Result<Drawing<'_>, Failure> {
        let view = self.view(marks.tiles.clone(), lines_after);
        let mut marked = Vec::new();
        for place in marks.tiles.map(|tile| view.place(tile)) {
            if let Some(more) = (place / 8 + 1).checked_sub(marked.len()) {
                let room = marked.try_reserve(more);
                room.map_err(|_| Failure::of("the map", "there is not enough memory to draw it"))?;
                marked.resize(place / 8 + 1, 0);
            }
            marked[place / 8] |= 1 << (place % 8);
        }
        Ok(Drawing {
            map: self,
            marked,
            ends: [marks.start, marks.goal].map(|end| Some(view.place(end?))),
            view,
        })
    }

    fn view(&self, marked: impl Iterator<Item = Position> + Clone, lines_after: u32) -> View {
        let size = self.size();
        let Some((columns, rows)) = self.screen.size else {
            return View::whole(size);
        };
        let symbol_columns = self.symbol_columns as u32;
        let across = columns.saturating_sub(self.label_columns() as u32 + 1) / symbol_columns;
        let down = rows.saturating_sub(FRAME_LINES + lines_after + 1);
        if size.0 <= across && size.1 <= down {
            return View::whole(size);
        }
        let room = (across.max(1), down.saturating_sub(MAX_NOTES).max(1));
        // A narrow character is twice as tall as it is wide.
        View::fitted(size, marked, room, (2 / symbol_columns).max(1))
    }

    fn size(&self) -> (u32, u32) {
        (self.grid.width(), self.grid.height())
    }

    /// The width of the row numbers.
    fn label_columns(&self) -> usize {
        (self.grid.height() - 1).to_string().len()
    }
}

pub struct Drawing<'a> {
    map: &'a TextMap<'a>,
    view: View,
    /// A bit for each place in the view, up to the last that is marked.
    marked: Vec<u8>,
    /// The places of the start and the goal.
    ends: [Option<usize>; 2],
}

impl Drawing<'_> {
    /// The lines that it takes on a terminal.
    pub fn height(&self) -> u32 {
        FRAME_LINES + self.view.rows.len() + self.view.notes(self.map.size()).len() as u32
    }

    /// Writes the map, and then a blank line.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { map, view, .. } = self;
        let is_terminal = map.screen.size.is_some();
        let label_columns = map.label_columns();
        if is_terminal {
            for line in ruler(&view.columns, map.symbol_columns) {
                writeln!(out, "{:label_columns$} {}", "", line.trim_end())?;
            }
        }
        for (row, y) in view.rows.samples().enumerate() {
            if is_terminal {
                write!(out, "{y:label_columns$} ")?;
            }
            let places = row * view.columns.len() as usize..;
            let tiles = places.zip(view.columns.samples());
            let glyphs: Vec<_> = tiles.map(|(place, x)| self.glyph(place, (x, y))).collect();
            write_row(
                out,
                &glyphs,
                if is_terminal { map.symbol_columns } else { 0 },
            )?;
        }
        for note in view.notes(map.size()) {
            writeln!(out, "{note}")?;
        }
        writeln!(out)
    }

    fn glyph(&self, place: usize, (x, y): Position) -> Glyph {
        let [start, between, goal] = self.map.marks;
        let bits = self.marked.get(place / 8).unwrap_or(&0);
        match self.ends.map(|end| end == Some(place)) {
            _ if bits >> (place % 8) & 1 == 0 => {
                let block = [self.view.columns.block(x), self.view.rows.block(y)];
                self.map.glyph(sample(self.map.grid, (x, y), block))
            }
            [true, _] => start,
            [_, true] => goal,
            _ => between,
        }
    }
}

/// Pads each symbol to `columns`.
fn write_row(out: &mut dyn Write, glyphs: &[Glyph], columns: usize) -> io::Result<()> {
    let mut text = String::new();
    for run in glyphs.chunk_by(|a, b| a.style == b.style) {
        text.clear();
        for Glyph { symbol, .. } in run {
            let padding = (symbol.width().unwrap_or(0)..columns).map(|_| ' ');
            // A combining mark needs a space before it, to carry it.
            let is_combining = symbol.width() == Some(0);
            text.extend((!is_combining).then_some(symbol));
            text.extend(padding);
            text.extend(is_combining.then_some(symbol));
        }
        let style = run[0].style;
        write!(out, "{style}{text}{style:#}")?;
    }
    writeln!(out)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{census::census, screen::Colors};

    /// The lines that a terminal of this size is sent, without the blank one at the end.
    fn on_terminal(rows: &str, size: (u32, u32), route: &[Position]) -> Vec<String> {
        let grid = Grid::read(rows.as_bytes(), None).unwrap();
        let size = Some(size);
        let colors = Colors::None;
        let census = census(&grid);
        let looks = Looks::new(&grid, &census, false);
        let map = TextMap::new(&grid, &census, &looks, Screen { size, colors });
        let marks = Marks {
            tiles: route.iter().copied(),
            start: route.first().copied(),
            goal: route.last().copied(),
        };
        let drawing = map.drawing(marks, 0).ok().unwrap();
        let mut out = Vec::new();
        drawing.write(&mut out).unwrap();
        let text = String::from_utf8(out).unwrap();
        assert_eq!(text.lines().count(), drawing.height() as usize);
        text.trim_end().lines().map(String::from).collect()
    }

    const MORE: &str = "For more, use --png FILE or a pipe.";

    #[test]
    fn a_map_that_fits_is_drawn_whole_with_its_edges_numbered() {
        let expected = [
            "  0         10",
            "  012345678901",
            "0 ..~#........",
            "1 .f.#.......^",
        ];
        assert_eq!(
            on_terminal("..~#........\n.f.#.......^", (14, 6), &[]),
            expected
        );
    }

    #[test]
    fn a_wide_map_is_shrunk_and_its_numbers_name_the_tiles_shown() {
        let scale = "One symbol is 3 x 6 tiles.";
        assert_eq!(
            on_terminal(&"...~~~fff#\n".repeat(7), (6, 24), &[]),
            ["  1", "  |...", "3 .~f#", "6 .~f#", scale, MORE]
        );
    }

    #[test]
    fn shrinking_keeps_a_thin_wall_and_drops_a_lone_rock() {
        for wall in 10..15 {
            let row = format!("{}#{}\n", ".".repeat(wall), ".".repeat(19 - wall));
            let rows = row.replacen('.', "#", 1) + &row.repeat(9);
            assert_eq!(on_terminal(&rows, (6, 24), &[])[2], "5 ..#.");
        }
    }

    #[test]
    fn a_wide_map_is_cropped_to_the_route() {
        let part = "Showing 44,0 to 58,0.";
        assert_eq!(
            on_terminal(&".".repeat(100), (20, 24), &[(50, 0), (51, 0), (52, 0)]),
            [
                "  44    50",
                "  456789012345678",
                "0 ......A*B......",
                part,
                MORE
            ]
        );
    }

    #[test]
    fn the_drawing_and_a_prompt_fit_any_terminal() {
        let route: Vec<_> = (0..37).map(|n| (n, n)).collect();
        let rows = format!("{}\n", ".".repeat(37)).repeat(37);
        for (columns, lines) in (4..45).flat_map(|x| (8..45).map(move |y| (x, y))) {
            let drawn = on_terminal(&rows, (columns, lines), &route);
            assert_eq!(drawn[2].chars().nth(3), Some('A'), "{drawn:#?}");
            assert!(drawn.len() + 2 <= lines as usize, "{drawn:#?}");
            let mut map_lines = drawn
                .iter()
                .filter(|line| !line.starts_with(char::is_uppercase));
            assert!(
                map_lines.all(|it| it.len() <= columns as usize),
                "{drawn:#?}"
            );
        }
    }
}
