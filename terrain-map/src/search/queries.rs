//! The questions that a search answers.

use super::explore::{Aim, Explorer};
use super::flood::{Floods, Land};
use super::{
    Avoid, Flow, Moves, Reach, Route, RouteError, Tile, cost, nearest::nearest, queue::Queue,
    rules::Rules, tree::Tree,
};
use crate::memory::{self, OutOfMemory};

/// A route's search settles one of every so many tiles of the grid before it floods. A flood covers
/// a tile many times faster, and ends early if there is a way.
const TILES_PER_SETTLED: usize = 128;

/// What one query leaves for the next.
#[derive(Default)]
pub struct Buffers {
    /// For routes. A reach or a flow makes a tree of its own, and keeps it.
    tree: Tree,
    queue: Queue,
    floods: Floods,
}

pub struct Query<'a> {
    pub rules: &'a Rules<'a>,
    pub moves: Moves,
    pub avoid: Avoid<'a>,
    pub buffers: &'a mut Buffers,
}

impl<'a> Query<'a> {
    pub fn route(self, start: Tile, goal: Tile) -> Result<Route, RouteError> {
        let rules = self.rules;
        let moves = self.moves;
        let medium = self.medium_of_start(start, goal)?;
        if rules.at(goal).medium != medium {
            return Err(RouteError::GoalClosed);
        }
        let cheapest = rules.cheapest(medium);
        let aim = Aim::Goal { goal, cheapest };
        let (mut explorer, floods) = self.begin(aim, None)?;
        explorer.add_root(start)?;

        // With no route, A* would store every tile the start can reach, which is gigabytes on the
        // largest grid. So once it has spent what a flood fill costs, one is run to check.
        let tiles = rules.grid.width() as usize * rules.grid.height() as usize;
        let mut searched = 0;
        while explorer.advance()?.ok_or(RouteError::Unreachable)? != goal {
            searched += 1;
            if searched == tiles.div_ceil(TILES_PER_SETTLED) {
                let mut land = Land {
                    rules,
                    moves,
                    avoid: &mut explorer.avoid,
                    ends: [start, goal],
                    medium,
                };
                if !floods.meet(&mut land)? {
                    return Err(RouteError::Unreachable);
                }
            }
        }
        let path = memory::with_capacity(explorer.tree.way_to_root(goal).count())?;
        let route = explorer.tree.route_from_root(goal, path);
        Ok(route.expect("the goal was reached"))
    }

    /// The tiles nearest to the goal that a route could end on, if there were a way.
    pub fn nearest_open(mut self, start: Tile, goal: Tile) -> Result<Vec<Tile>, RouteError> {
        let rules = self.rules;
        let medium = self.medium_of_start(start, goal)?;
        Ok(nearest(rules.grid, goal, |tile| {
            rules.at(tile).medium == medium
                && (tile == start || tile == goal || !self.avoid.has(tile))
        }))
    }

    pub fn nearest_reachable(mut self, start: Tile, goal: Tile) -> Result<Vec<Tile>, RouteError> {
        let mut land = Land {
            rules: self.rules,
            moves: self.moves,
            medium: self.medium_of_start(start, goal)?,
            avoid: &mut self.avoid,
            ends: [start; 2],
        };
        let is_reachable = self.buffers.floods.fill(&mut land)?;
        Ok(nearest(self.rules.grid, goal, is_reachable))
    }

    /// Fails if an end is off the grid, or the start is closed.
    fn medium_of_start(&self, start: Tile, goal: Tile) -> Result<u32, RouteError> {
        let at_start = self.rules.end(start)?;
        self.rules.end(goal)?;
        Ok(at_start.ok_or(RouteError::StartClosed)?.medium)
    }

    pub fn within(self, start: Tile, budget: f64) -> Result<Reach, RouteError> {
        if budget.is_nan() || budget < 0.0 {
            return Err(RouteError::InvalidBudget);
        }
        self.rules.end(start)?.ok_or(RouteError::StartClosed)?;
        let mut tree = Tree::default();
        let mut tiles = Vec::new();
        let aim = Aim::Within(cost::greatest_within(budget));
        let (mut explorer, _) = self.begin(aim, Some(&mut tree))?;
        explorer.add_root(start)?;
        while let Some(tile) = explorer.advance()? {
            memory::push(&mut tiles, tile)?;
        }
        Ok(Reach { tree, tiles })
    }

    pub fn toward(self, goals: &mut dyn Iterator<Item = Tile>) -> Result<Flow, RouteError> {
        let mut tree = Tree::default();
        let (mut explorer, _) = self.begin(Aim::Roots, Some(&mut tree))?;
        for goal in goals {
            explorer.rules.end(goal)?.ok_or(RouteError::GoalClosed)?;
            explorer.add_root(goal)?;
        }
        while explorer.advance()?.is_some() {}
        Ok(Flow { tree })
    }

    /// Readies an explorer that fills `own_tree`, or else the tree of the buffers.
    fn begin<'b>(
        self,
        aim: Aim,
        own_tree: Option<&'b mut Tree>,
    ) -> Result<(Explorer<'b>, &'b mut Floods), OutOfMemory>
    where
        'a: 'b,
    {
        let mut explorer = Explorer {
            rules: self.rules,
            moves: self.moves,
            avoid: Avoid(self.avoid.0.map(|it| it as _)),
            aim,
            tree: own_tree.unwrap_or(&mut self.buffers.tree),
            queue: &mut self.buffers.queue,
        };
        explorer.reset()?;
        Ok((explorer, &mut self.buffers.floods))
    }
}
