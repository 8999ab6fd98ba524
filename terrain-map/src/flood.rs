//! Whether two tiles are joined at all, by flood fill.

use std::collections::VecDeque;

/// Whether straight steps over open tiles lead from `start` to `goal`, which are both open.
///
/// Diagonals join nothing more, since a diagonal needs the tiles beside it open. `is_open` must be
/// false off the grid. Filling a run of a row at a time reads the tiles in memory order.
pub fn are_joined(
    (width, height): (u32, u32),
    start: (u32, u32),
    goal: (u32, u32),
    is_open: impl Fn((u32, u32)) -> bool,
) -> bool {
    let mut filled = vec![false; width as usize * height as usize];
    let offset = |x: u32, y: u32| y as usize * width as usize + x as usize;
    let mut seeds = VecDeque::from([start]);
    while let Some((x, y)) = seeds.pop_front() {
        if filled[offset(x, y)] {
            continue;
        }
        let left = (0..x).rfind(|&x| !is_open((x, y))).map_or(0, |x| x + 1);
        let right = (x..width).find(|&x| !is_open((x, y))).unwrap_or(width);
        if y == goal.1 && (left..right).contains(&goal.0) {
            return true;
        }
        filled[offset(left, y)..offset(right, y)].fill(true);
        for y in [y.checked_sub(1), Some(y + 1)].into_iter().flatten() {
            let mut is_in_run = false;
            for x in left..right {
                let is_fresh = is_open((x, y)) && !filled[offset(x, y)];
                if is_fresh && !is_in_run {
                    seeds.push_back((x, y));
                }
                is_in_run = is_fresh;
            }
        }
    }
    false
}
