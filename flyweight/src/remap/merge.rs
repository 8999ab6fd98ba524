//! Finds an order for their values, makes sure that they fit, and interns them in our pools.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ptr;

use super::pool_list::Place;
use super::schedule::schedule;
use super::visitor::Report;
use super::{HasIds, IdVisitor, PoolList, Pools, Remap, RemapError};
use crate::Error;

/// Owns the values that a pool held. Given an index, it rewrites the ids in that value, interns it,
/// and returns its new index. The indices must rise, and the values that they skip are dropped.
/// Without a `Remap`, the value is moved as it is.
pub type Mover<'a> = Box<dyn FnMut(usize, Option<&Remap>) -> Result<usize, Error> + 'a>;

pub(super) fn merge<P: Pools>(
    ours: &P,
    theirs: &mut P,
    their_roots: &mut (impl HasIds + ?Sized),
) -> Result<Remap, RemapError> {
    let our_pools = ours.__pools();
    let pools = theirs.__pools();
    let visit_roots = |visitor: &mut IdVisitor| {
        theirs.__visit_roots(visitor);
        their_roots.visit_ids(visitor);
    };
    pools.refuse_repeated_types()?;
    let mut visitor = pools.visitor_of_moving(Report::Always);
    let runs = schedule(&pools, &mut visitor)?;
    visit_roots(&mut visitor);
    visitor.sharing.refuse_ids()?;
    visitor.refuse_strays(&pools)?;

    let is_shared = |pool: usize| ptr::addr_eq(our_pools.all[pool], pools.all[pool]);
    let kept = kept_values_in_use(&pools, is_shared, visit_roots);
    pools.refuse_moving_ids(kept.iter().copied())?;
    let agrees = |it: &Place| is_shared(it.pool) || ours.__agrees_at(theirs, it.pool, it.index);
    if let Some(place) = kept.into_iter().find(|place| !agrees(place)) {
        let (type_name, id) = pools.describe(place);
        return Err(RemapError::KeptPoolsDiffer { type_name, id });
    }

    let mut moving_ids = pools.visitor_of_moving(Report::Always);
    for pool in pools.moving() {
        if let Some(index) = ours.__first_without_room(theirs, pool, &mut moving_ids) {
            let (type_name, id) = pools.describe(Place { pool, index });
            return Err(RemapError::NoRoom { type_name, id });
        }
    }

    let mut remap = Remap::new(&pools, visitor.sharing.objects);
    let mut movers = ours.__take_values(theirs);
    for (pool, indices) in runs {
        for index in indices {
            let old = Place { pool, index };
            let Ok(new_index) = movers[pool](index, Some(&remap)) else {
                let (type_name, id) = our_pools.describe(old);
                return Err(RemapError::Filled { type_name, id });
            };
            remap.set(old, new_index);
        }
    }
    theirs.__rewrite_roots(&remap);
    their_roots.rewrite_ids(&remap);
    Ok(remap.finish())
}

/// The values of kept pools that their roots and their other values lead to. A pool that both sides
/// share is left out if it can hold no ids.
fn kept_values_in_use(
    pools: &PoolList<'_>,
    is_shared: impl Fn(usize) -> bool,
    visit_roots: impl Fn(&mut IdVisitor),
) -> Vec<Place> {
    let is_reported =
        |pool| pools.kept().contains(&pool) && (pools.all[pool].may_hold_ids() || !is_shared(pool));
    let mut in_use = Vec::new();
    if pools.kept().any(is_reported) {
        let mut visitor = IdVisitor::new(pools, Report::Once, is_reported);
        visit_roots(&mut visitor);
        for place in pools.holders(pools.moving()) {
            pools.visit(place, &mut visitor);
        }
        while let Some(kept) = visitor.next_found() {
            pools.visit(kept, &mut visitor);
            in_use.push(kept);
        }
    }
    in_use
}
