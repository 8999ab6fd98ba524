//! Looks at every id, by a depth-first search that keeps its own stack.
//!
//! The search passes through shared objects too, and enters each once. They may form cycles among
//! themselves, so it finds strongly connected components, by the path-based method, and fails as soon
//! as a cycle includes a value.

use alloc::vec;
use alloc::vec::Vec;

use super::pool_list::Place;
use super::visitor::Report;
use super::{HasIds, IdVisitor, PoolList, Pools, RemapError};

#[derive(Clone, Copy)]
enum State {
    Unseen,
    /// Its component is being searched, and this is its position in [`Search::open`].
    Open(usize),
    Closed,
}

enum Step {
    Enter(Place),
    /// By its position in [`Search::open`].
    Leave(usize),
}

pub(super) fn check(owner: &impl Pools, data: &(impl HasIds + ?Sized)) -> Result<(), RemapError> {
    let pools = owner.__pools();
    pools.refuse_repeated_types()?;
    pools.refuse_moving_ids(pools.holders(pools.kept()))?;
    check_values(&pools)?;
    let mut visitor = IdVisitor::new(&pools, Report::Always, |_| false);
    owner.__visit_roots(&mut visitor);
    data.visit_ids(&mut visitor);
    visitor.refuse_strays(&pools)
}

fn check_values(pools: &PoolList<'_>) -> Result<(), RemapError> {
    let may_hold_ids = |pool: usize| pools.all[pool].may_hold_ids();
    let mut visitor = IdVisitor::new(pools, Report::Always, may_hold_ids);
    visitor.sharing.links = Some(Vec::new());
    let mut search = Search {
        pools,
        visitor,
        states: vec![Vec::new(); pools.all.len() + 1],
        steps: Vec::new(),
        open: Vec::new(),
        component_starts: Vec::new(),
    };
    for start in pools.holders(0..pools.all.len()) {
        search.enter(start)?;
        while let Some(step) = search.steps.pop() {
            match step {
                Step::Enter(place) => search.enter(place)?,
                Step::Leave(position) => search.leave(position),
            }
        }
    }
    search.visitor.refuse_strays(pools)
}

struct Search<'a> {
    pools: &'a PoolList<'a>,
    visitor: IdVisitor,
    /// By pool and index. The shared objects come after the pools.
    states: Vec<Vec<State>>,
    steps: Vec<Step>,
    /// What has been entered and is not closed, in that order.
    open: Vec<Place>,
    /// The positions in `open` at which a component begins. A value is always alone in its own.
    component_starts: Vec<usize>,
}

impl Search<'_> {
    fn state(&mut self, place: Place) -> &mut State {
        let states = &mut self.states[place.pool];
        if states.len() <= place.index {
            states.resize(place.index + 1, State::Unseen);
        }
        &mut states[place.index]
    }

    fn is_value(&self, place: Place) -> bool {
        place.pool < self.pools.all.len()
    }

    fn enter(&mut self, place: Place) -> Result<(), RemapError> {
        match *self.state(place) {
            State::Unseen => {}
            State::Open(position) => return self.join_components_from(position),
            State::Closed => return Ok(()),
        }
        let position = self.open.len();
        *self.state(place) = State::Open(position);
        self.open.push(place);
        self.component_starts.push(position);
        self.steps.push(Step::Leave(position));
        if self.is_value(place) {
            self.pools.visit(place, &mut self.visitor);
        } else if let Some(links) = &mut self.visitor.sharing.links {
            self.visitor.found.append(&mut links[place.index]);
        }
        let named = self.visitor.found.drain(..);
        self.steps.extend(named.map(Step::Enter));
        Ok(())
    }

    /// All that is open from `position` on lies on a cycle.
    fn join_components_from(&mut self, position: usize) -> Result<(), RemapError> {
        let starts = &self.component_starts;
        let first = starts.partition_point(|&start| start <= position) - 1;
        let mut heads = starts[first..].iter().map(|&start| self.open[start]);
        if let Some(value) = heads.find(|&head| self.is_value(head)) {
            let (type_name, id) = self.pools.describe(value);
            return Err(RemapError::Cycle { type_name, id });
        }
        self.component_starts.truncate(first + 1);
        Ok(())
    }

    fn leave(&mut self, position: usize) {
        if self.component_starts.last() == Some(&position) {
            self.component_starts.pop();
            for place in self.open.drain(position..) {
                self.states[place.pool][place.index] = State::Closed;
            }
        }
    }
}
