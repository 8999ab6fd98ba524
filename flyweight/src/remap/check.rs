//! Looks at every id, by a depth-first search that keeps its own stack.

use alloc::vec;
use alloc::vec::Vec;

use super::pool_list::Place;
use super::visitor::Report;
use super::{HasIds, IdVisitor, PoolList, Pools, RemapError};

#[derive(Clone, Copy)]
enum State {
    Unseen,
    /// What it leads to is being searched.
    Entered,
    Left,
}

enum Step {
    Enter(Place),
    Leave(Place),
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
    let unseen = |&len: &usize| vec![State::Unseen; len];
    let mut states: Vec<_> = pools.lens.iter().map(unseen).collect();
    let mut steps = Vec::new();
    for start in pools.holders(0..pools.all.len()) {
        steps.push(Step::Enter(start));
        while let Some(step) = steps.pop() {
            let (Step::Enter(place) | Step::Leave(place)) = step;
            let state = &mut states[place.pool][place.index];
            match (step, *state) {
                (Step::Leave(_), _) | (_, State::Left) => *state = State::Left,
                (Step::Enter(_), State::Unseen) => {
                    *state = State::Entered;
                    steps.push(Step::Leave(place));
                    pools.visit(place, &mut visitor);
                    steps.extend(visitor.found.drain(..).map(Step::Enter));
                }
                (Step::Enter(_), State::Entered) => {
                    let (type_name, id) = pools.describe(place);
                    return Err(RemapError::Cycle { type_name, id });
                }
            }
        }
    }
    visitor.refuse_strays(pools)
}
