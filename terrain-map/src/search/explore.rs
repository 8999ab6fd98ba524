//! The one search: A* toward a goal, and Dijkstra's where there is none to estimate.

use super::cost::{self, Cost, DIAGONAL, STRAIGHT};
use super::queue::{Queue, Ties};
use super::{Avoid, Moves, Tile, moves, rules::Rules, tree::Tree};
use crate::memory::OutOfMemory;

/// What a search is for.
#[derive(Clone, Copy)]
pub enum Aim {
    /// From the root to one tile, in a medium whose tiles cost at least `cheapest`.
    Goal { goal: Tile, cheapest: u32 },
    /// From the root to every tile that costs no more than this.
    Within(Cost),
    /// From every tile to the nearest root. The search runs against the direction of travel.
    Roots,
}

pub struct Explorer<'a> {
    pub rules: &'a Rules<'a>,
    pub moves: Moves,
    pub avoid: Avoid<'a>,
    pub aim: Aim,
    pub tree: &'a mut Tree,
    pub queue: &'a mut Queue,
}

impl Explorer<'_> {
    /// Forgets the last search.
    pub fn reset(&mut self) -> Result<(), OutOfMemory> {
        self.tree.reset(self.rules.grid)?;
        self.queue.reset(match self.aim {
            Aim::Goal { cheapest: 1.., .. } => Ties::NewestFirst,
            _ => Ties::OldestFirst,
        })
    }

    /// The tile must be open.
    pub fn add_root(&mut self, tile: Tile) -> Result<(), OutOfMemory> {
        self.tree.record(tile, 0, None)?;
        self.queue.push(self.estimate(tile), tile)
    }

    /// Settles the most promising tile, looks at its neighbours, and gives it.
    pub fn advance(&mut self) -> Result<Option<Tile>, OutOfMemory> {
        while let Some(tile) = self.queue.pop()? {
            // A tile is queued again whenever a cheaper way to it is found.
            if let Some(cost) = self.tree.settle(tile) {
                self.expand(tile, cost)?;
                return Ok(Some(tile));
            }
        }
        Ok(None)
    }

    #[inline]
    fn expand(&mut self, tile: Tile, cost: Cost) -> Result<(), OutOfMemory> {
        let (here, around) = self.rules.around(tile);
        let known = self.tree.costs_around(tile);
        let is_backward = matches!(self.aim, Aim::Roots);
        let cost_after = |step: usize| {
            let entered = if is_backward { here } else { around[step] };
            let length = if step < 4 { STRAIGHT } else { DIAGONAL };
            cost + Cost::from(entered.cost) * Cost::from(length)
        };
        // No processor can guess which neighbours gain, so they are found without a branch.
        let mut open = 0;
        let mut cheaper = 0;
        for step in 0..8 {
            open |= u8::from(around[step].medium == here.medium) << step;
            cheaper |= u8::from(cost_after(step) < known[step]) << step;
        }
        // Steps are queued from 3 down to 0 and then from 7 down to 4, so that of equal routes the
        // first to be followed begins with its diagonals.
        let mut steps = (self.moves.allowed(open) & cheaper).rotate_left(4);
        while let Some(bit) = steps.checked_ilog2() {
            steps ^= 1 << bit;
            let step = (bit ^ 4) as usize;
            self.improve(moves::after(tile, step), cost_after(step), step)?;
        }
        Ok(())
    }

    /// Takes a cheaper way to a tile, which ends with `step`.
    #[inline]
    fn improve(&mut self, tile: Tile, cost: Cost, step: usize) -> Result<(), OutOfMemory> {
        let (may_record, may_pass) = match self.aim {
            Aim::Goal { goal, .. } => (tile == goal || !self.avoid.has(tile), true),
            Aim::Within(limit) => (cost <= limit && !self.avoid.has(tile), true),
            // A route may begin on an avoided tile.
            Aim::Roots => (true, !self.avoid.has(tile)),
        };
        if may_record {
            self.tree.record(tile, cost, Some(moves::opposite(step)))?;
            if may_pass {
                self.queue.push(cost + self.estimate(tile), tile)?;
            }
        }
        Ok(())
    }

    /// What the rest of the way costs at least. No step lowers it by more than the step's cost, so
    /// the queue's keys never fall and a settled tile is final.
    #[inline]
    fn estimate(&self, tile: Tile) -> Cost {
        match self.aim {
            Aim::Goal { goal, cheapest } => {
                cost::of_steps(self.moves.distance(tile, goal), cheapest)
            }
            Aim::Within(_) | Aim::Roots => 0,
        }
    }
}
