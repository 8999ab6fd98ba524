//! The peer: A* from the `pathfinding` crate, with the same exact costs, and a flood fill to show
//! when there is no route.

use std::collections::VecDeque;

use pathfinding::directed::astar::astar;
use terrain_map::{Grid, TerrainId};

use crate::Tile;

const STRAIGHT: u128 = 1 << 60;
const DIAGONAL: u128 = (2 * STRAIGHT * STRAIGHT).isqrt();
const FLOOD_SPEEDUP: usize = 128;
#[rustfmt::skip]
const STEPS: [(i32, i32); 8] = [
    (1, 0), (0, 1), (-1, 0), (0, -1),
    (1, 1), (-1, 1), (-1, -1), (1, -1),
];

/// It has a flat copy of the tiles, so that it reads them as cheaply as the library does.
pub struct Peer<'a> {
    grid: &'a Grid,
    tiles: Vec<Option<TerrainId>>,
}

impl<'a> Peer<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let tiles = grid.iter().map(|(.., it)| Some(it?.to_id())).collect();
        Self { grid, tiles }
    }

    fn tile(&self, (x, y): Tile) -> Option<TerrainId> {
        let width = self.grid.width();
        let height = self.grid.height();
        self.tiles[(x < width && y < height).then(|| y as usize * width as usize + x as usize)?]
    }

    /// The cost of a cheapest route with eight moves.
    pub fn route(&self, start: Tile, goal: Tile) -> Option<f64> {
        let medium = self.grid.medium(self.tile(start)?);
        let costs = self.grid.terrains().iter().map(|terrain| {
            let id = terrain.to_id();
            (!self.grid.is_blocked(id) && self.grid.medium(id) == medium).then(|| terrain.cost())
        });
        let costs: Vec<_> = costs.collect();
        let cost_at = |tile| costs[self.tile(tile)?.index()];
        cost_at(start).and(cost_at(goal))?;

        let neighbours = |&(x, y): &Tile| {
            STEPS.iter().filter_map(move |&(dx, dy)| {
                let next = (x.checked_add_signed(dx)?, y.checked_add_signed(dy)?);
                let cost = u128::from(cost_at(next)?);
                if dx == 0 || dy == 0 {
                    return Some((next, cost * STRAIGHT));
                }
                cost_at((next.0, y))?;
                cost_at((x, next.1))?;
                Some((next, cost * DIAGONAL))
            })
        };
        let cheapest = u128::from(*costs.iter().flatten().min()?);
        let estimate = |&(x, y): &Tile| {
            let [dx, dy] = [x.abs_diff(goal.0), y.abs_diff(goal.1)].map(u128::from);
            cheapest * (dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT)
        };
        let mut searched = 0;
        let is_over = |&tile: &Tile| {
            searched += 1;
            let is_check_due = searched == self.tiles.len().div_ceil(FLOOD_SPEEDUP);
            let is_open = |tile| cost_at(tile).is_some();
            tile == goal || (is_check_due && !self.are_joined(start, goal, is_open))
        };
        let (path, cost) = astar(&start, neighbours, estimate, is_over)?;
        (path.last() == Some(&goal)).then(|| cost as f64 / STRAIGHT as f64)
    }

    fn are_joined(&self, start: Tile, goal: Tile, is_open: impl Fn(Tile) -> bool) -> bool {
        let width = self.grid.width();
        let mut filled = vec![false; self.tiles.len()];
        let offset = |x: u32, y: u32| y as usize * width as usize + x as usize;
        let mut seeds = VecDeque::from([start]);
        while let Some((x, y)) = seeds.pop_front() {
            if filled[offset(x, y)] {
                continue;
            }
            let left = (0..x).rfind(|&x| !is_open((x, y))).map_or(0, |x| x + 1);
            let right = (x..width).find(|&x| !is_open((x, y))).unwrap_or(width);
            if y == goal.1 && (left..right).contains(&goal.0) {
                return true;
            }
            filled[offset(left, y)..offset(right, y)].fill(true);
            for y in [y.checked_sub(1), Some(y + 1)].into_iter().flatten() {
                let mut is_in_run = false;
                for x in left..right {
                    let is_fresh = is_open((x, y)) && !filled[offset(x, y)];
                    if is_fresh && !is_in_run {
                        seeds.push_back((x, y));
                    }
                    is_in_run = is_fresh;
                }
            }
        }
        false
    }
}
