//! Room on the stack for values that nest.
//!
//! Entries may nest to any depth, so the stack grows for them. Other nesting is limited instead: the
//! caller has to drop such a value, which recurses as well. So the root and each entry's value may
//! use as much stack as the caller had free, and no more.

use core::cell::Cell;
use core::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::{Current, Scope};

/// The size of each new stack.
const SEGMENT: usize = 4 << 20;
/// With less than this free, an entry moves to a new stack.
const ROOM_FOR_ENTRY: usize = 512 << 10;
/// More than an entry needs, or each of the root's entries might map and unmap a stack of its own.
const ROOM_FOR_ROOT: usize = 768 << 10;
/// Left free for the code that runs between two checks.
const RESERVE: usize = 64 << 10;

const LEAST_ALLOWANCE: usize = 128 << 10;
/// For platforms that do not tell how much is free, such as Android, iOS and wasm32.
const GUESSED_ALLOWANCE: usize = 1 << 20;

std::thread_local! {
    static LIMITS: Current<Limits> = const { Current::new() };
    /// How many bytes must stay free while the root, or the innermost entry's value, is saved or loaded.
    /// It is apart from the limits because loading reads it for nearly every byte.
    static FLOOR: Cell<usize> = const { Cell::new(0) };
}

struct Limits {
    /// How many bytes of stack the root, or an entry's value, may use.
    allowance: usize,
    /// Kept here, since postcard drops an error's text and a `Deserialize` impl may ignore an error.
    failure: Option<NoRoom>,
}

#[derive(Clone, Copy)]
pub(super) enum NoRoom {
    TooDeep,
    CannotGrow,
}

impl NoRoom {
    #[cold]
    fn noted(self) -> Self {
        with_limits(|limits| limits.failure = Some(self));
        self
    }
}

impl fmt::Display for NoRoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooDeep => {
                "a value nests too deeply for this thread's stack; use a thread with a larger one, \
                 or nest by `Interned` or `Shared` handles"
            }
            Self::CannotGrow => "there is no memory for the stack to grow",
        })
    }
}

fn with_limits<R>(action: impl FnOnce(&mut Limits) -> R) -> Option<R> {
    LIMITS.with(|current| current.with(action))
}

/// Runs a whole save or load, which fails if any part of it had no room.
pub(super) fn for_root<R>(work: impl FnOnce() -> R) -> Result<R, NoRoom> {
    // A call inside another keeps its limits, or nested calls would have none.
    if with_limits(|_| ()).is_some() {
        check()?;
        return unless_failed(work());
    }
    let free = stacker::remaining_stack().unwrap_or(GUESSED_ALLOWANCE);
    let limits = Limits {
        allowance: free.max(LEAST_ALLOWANCE),
        failure: None,
    };
    let _scope = Scope::enter(&LIMITS, limits);
    unless_failed(with_room(ROOM_FOR_ROOT, work)?)
}

fn unless_failed<R>(outcome: R) -> Result<R, NoRoom> {
    match with_limits(|limits| limits.failure).flatten() {
        Some(failure) => Err(failure),
        None => Ok(outcome),
    }
}

/// Runs the code for an entry's value.
pub(super) fn for_entry<R>(work: impl FnOnce() -> R) -> Result<R, NoRoom> {
    with_room(ROOM_FOR_ENTRY, work)
}

/// Fails if the root, or the innermost entry's value, has used up its allowance.
#[inline]
pub(super) fn check() -> Result<(), NoRoom> {
    match stacker::remaining_stack() {
        Some(free) if free < FLOOR.get() => Err(NoRoom::TooDeep.noted()),
        _ => Ok(()),
    }
}

fn with_room<R>(room: usize, work: impl FnOnce() -> R) -> Result<R, NoRoom> {
    match stacker::remaining_stack() {
        Some(free) if free >= room => Ok(with_new_allowance(work)),
        _ => on_new_stack(|| with_new_allowance(work)),
    }
}

fn with_new_allowance<R>(work: impl FnOnce() -> R) -> R {
    let free = stacker::remaining_stack().unwrap_or(0);
    let allowance = with_limits(|limits| limits.allowance).unwrap_or(0);
    let outer_floor = FLOOR.replace(free.saturating_sub(allowance).max(RESERVE));
    let outcome = work();
    FLOOR.set(outer_floor);
    outcome
}

/// stacker has no fallible call. A panic before `work` begins is how it says that it got no memory.
#[cold]
fn on_new_stack<R>(work: impl FnOnce() -> R) -> Result<R, NoRoom> {
    let mut has_begun = false;
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        stacker::grow(SEGMENT, || {
            has_begun = true;
            work()
        })
    }));
    match outcome {
        Ok(outcome) => Ok(outcome),
        Err(panic) if has_begun => resume_unwind(panic),
        Err(_) => Err(NoRoom::CannotGrow.noted()),
    }
}
