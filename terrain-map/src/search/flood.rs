//! Whether two tiles are joined at all, by flood fill.

use std::{collections::VecDeque, ops::Range};

use super::{Avoid, Moves, Tile, rules::Rules};
use crate::TerrainId;
use crate::memory::{self, OutOfMemory};

/// The tiles that a route between two `ends` may use. Both ends are open, and in one medium.
pub struct Land<'a, 'b> {
    pub rules: &'a Rules<'a>,
    pub moves: Moves,
    pub avoid: &'a mut Avoid<'b>,
    pub ends: [Tile; 2],
    pub medium: u32,
}

impl Land<'_, '_> {
    fn is_open(&self, tile: Tile) -> bool {
        self.rules.at(tile).medium == self.medium
    }

    #[inline]
    fn is_free(&mut self, row: &[Option<TerrainId>], tile @ (x, _): Tile) -> bool {
        self.rules.ground(row[x as usize]).medium == self.medium
            && (!self.avoid.has(tile) || self.ends.contains(&tile))
    }

    /// The columns of row `next_y` that one step can reach from a run.
    ///
    /// A diagonal needs the tiles beside it open, so it adds a column only past an avoided tile.
    fn below_or_above(&self, run: Run, next_y: u32) -> Range<u32> {
        let y = run.y.into();
        let left = u32::from(run.left);
        let right = u32::from(run.right);
        let has_diagonal = |end: u32, beyond: u32| {
            let is_possible = self.moves == Moves::Eight && self.avoid.is_some();
            u32::from(is_possible && self.is_open((beyond, y)) && self.is_open((end, next_y)))
        };
        left - has_diagonal(left, left.wrapping_sub(1))..right + has_diagonal(right - 1, right)
    }
}

/// The start's flood fills this many tiles for each of the goal's. Equal shares would double the
/// work on a map that is cut in two.
const START_SHARE: usize = 16;

/// A flood from each end. They take turns, so an end that is shut in is found out quickly.
#[derive(Default)]
pub struct Floods([Flood; 2]);

impl Floods {
    /// Floods all that the start can reach, and gives a test for that.
    pub fn fill(
        &mut self,
        land: &mut Land,
    ) -> Result<impl Fn(Tile) -> bool + use<'_>, OutOfMemory> {
        let [flood, _] = &mut self.0;
        let [start, goal] = land.ends;
        flood.reset(land, start, goal)?;
        while let Some(run) = flood.waiting.pop_front() {
            flood.spread(land, run, None)?;
        }
        Ok(|tile| flood.has(tile))
    }

    pub fn meet(&mut self, land: &mut Land) -> Result<bool, OutOfMemory> {
        let [first, second] = &mut self.0;
        let [start, goal] = land.ends;
        first.reset(land, start, goal)?;
        second.reset(land, goal, start)?;
        if first.has(goal) {
            return Ok(true);
        }
        loop {
            let (flood, other) = if first.tiles_filled <= START_SHARE * second.tiles_filled {
                (&mut *first, &*second)
            } else {
                (&mut *second, &*first)
            };
            let Some(run) = flood.waiting.pop_front() else {
                return Ok(false);
            };
            if flood.spread(land, run, Some(other))? {
                return Ok(true);
            }
        }
    }
}

/// Fills a whole run of a row at a time, which reads the tiles in memory order.
#[derive(Default)]
struct Flood {
    /// A bit for each tile.
    filled: Vec<u64>,
    words_per_row: usize,
    tiles_filled: usize,
    /// A run that is nearer to `target` than the one it was found from goes to the front, so
    /// floods that can meet do so after filling little.
    waiting: VecDeque<Run>,
    target: Tile,
}

/// Free tiles from `left` up to `right`, with none beyond either end.
#[derive(Clone, Copy)]
struct Run {
    distance: u16,
    y: u16,
    left: u16,
    right: u16,
}

impl Flood {
    fn reset(&mut self, land: &mut Land, source: Tile, target: Tile) -> Result<(), OutOfMemory> {
        let grid = land.rules.grid;
        self.words_per_row = grid.width().div_ceil(64) as usize;
        let words = self.words_per_row * grid.height() as usize;
        self.filled.clear();
        memory::reserve(&mut self.filled, words)?;
        self.filled.resize(words, 0);
        self.waiting.clear();
        (self.tiles_filled, self.target) = (0, target);
        self.fill_run(land, source, 0).map(drop)
    }

    /// Fills the runs that touch this one. Gives `true` on meeting the other flood.
    fn spread(
        &mut self,
        land: &mut Land,
        run: Run,
        other: Option<&Self>,
    ) -> Result<bool, OutOfMemory> {
        let grid = land.rules.grid;
        let rows = [u32::from(run.y).wrapping_sub(1), u32::from(run.y) + 1];
        for y in rows.into_iter().filter(|&y| y < grid.height()) {
            let row = grid.row(y);
            let Range { start: mut x, end } = land.below_or_above(run, y);
            while x < end {
                let filled = self.bits_from((x, y)).trailing_ones();
                if filled > 0 {
                    x += filled;
                } else if !land.is_free(row, (x, y)) {
                    x += 1;
                } else if other.is_some_and(|it| it.has((x, y))) {
                    return Ok(true);
                } else {
                    x = self.fill_run(land, (x, y), run.distance)?;
                }
            }
        }
        Ok(false)
    }

    /// Fills the run that holds a free tile, and gives the column after it.
    fn fill_run(
        &mut self,
        land: &mut Land,
        (x, y): Tile,
        last_distance: u16,
    ) -> Result<u32, OutOfMemory> {
        let grid = land.rules.grid;
        let row = grid.row(y);
        let width = grid.width();
        let mut is_end = |x: &u32| !land.is_free(row, (*x, y));
        let left = (0..x).rfind(&mut is_end).map_or(0, |x| x + 1);
        let right = (x + 1..width).find(is_end).unwrap_or(width);

        let mut x = left;
        while x < right {
            let count = (right - x).min(64 - x % 64);
            let word = self.word_of((x, y));
            self.filled[word] |= u64::MAX >> (64 - count) << (x % 64);
            x += count;
        }
        self.tiles_filled += (right - left) as usize;

        let (target_x, target_y) = self.target;
        let distance = target_x.abs_diff(target_x.clamp(left, right - 1)) + target_y.abs_diff(y);
        // No side is over 2^14.
        let [distance, y, left, right] = [distance, y, left, right].map(|n| n as u16);
        let run = Run {
            distance,
            y,
            left,
            right,
        };
        self.waiting.try_reserve(1)?;
        if distance < last_distance {
            self.waiting.push_front(run);
        } else {
            self.waiting.push_back(run);
        }
        Ok(right.into())
    }

    fn has(&self, tile: Tile) -> bool {
        self.bits_from(tile) & 1 == 1
    }

    /// The tile's bit, and above it those of the tiles to its right in the same word.
    fn bits_from(&self, tile: Tile) -> u64 {
        self.filled[self.word_of(tile)] >> (tile.0 % 64)
    }

    fn word_of(&self, (x, y): Tile) -> usize {
        y as usize * self.words_per_row + x as usize / 64
    }
}
