//! Prints the heap bytes of one case. It is a program of its own because naming
//! `allocation_counter` replaces the allocator, which would distort the timings.

use std::env;

use anyhow::{Context, Result};
use flyweight_benches::row::find_case;
use flyweight_benches::rows;

fn main() -> Result<()> {
    let name = env::args().nth(1).context("usage: count-bytes <case>")?;
    let rows = rows::counted();
    let (workload, run) = find_case(&rows, &name)?;
    let keys = workload.load(0)?;
    let bytes = allocation_counter::measure(|| (run.fill)(&keys)).bytes_current;
    println!("{}", bytes as f64 / run.per as f64);
    Ok(())
}
