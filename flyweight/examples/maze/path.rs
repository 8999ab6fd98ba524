//! What a search for the way out finds.

use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Path {
    Failure,
    /// The turns that lead out, in the order they are taken.
    Success(VecDeque<Turn>),
}

impl Path {
    /// The path of someone who stands at their exit already.
    pub const ARRIVED: Self = Self::Success(VecDeque::new());

    /// This path as seen from one turn earlier.
    pub fn after(mut self, turn: Turn) -> Self {
        if let Self::Success(turns) = &mut self {
            turns.push_front(turn);
        }
        self
    }

    /// This path if it leads out, and otherwise whatever `search` finds.
    pub fn or_else(self, search: impl FnOnce() -> Self) -> Self {
        match self {
            Self::Failure => search(),
            success => success,
        }
    }
}
