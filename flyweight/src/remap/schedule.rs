//! An order in which a merge can move their values: each factory's in its own order, and each value
//! after those that it names.
//!
//! Nothing records the order in which the values of different factories were made. But if every
//! value names only earlier ones, then such an order exists, and running each factory forward until
//! it needs another finds one.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::RemapError;
use super::listing::{Given, Place};
use super::visitor::IdVisitor;

/// Values of one factory that can move one after the other.
pub(super) struct Run {
    pub(super) part: usize,
    pub(super) indices: Range<usize>,
}

/// `visit` shows the ids in the value of a given factory at an index. On success `visitor` has
/// every value settled.
pub(super) fn schedule(
    given: &[Given],
    visit: impl Fn(usize, usize, &mut IdVisitor),
    visitor: &mut IdVisitor,
) -> Result<Vec<Run>, RemapError> {
    let mut scheduler = Scheduler {
        given,
        visit,
        visitor,
        is_waiting: vec![false; given.len()],
        needed: Vec::new(),
        runs: Vec::new(),
    };
    for (part, factory) in given.iter().enumerate() {
        scheduler.advance(part, factory.len)?;
    }
    Ok(scheduler.runs)
}

struct Scheduler<'s, Visit> {
    given: &'s [Given],
    visit: Visit,
    /// Its settled values are those that have their place in `runs`.
    visitor: &'s mut IdVisitor,
    /// Whether each factory is in a call of `advance`.
    is_waiting: Vec<bool>,
    /// The values that those calls wait for, the innermost's last.
    needed: Vec<Place>,
    runs: Vec<Run>,
}

impl<Visit: Fn(usize, usize, &mut IdVisitor)> Scheduler<'_, Visit> {
    /// Schedules the first `count` values of a factory. A factory that waits is not entered again, so
    /// calls nest only as deep as there are factories, however long the chains of values are.
    fn advance(&mut self, part: usize, count: usize) -> Result<(), RemapError> {
        self.is_waiting[part] = true;
        for index in self.visitor.settled(part)..count {
            (self.visit)(part, index, self.visitor);
            self.visitor.check()?;
            let outer = self.needed.len();
            while let Some(named) = self.visitor.next_listed() {
                self.needed.push(named);
            }
            while self.needed.len() > outer {
                let named = self.needed.swap_remove(self.needed.len() - 1);
                if self.is_waiting[named.part] {
                    return Err(self.later_id(named, part, index));
                }
                self.advance(named.part, named.id.index() + 1)?;
            }
            self.visitor.settle_next(part);
            match self.runs.last_mut() {
                Some(run) if run.part == part => run.indices.end += 1,
                _ => {
                    let indices = index..index + 1;
                    self.runs.push(Run { part, indices });
                }
            }
        }
        self.is_waiting[part] = false;
        Ok(())
    }

    fn later_id(&self, named: Place, holder: usize, index: usize) -> RemapError {
        RemapError::LaterId {
            type_name: self.given[named.part].ty.name,
            id: named.id.get(),
            holder_type_name: self.given[holder].ty.name,
            holder_id: index as u32 + 1,
        }
    }
}
