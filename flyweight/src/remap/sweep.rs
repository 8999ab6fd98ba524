//! Marks what the roots lead to, numbers it, and rebuilds each pool with only that.

use core::mem;

use super::pool_list::Place;
use super::visitor::Report;
use super::{HasIds, Pools, Remap, RemapError};

pub(super) fn sweep(
    owner: &mut impl Pools,
    more_roots: &mut (impl HasIds + ?Sized),
) -> Result<Remap, RemapError> {
    let remap = number_live_values(owner, more_roots)?;
    if !remap.changes_nothing() {
        owner.__rebuild(&remap);
        owner.__rewrite_roots(&remap);
        more_roots.rewrite_ids(&remap);
    }
    Ok(remap.finish())
}

fn number_live_values(
    owner: &impl Pools,
    more_roots: &(impl HasIds + ?Sized),
) -> Result<Remap, RemapError> {
    let pools = owner.__pools();
    pools.refuse_repeated_types()?;
    pools.refuse_moving_ids(pools.holders(pools.kept()))?;

    let mut visitor = pools.visitor_of_moving(Report::OnceIfLive);
    for pool in pools.moving() {
        for index in 0..pools.all[pool].presets() {
            visitor.report(Place { pool, index });
        }
    }
    owner.__visit_roots(&mut visitor);
    more_roots.visit_ids(&mut visitor);
    while let Some(live) = visitor.next_found() {
        pools.visit(live, &mut visitor);
    }
    visitor.sharing.refuse_ids()?;
    visitor.refuse_strays(&pools)?;

    let mut remap = Remap::new(&pools, mem::take(&mut visitor.sharing.objects));
    for pool in pools.moving() {
        let mut live_count = 0;
        for old in pools.places(pool).filter(|&place| visitor.is_found(place)) {
            remap.set(old, live_count);
            live_count += 1;
        }
        if live_count == pools.lens[pool] {
            remap.set_unchanged(pool);
        }
    }
    Ok(remap)
}
