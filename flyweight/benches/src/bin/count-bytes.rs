//! Prints the heap or resident bytes of one case, a sample to a line. It is a program of its own
//! because naming `allocation_counter` replaces the allocator, which would distort the timings.

use std::env;
use std::hint::black_box;

use anyhow::{Context, Result};
use flyweight_benches::row::find_case;
use flyweight_benches::rows;
use peers::counting::Meter;

fn main() -> Result<()> {
    let name = env::args().nth(1).context("usage: count-bytes <case>")?;
    let rows = rows::counted();
    let (workload, run) = find_case(&rows, &name)?;
    let keys = workload.load(0)?;
    let meter: Meter = if name.starts_with("resident-") {
        use_up_freed_memory();
        resident_growth
    } else {
        |work| allocation_counter::measure(work).bytes_current
    };
    for sample in (run.fill)(&keys, meter) {
        println!("{sample}");
    }
    Ok(())
}

fn resident() -> i64 {
    let stats = memory_stats::memory_stats().expect("the system tells resident bytes");
    stats.physical_mem as i64
}

fn resident_growth(work: &mut dyn FnMut()) -> i64 {
    let before = resident();
    work();
    resident() - before
}

/// What making the keys freed is resident already, so a table would get it for nothing.
fn use_up_freed_memory() {
    let before = resident();
    while resident() - before < 4 << 20 {
        for _ in 0..1 << 16 {
            black_box(Box::leak(Box::new([1_u8; 24])));
        }
    }
}
