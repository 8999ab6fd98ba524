//! Which tiles of a map a screen has room for.

use std::ops::Range;

use crate::Position;

/// Tiles shown on each side of what is marked, when the whole map does not fit.
const MARGIN: u32 = 6;
/// A tall map is stretched sideways, rather than shrunk to fewer symbols across than this.
const LEAST_ACROSS: u32 = 20;

/// The tiles to draw along one side, and how many of them one symbol stands for.
pub struct Axis {
    pub tiles: Range<u32>,
    pub step: u32,
}

impl Axis {
    /// How many symbols there are.
    pub fn len(&self) -> u32 {
        (self.tiles.end - self.tiles.start).div_ceil(self.step)
    }

    /// The tile that each symbol shows, which is the middle one of those it stands for.
    pub fn samples(&self) -> impl Iterator<Item = u32> + Clone {
        let starts = self.tiles.clone().step_by(self.step as usize);
        starts.map(|start| (start + self.step / 2).min(self.tiles.end - 1))
    }

    /// The tiles for which the symbol of this one stands.
    pub fn block(&self, tile: u32) -> Range<u32> {
        let start = self.tiles.start + self.place(tile) * self.step;
        start..start + self.step
    }

    fn place(&self, tile: u32) -> u32 {
        (tile - self.tiles.start) / self.step
    }
}

pub struct View {
    pub columns: Axis,
    pub rows: Axis,
}

impl View {
    pub fn whole((width, height): (u32, u32)) -> Self {
        let [columns, rows] = [0..width, 0..height].map(|tiles| Axis { tiles, step: 1 });
        Self { columns, rows }
    }

    /// Crops a map to its marked tiles, if any, and shrinks that into `room` symbols across and
    /// down. `tallness` is how many times taller than wide a symbol is.
    pub fn fitted(
        size: (u32, u32),
        marked: impl Iterator<Item = Position> + Clone,
        room: (u32, u32),
        tallness: u32,
    ) -> Self {
        let around = |axis: fn(Position) -> u32| {
            let along = || marked.clone().map(axis);
            match along().min().zip(along().max()) {
                Some((low, high)) => {
                    // The margin gives way before the marked tiles are shrunk for its sake.
                    let spare = axis(room).checked_sub(high - low + 1);
                    let margin = spare.map_or(MARGIN, |spare| MARGIN.min(spare / 2));
                    low.saturating_sub(margin)..(high + margin + 1).min(axis(size))
                }
                None => 0..axis(size),
            }
        };
        let columns = around(|it| it.0);
        let rows = around(|it| it.1);
        let width = columns.end - columns.start;
        let height = rows.end - rows.start;
        let across = width.div_ceil(room.0);
        let down = height.div_ceil(room.1);
        // Keep the map's shape.
        let across = across.max((down / tallness).min(width.div_ceil(LEAST_ACROSS)));
        let down = down.max(if across > 1 { across * tallness } else { 1 });
        let [columns, rows] =
            [(columns, across), (rows, down)].map(|(tiles, step)| Axis { tiles, step });
        Self { columns, rows }
    }

    /// How many symbols come before the one that stands for a tile in view.
    pub fn place(&self, (x, y): Position) -> usize {
        self.rows.place(y) as usize * self.columns.len() as usize + self.columns.place(x) as usize
    }

    /// Lines that say how the view differs from the whole map. There are at most three.
    pub fn notes(&self, size: (u32, u32)) -> Vec<String> {
        let columns = &self.columns.tiles;
        let rows = &self.rows.tiles;
        let mut notes = Vec::new();
        if (columns, rows) != (&(0..size.0), &(0..size.1)) {
            let left = columns.start;
            let top = rows.start;
            let right = columns.end - 1;
            let bottom = rows.end - 1;
            notes.push(format!("Showing {left},{top} to {right},{bottom}."));
        }
        let across = self.columns.step;
        let down = self.rows.step;
        if (across, down) != (1, 1) {
            notes.push(format!("One symbol is {across} x {down} tiles."));
        }
        if !notes.is_empty() {
            notes.push("For more, use --png FILE or a pipe.".to_owned());
        }
        notes
    }
}
