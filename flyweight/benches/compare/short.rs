//! What `--short` leaves out.

use std::time::Duration;

use flyweight_benches::row::{Role, Target};

use crate::report::Series;

/// A peer trails if its figure is over this multiple of the best peer's in each opening round.
const TRAILING: f64 = 1.5;
const OPENING_ROUNDS: usize = 2;
const MOST_TIME_FOR_A_PEER: Duration = Duration::from_secs(5);

/// Half as many, but enough for a median.
pub fn rounds(full: usize) -> usize {
    full.div_ceil(2).max(3).min(full)
}

/// Whether `series` takes no more turns in its row.
pub fn sits_out(series: &Series, row: &[Series]) -> bool {
    let trails_in = |round| trails(series, row, round);
    let trails = (0..OPENING_ROUNDS).all(trails_in) && !is_in_a_target(series, row);
    series.role == Role::Peer && (trails || series.time_taken > MOST_TIME_FOR_A_PEER)
}

fn trails(series: &Series, row: &[Series], round: usize) -> bool {
    let Some(own) = series.figures.get(round) else {
        return false;
    };
    let peers = row.iter().filter(|other| other.role == Role::Peer);
    peers
        .filter_map(|peer| peer.figures.get(round))
        .any(|figure| *own > figure * TRAILING)
}

fn is_in_a_target(series: &Series, row: &[Series]) -> bool {
    row.iter().any(|ours| {
        matches!(ours.role, Role::Ours(Some(Target::RatioTo(name, _))) if name == series.contender)
    })
}
