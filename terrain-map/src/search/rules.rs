//! What each terrain is to one mover.

use std::{array, collections::HashMap};

use super::moves::{self, STEPS};
use super::{RouteError, Tile};
use crate::{Grid, TerrainId, TerrainRef, grid::number};

/// A step may enter a tile, or pass its corner, only from one of the same `medium`.
#[derive(Clone, Copy, PartialEq)]
pub struct Ground {
    pub cost: u32,
    pub medium: u32,
}

impl Ground {
    /// No search starts here, so no step enters this medium.
    const CLOSED: Self = Self {
        cost: 0,
        medium: u32::MAX,
    };
}

pub struct Rules<'g> {
    pub grid: &'g Grid,
    /// By a tile's [`number`].
    grounds: Vec<Ground>,
    /// By medium, the least cost of any tile.
    cheapest: Vec<u32>,
}

impl<'g> Rules<'g> {
    /// The grid's own costs, blocked terrains and media.
    pub fn of(grid: &'g Grid) -> Self {
        let mut media = HashMap::new();
        Self::new(grid, |terrain| {
            let id = terrain.to_id();
            let next = media.len() as u32 + 1;
            let name = grid.medium(id);
            let medium = name.map_or(0, |name| *media.entry(name).or_insert(next));
            let cost = terrain.cost();
            (!grid.is_blocked(id)).then_some(Ground { cost, medium })
        })
    }

    pub fn new(
        grid: &'g Grid,
        mut ground_of: impl FnMut(TerrainRef<'g>) -> Option<Ground>,
    ) -> Self {
        let mut grounds = Vec::with_capacity(grid.terrains().count() + 1);
        grounds.push(Ground::CLOSED);
        let mut cheapest = Vec::new();
        for terrain in grid.terrains() {
            let ground = ground_of(terrain);
            grounds.push(ground.unwrap_or(Ground::CLOSED));
            // A terrain that no route can meet must not weaken the estimate.
            if let Some(ground) = ground.filter(|_| grid.tile_count(terrain.to_id()) > 0) {
                let medium = ground.medium as usize;
                cheapest.resize(cheapest.len().max(medium + 1), u32::MAX);
                cheapest[medium] = cheapest[medium].min(ground.cost);
            }
        }
        Self {
            grid,
            grounds,
            cheapest,
        }
    }

    /// The least cost of the tiles in a medium, which must have one.
    pub fn cheapest(&self, medium: u32) -> u32 {
        self.cheapest[medium as usize]
    }

    /// The ground at one end of a search, or `None` if that is closed.
    pub fn end(&self, (x, y): Tile) -> Result<Option<Ground>, RouteError> {
        self.grid.offset(x, y).ok_or(RouteError::OffGrid { x, y })?;
        Ok(Some(self.at((x, y))).filter(|&it| it != Ground::CLOSED))
    }

    #[inline]
    pub fn ground(&self, tile: Option<TerrainId>) -> Ground {
        self.grounds[number(tile)]
    }

    /// Off the grid, the ground is closed.
    #[inline]
    pub fn at(&self, (x, y): Tile) -> Ground {
        match self.grid.offset(x, y) {
            Some(_) => self.ground(self.grid.row(y)[x as usize]),
            None => Ground::CLOSED,
        }
    }

    /// The ground of a tile, and of those that the [`STEPS`] lead to.
    #[inline]
    pub fn around(&self, tile @ (x, y): Tile) -> (Ground, [Ground; 8]) {
        if x == 0 || y == 0 || x + 1 >= self.grid.width() || y + 1 >= self.grid.height() {
            let around = array::from_fn(|step| self.at(moves::after(tile, step)));
            return (self.at(tile), around);
        }
        let three = |y| &self.grid.row(y)[x as usize - 1..][..3];
        let rows = [three(y - 1), three(y), three(y + 1)];
        let ground = |(dx, dy): (i32, i32)| self.ground(rows[(dy + 1) as usize][(dx + 1) as usize]);
        (ground((0, 0)), STEPS.map(ground))
    }
}
