//! Costs in fixed point, so that sums are exact and equal routes tie.

/// In units of 2^-60. 2^28 steps of cost 2^32 and length √2, plus an estimate, stay below 2^122.
pub type Cost = u128;

pub const STRAIGHT: u64 = 1 << 60;
pub const DIAGONAL: u64 = (2 * (STRAIGHT as u128).pow(2)).isqrt() as u64;

/// What so many straight and diagonal steps cost, over tiles of one cost.
#[inline]
pub fn of_steps((straight, diagonal): (u32, u32), tile_cost: u32) -> Cost {
    let weighted = |steps: u32| u128::from(u64::from(steps) * u64::from(tile_cost));
    weighted(straight) * u128::from(STRAIGHT) + weighted(diagonal) * u128::from(DIAGONAL)
}

pub fn to_f64(cost: Cost) -> f64 {
    cost as f64 / STRAIGHT as f64
}

/// The greatest cost that is reported as at most `budget`, which is not negative.
///
/// So a budget that was read from a route covers that route, whichever way its cost was rounded.
pub fn greatest_within(budget: f64) -> Cost {
    let [low, high] = [budget, budget.next_up()].map(|it| (it * STRAIGHT as f64) as Cost);
    let halfway = low.midpoint(high);
    halfway - Cost::from(to_f64(halfway) > budget)
}
