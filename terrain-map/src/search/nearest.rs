//! The tiles of some kind that lie nearest to a goal, in a straight line.

use super::Tile;
use crate::Grid;

/// All that tie, row by row. It looks at squares of growing size around the goal, and so takes
/// time by the square of the distance.
pub fn nearest(
    grid: &Grid,
    (goal_x, goal_y): Tile,
    mut is_wanted: impl FnMut(Tile) -> bool,
) -> Vec<Tile> {
    let mut found = Vec::new();
    let mut least = u32::MAX;
    // No side is over 2^14, so no squared distance overflows.
    for radius in 0..grid.width().max(grid.height()) {
        if radius * radius > least {
            break;
        }
        for (x, y) in square(grid, (goal_x, goal_y), radius) {
            let distance = x.abs_diff(goal_x).pow(2) + y.abs_diff(goal_y).pow(2);
            if distance <= least && is_wanted((x, y)) {
                if distance < least {
                    found.clear();
                }
                least = distance;
                found.push((x, y));
            }
        }
    }
    found.sort_unstable_by_key(|&(x, y)| (y, x));
    found.dedup();
    found
}

/// The grid's tiles on the four sides of a square. A corner comes twice.
fn square(grid: &Grid, (x, y): Tile, radius: u32) -> impl Iterator<Item = Tile> {
    let along =
        move |centre: u32, side: u32| centre.saturating_sub(radius)..side.min(centre + radius + 1);
    let ends = move |centre: u32, side: u32| {
        let both = [centre.wrapping_sub(radius), centre + radius];
        both.into_iter().filter(move |&it| it < side)
    };
    let width = grid.width();
    let height = grid.height();
    let rows = ends(y, height).flat_map(move |y| along(x, width).map(move |x| (x, y)));
    let columns = ends(x, width).flat_map(move |x| along(y, height).map(move |y| (x, y)));
    rows.chain(columns)
}
