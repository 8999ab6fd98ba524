//! Times routing against a peer: `cargo bench -p terrain-map -- [WORD]`.
//!
//! The word picks the cases whose names hold it. Both sides must give exactly the same costs.

mod cases;
mod peer;

use std::{env, time::Instant};

use cases::{CASES, Case};
use peer::Peer;
use terrain_map::Moves;

type Tile = (u32, u32);

/// Each side runs this often, in turns, and its best time counts.
const ROUNDS: usize = 2;

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !env::args().any(|it| it == "--bench") {
        return;
    }
    let word = env::args().skip(1).find(|it| !it.starts_with('-'));
    println!("| Case | Peer | Ours | Faster by | Peer's memory | Ours | Share |");
    println!("|---|---|---|---|---|---|---|");
    for (name, make) in CASES {
        if word.as_ref().is_none_or(|word| name.contains(word)) {
            let row = make().map(|case| compare(&case));
            println!(
                "| {name} | {} |",
                row.as_deref().unwrap_or("needs ../shared/data/maps")
            );
        }
    }
}

fn compare(
    Case {
        grid,
        trips,
        is_flow,
    }: &Case,
) -> String {
    let peer = Peer::new(grid);
    let by_peer = |costs: &mut Vec<_>| costs.extend(trips.iter().map(|&(a, b)| peer.route(a, b)));
    let by_us = |costs: &mut Vec<_>| {
        if *is_flow {
            let flow = grid.search().toward([trips[0].1]).unwrap();
            costs.extend(
                trips
                    .iter()
                    .map(|&(start, _)| Some(flow.route(start)?.cost())),
            );
        } else {
            let routes = trips.iter().map(|&(a, b)| grid.route(a, b, Moves::Eight));
            costs.extend(routes.map(|route| Some(route.ok()?.cost())));
        }
    };
    let [mut theirs, mut ours] = [(); 2].map(|()| Side::new(trips.len()));
    for _ in 0..ROUNDS {
        theirs.run(by_peer);
        ours.run(by_us);
        assert_eq!(ours.costs, theirs.costs);
    }
    format!(
        "{:.2} ms | {:.2} ms | {:.1}× | {:.0} KiB | {:.0} KiB | {:.2}",
        theirs.milliseconds,
        ours.milliseconds,
        theirs.milliseconds / ours.milliseconds,
        theirs.peak_kibibytes,
        ours.peak_kibibytes,
        ours.peak_kibibytes / theirs.peak_kibibytes,
    )
}

struct Side {
    costs: Vec<Option<f64>>,
    milliseconds: f64,
    peak_kibibytes: f64,
}

impl Side {
    fn new(trips: usize) -> Self {
        Self {
            costs: Vec::with_capacity(trips),
            milliseconds: f64::INFINITY,
            peak_kibibytes: 0.0,
        }
    }

    fn run(&mut self, find: impl FnOnce(&mut Vec<Option<f64>>)) {
        self.costs.clear();
        let start = Instant::now();
        let heap = allocation_counter::measure(|| find(&mut self.costs));
        self.milliseconds = self.milliseconds.min(start.elapsed().as_secs_f64() * 1e3);
        self.peak_kibibytes = heap.bytes_max as f64 / 1024.0;
    }
}
