//! The five ways to move: the strategies.

use fastrand::Rng;

use crate::board::{COLUMNS, ROWS};
use crate::position::Position;

/// A behaviour has no state. All that it needs is passed in, which is why runners can share it.
pub trait MoveBehaviour {
    /// The new position, and a short text for the log.
    fn move_from(&self, old: Position, rng: &mut Rng) -> (Position, String);
}

/// One column to the right.
pub struct WalkBehaviour;

impl MoveBehaviour for WalkBehaviour {
    fn move_from(&self, old: Position, _: &mut Rng) -> (Position, String) {
        along_row(old, 1, "walks")
    }
}

/// Nowhere.
pub struct SleepBehaviour;

impl MoveBehaviour for SleepBehaviour {
    fn move_from(&self, old: Position, _: &mut Rng) -> (Position, String) {
        (old, "sleeps".to_owned())
    }
}

/// 1 to 8 columns to the right.
pub struct JumpBehaviour;

impl MoveBehaviour for JumpBehaviour {
    fn move_from(&self, old: Position, rng: &mut Rng) -> (Position, String) {
        along_row(old, rng.i8(1..=8), "jumps")
    }
}

/// 1 to 5 columns to the left.
pub struct SlideBehaviour;

impl MoveBehaviour for SlideBehaviour {
    fn move_from(&self, old: Position, rng: &mut Rng) -> (Position, String) {
        along_row(old, -rng.i8(1..=5), "slides")
    }
}

/// To any square of the board.
pub struct TeleportBehaviour;

impl MoveBehaviour for TeleportBehaviour {
    fn move_from(&self, _: Position, rng: &mut Rng) -> (Position, String) {
        let new = Position::new(rng.u8(..ROWS), rng.u8(..COLUMNS));
        (new, "teleports".to_owned())
    }
}

/// Goes `offset` columns to the right, or to the left if it is negative, and stops at the edge.
fn along_row(old: Position, offset: i8, verb: &str) -> (Position, String) {
    let mut new = old;
    new.set_column(old.column().saturating_add_signed(offset));

    let distance = offset.unsigned_abs();
    let direction = if offset < 0 { "left" } else { "right" };
    let mut log = format!("{verb} {distance} {direction}");
    if new.column().abs_diff(old.column()) < distance {
        log += ", stopped by the edge";
    }
    (new, log)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::ops::RangeInclusive;

    use super::*;

    /// Every move that the behaviour makes from this column of row 2, in many tries.
    fn moves(behaviour: &dyn MoveBehaviour, column: u8) -> HashSet<(Position, String)> {
        let mut rng = Rng::with_seed(1);
        let old = Position::new(2, column);
        (0..3000)
            .map(|_| behaviour.move_from(old, &mut rng))
            .collect()
    }

    fn reach(behaviour: &dyn MoveBehaviour, column: u8) -> HashSet<Position> {
        moves(behaviour, column)
            .iter()
            .map(|(new, _)| *new)
            .collect()
    }

    fn squares(row: u8, columns: RangeInclusive<u8>) -> HashSet<Position> {
        columns.map(|column| Position::new(row, column)).collect()
    }

    #[test]
    fn a_walk_is_one_column_right() {
        assert_eq!(reach(&WalkBehaviour, 0), squares(2, 1..=1));
        assert_eq!(reach(&WalkBehaviour, 23), squares(2, 24..=24));
        assert_eq!(reach(&WalkBehaviour, 24), squares(2, 24..=24));
    }

    #[test]
    fn a_sleeper_stays() {
        for column in [0, 10, 24] {
            assert_eq!(reach(&SleepBehaviour, column), squares(2, column..=column));
        }
    }

    #[test]
    fn a_jump_is_one_to_eight_columns_right() {
        assert_eq!(reach(&JumpBehaviour, 0), squares(2, 1..=8));
        assert_eq!(reach(&JumpBehaviour, 10), squares(2, 11..=18));
    }

    #[test]
    fn a_jump_stops_at_the_right_edge() {
        assert_eq!(reach(&JumpBehaviour, 21), squares(2, 22..=24));
        assert_eq!(reach(&JumpBehaviour, 24), squares(2, 24..=24));
    }

    #[test]
    fn a_slide_is_one_to_five_columns_left() {
        assert_eq!(reach(&SlideBehaviour, 10), squares(2, 5..=9));
        assert_eq!(reach(&SlideBehaviour, 24), squares(2, 19..=23));
    }

    #[test]
    fn a_slide_stops_at_the_left_edge() {
        assert_eq!(reach(&SlideBehaviour, 2), squares(2, 0..=1));
        assert_eq!(reach(&SlideBehaviour, 0), squares(2, 0..=0));
    }

    #[test]
    fn a_teleport_reaches_every_square() {
        let board: HashSet<_> = (0..5).flat_map(|row| squares(row, 0..=24)).collect();
        assert_eq!(board.len(), 125);
        assert_eq!(reach(&TeleportBehaviour, 0), board);
        assert_eq!(reach(&TeleportBehaviour, 24), board);
    }

    #[test]
    fn the_log_tells_the_move_and_whether_the_edge_cut_it_short() {
        let logs = |behaviour: &dyn MoveBehaviour, from, to, log: &str| {
            moves(behaviour, from).contains(&(Position::new(2, to), log.to_owned()))
        };
        assert!(logs(&WalkBehaviour, 3, 4, "walks 1 right"));
        assert!(logs(&SleepBehaviour, 3, 3, "sleeps"));
        assert!(logs(&TeleportBehaviour, 3, 17, "teleports"));
        assert!(logs(&JumpBehaviour, 21, 24, "jumps 3 right"));
        assert!(logs(
            &JumpBehaviour,
            21,
            24,
            "jumps 4 right, stopped by the edge"
        ));
        assert!(logs(&SlideBehaviour, 2, 0, "slides 2 left"));
        assert!(logs(
            &SlideBehaviour,
            2,
            0,
            "slides 3 left, stopped by the edge"
        ));
    }
}
