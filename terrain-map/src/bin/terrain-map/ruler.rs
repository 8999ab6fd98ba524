//! The column numbers above a map on a terminal.

use crate::view::Axis;

/// Two lines, for symbols that are `symbol_columns` wide.
///
/// The first has a number for every tenth symbol, which begins right above it. The second has each
/// tile's last digit, or ticks where a symbol stands for several tiles.
pub fn ruler(axis: &Axis, symbol_columns: usize) -> [String; 2] {
    let width = axis.len() as usize * symbol_columns;
    let mut numbers = String::new();
    let mut ticks = String::new();
    for (index, x) in axis.samples().enumerate() {
        let count = if axis.step == 1 { x } else { index as u32 };
        let label = x.to_string();
        let column = ticks.len();
        let has_room_before_next = 10 - count as usize % 10 > label.len();
        let is_due = count % 10 == 0 || (index == 0 && has_room_before_next);
        let is_labelled = is_due && column + label.len() <= width;
        if is_labelled {
            numbers = format!("{numbers:column$}{label}");
        }
        let tick = match axis.step {
            1 => &label[label.len() - 1..],
            _ if is_labelled => "|",
            _ if count % 5 == 0 => ":",
            _ => ".",
        };
        ticks += &format!("{tick:symbol_columns$}");
    }
    [numbers, ticks]
}
