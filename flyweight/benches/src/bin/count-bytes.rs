//! Prints the heap bytes of one case, a sample to a line. It is a program of its own because
//! naming `allocation_counter` replaces the allocator, which would distort the timings.

use std::env;

use anyhow::{Context, Result};
use flyweight_benches::row::find_case;
use flyweight_benches::rows;

fn main() -> Result<()> {
    let name = env::args().nth(1).context("usage: count-bytes <case>")?;
    let rows = rows::counted();
    let (workload, run) = find_case(&rows, &name)?;
    let keys = workload.load(0)?;
    for sample in (run.fill)(&keys, |work| {
        allocation_counter::measure(work).bytes_current
    }) {
        println!("{sample}");
    }
    Ok(())
}
