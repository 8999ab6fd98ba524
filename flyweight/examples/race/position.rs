//! A square of the board.

use crate::board::{LAST_COLUMN, LAST_ROW};

/// Always on the board: a row or column beyond the edge becomes the last one. The default is the
/// top left square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    row: u8,
    column: u8,
}

impl Position {
    pub fn new(row: u8, column: u8) -> Self {
        let mut position = Self::default();
        position.set_row(row);
        position.set_column(column);
        position
    }

    pub fn row(self) -> u8 {
        self.row
    }

    pub fn column(self) -> u8 {
        self.column
    }

    pub fn set_row(&mut self, row: u8) {
        self.row = row.min(LAST_ROW);
    }

    pub fn set_column(&mut self, column: u8) {
        self.column = column.min(LAST_COLUMN);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_is_the_top_left_square() {
        let position = Position::default();
        assert_eq!((position.row(), position.column()), (0, 0));
    }

    #[test]
    fn each_setter_changes_its_own_coordinate() {
        let mut position = Position::new(1, 2);
        position.set_row(3);
        assert_eq!((position.row(), position.column()), (3, 2));
        position.set_column(20);
        assert_eq!((position.row(), position.column()), (3, 20));
    }

    #[test]
    fn a_position_stays_on_the_board() {
        let position = Position::new(5, 25);
        assert_eq!((position.row(), position.column()), (4, 24));
    }
}
