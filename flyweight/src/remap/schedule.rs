//! An order in which a merge can move their values: each pool's in its own order, and each value
//! after those that it names.
//!
//! Nothing records the order in which the values of different pools were made. But if every value
//! names only earlier ones, then such an order exists, and running each pool forward until it needs
//! another finds one.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::pool_list::Place;
use super::{IdVisitor, PoolList, RemapError};

/// A pool, and the indices of values in it that can move one after the other.
type Run = (usize, Range<usize>);

/// `visitor` must report every id that moves. On success it has every value settled.
pub(super) fn schedule(
    pools: &PoolList<'_>,
    visitor: &mut IdVisitor,
) -> Result<Vec<Run>, RemapError> {
    let mut scheduler = Scheduler {
        pools,
        visitor,
        is_waiting: vec![false; pools.moving().len()],
        runs: Vec::new(),
    };
    for pool in pools.moving() {
        scheduler.advance(pool, pools.lens[pool])?;
    }
    Ok(scheduler.runs)
}

struct Scheduler<'s> {
    pools: &'s PoolList<'s>,
    /// Its settled values are those that have their place in `runs`.
    visitor: &'s mut IdVisitor,
    /// Whether each pool is in a call of `advance`.
    is_waiting: Vec<bool>,
    runs: Vec<Run>,
}

impl Scheduler<'_> {
    /// Schedules the first `count` values of a pool. A pool that waits is not entered again, so calls
    /// nest only as deep as there are pools, however long the chains of values are.
    fn advance(&mut self, pool: usize, count: usize) -> Result<(), RemapError> {
        self.is_waiting[pool] = true;
        let needed_by_callers = self.visitor.found.len();
        for index in self.visitor.settled(pool)..count {
            let holder = Place { pool, index };
            self.pools.visit(holder, self.visitor);
            while self.visitor.found.len() > needed_by_callers {
                let named = self.visitor.found.swap_remove(needed_by_callers);
                if self.is_waiting[named.pool] {
                    let (type_name, id) = self.pools.describe(named);
                    let (holder_type_name, holder_id) = self.pools.describe(holder);
                    return Err(RemapError::LaterId {
                        type_name,
                        id,
                        holder_type_name,
                        holder_id,
                    });
                }
                self.advance(named.pool, named.index + 1)?;
            }
            self.visitor.settle_next(pool);
            match self.runs.last_mut() {
                Some((last, indices)) if *last == pool => indices.end += 1,
                _ => self.runs.push((pool, index..index + 1)),
            }
        }
        self.is_waiting[pool] = false;
        Ok(())
    }
}
