//! Prints the heap or resident bytes of one case, a sample to a line. It is a program of its own
//! because naming `allocation_counter` replaces the allocator, which would distort the timings.

use std::{env, thread};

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
        resident_growth
    } else {
        |work| allocation_counter::measure(work).bytes_current
    };
    // What making the keys freed is resident already, so a table would get it for nothing. A new thread
    // gets a heap of its own.
    let samples = thread::scope(|scope| scope.spawn(|| (run.fill)(&keys, meter)).join());
    for sample in samples.expect("the fill's own panic tells why") {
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
