//! The size of the board. Rows and columns count from 0, at the top left.

pub const ROWS: u8 = 5;
pub const COLUMNS: u8 = 25;

pub const LAST_ROW: u8 = ROWS - 1;
pub const LAST_COLUMN: u8 = COLUMNS - 1;
