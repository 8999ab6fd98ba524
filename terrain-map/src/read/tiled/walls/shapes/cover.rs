//! The three rules by which an outline covers tiles.

use std::ops::Range;

use super::edge::{Edge, Window, centre_of, first_centre, within};
use super::outline::Outline;
use super::spans::{Spans, strokes};
use crate::read::tiled::document::{Bounds, X, Y};
use crate::read::{ReadError, Result};

/// Centres this many tiles beyond the grid still count as held. So a thick wall around the map
/// does not close the tiles that it merely grazes.
const MARGIN: i32 = 16;
/// The rows and columns that the outlines of one map may cross, with one more for each edge.
const MAX_CROSSINGS: u64 = 1 << 26;
/// The tiles that the objects of one map may cover, counted for each object.
const MAX_COVERED: u64 = 1 << 32;

/// Covers the tiles of one grid, and keeps count of the work.
pub struct Coverer {
    grid: Window,
    crossings: u64,
    covered: u64,
}

impl Coverer {
    pub fn new(area: Bounds) -> Self {
        let sides = [area.right - area.left, area.bottom - area.top];
        Self {
            grid: sides.map(|it| 0..it as i32),
            crossings: 0,
            covered: 0,
        }
    }

    /// Shows `mark` the covered tiles, as runs of places in the grid. Some come more than once.
    pub fn cover(&mut self, outline: &Outline, mark: &mut dyn FnMut(Range<usize>)) -> Result<()> {
        let grid = self.grid.clone();
        let mut mark = |y: i32, columns: Range<i32>| {
            let columns = within(columns, &grid[X]);
            if grid[Y].contains(&y) && !columns.is_empty() {
                let row = y as usize * grid[X].len();
                mark(row + columns.start as usize..row + columns.end as usize);
            }
        };
        self.count_crossings(outline.work)?;
        let held = self.held_centres(outline)?;
        let lines = |edge| [X, Y].map(|axis| lines_passed(edge, axis, &grid).len() as u64);
        self.count_crossings(outline.edges.iter().flat_map(lines).sum())?;

        for (y, columns) in &held.0 {
            mark(*y, columns.clone());
        }
        for edge in &outline.edges {
            if held.0.is_empty() {
                mark_passed(edge, &grid, &mut mark);
            }
            mark_leaks(edge, X, &grid, &held, &mut mark);
            mark_leaks(edge, Y, &grid, &held, &mut mark);
        }
        Ok(())
    }

    fn held_centres(&mut self, outline: &Outline) -> Result<Spans> {
        if !outline.is_closed {
            return Ok(Spans::default());
        }
        let window = self.grid.clone().map(|it| -MARGIN..it.end + MARGIN);
        let strokes = strokes(&outline.edges, &window)?;
        self.count_crossings(strokes.iter().map(|it| it.rows.len() as u64).sum())?;
        let spans = Spans::between(&strokes, &window[X])?;
        let in_grid = spans.0.iter().filter(|(y, _)| self.grid[Y].contains(y));
        let widths =
            in_grid.map(|(_, columns)| within(columns.clone(), &self.grid[X]).len() as u64);
        self.covered += widths.sum::<u64>();
        if self.covered > MAX_COVERED {
            return Err(ReadError::anywhere(format!(
                "takes what the walls cover over the limit of {MAX_COVERED} tiles"
            )));
        }
        Ok(spans)
    }

    fn count_crossings(&mut self, more: u64) -> Result<()> {
        self.crossings += more;
        if self.crossings > MAX_CROSSINGS {
            return Err(ReadError::anywhere(format!(
                "takes the walls' outlines over the limit of {MAX_CROSSINGS} tiles"
            )));
        }
        Ok(())
    }
}

/// The grid's columns or rows whose inside an edge passes through.
fn lines_passed(edge: &Edge, axis: usize, grid: &Window) -> Range<i32> {
    match edge.extent_in(axis, grid) {
        Some([from, to]) => within(from.floor() as i32..to.ceil() as i32, &grid[axis]),
        None => 0..0,
    }
}

/// Marks the tiles whose inside an edge passes through.
fn mark_passed(edge: &Edge, grid: &Window, mark: &mut impl FnMut(i32, Range<i32>)) {
    let [top, bottom] = edge.extent(Y);
    for y in lines_passed(edge, Y, grid) {
        let [from, to] = if top == bottom {
            edge.extent(X)
        } else {
            [y, y + 1].map(|border| edge.crossing(Y, f64::from(border).clamp(top, bottom)))
        };
        mark(y, from.min(to).floor() as i32..from.max(to).ceil() as i32);
    }
}

/// Wherever an edge passes between two centres of a column or a row, and neither is held, marks
/// the tile at the crossing. `axis` is the one along which those columns or rows are counted.
fn mark_leaks(
    edge: &Edge,
    axis: usize,
    grid: &Window,
    held: &Spans,
    mark: &mut impl FnMut(i32, Range<i32>),
) {
    let [from, to] = edge.extent(axis);
    // An edge through a centre must pass on the side that `Spans` takes, or the wall could leak.
    // That counts the centre as lying a hair to the right, and a far finer hair down.
    let [start, end] = edge.ends;
    let passes_after_centres = axis == X && (end[X] - start[X]) * (end[Y] - start[Y]) > 0.0;
    let crossed = first_centre(from)..first_centre(to);
    for line in within(crossed, &lines_passed(edge, axis, grid)) {
        let tile = |along: i32| {
            if axis == X {
                [line, along]
            } else {
                [along, line]
            }
        };
        let crossing = edge.crossing(axis, centre_of(line));
        if crossing < 0.0 || crossing >= grid[1 - axis].end.into() {
            continue;
        }
        let next = if passes_after_centres {
            (crossing + 0.5) as i32
        } else {
            first_centre(crossing)
        };
        if !held.has(tile(next - 1)) && !held.has(tile(next)) {
            let [x, y] = tile(crossing as i32);
            mark(y, x..x + 1);
        }
    }
}
