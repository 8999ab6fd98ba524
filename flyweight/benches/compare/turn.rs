//! One contender's turn, in a process of its own.

use std::collections::HashMap;
use std::env;
use std::num::NonZeroUsize;
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};
use divan::{Bencher, Divan};
use flyweight_benches::row::find_case;
use flyweight_benches::rows;
use peers::lineups::Measure;
use peers::workload::Keys;

/// Divan's benchmarks are static, so its only one learns here what to time.
static TURN: OnceLock<(Measure, Keys)> = OnceLock::new();

#[divan::bench]
fn turn(bencher: Bencher) {
    let (measure, keys) = TURN.get().expect("the turn is set before divan runs");
    measure(keys, bencher);
}

/// Takes a timed turn in this process, and prints divan's table or a clocked measure's figure.
pub fn time_here(name: &str, seed: u64, samples: Option<u32>) -> Result<()> {
    if let Ok((workload, measure)) = find_case(&rows::clocked(), name) {
        ensure!(
            samples.is_none(),
            "a turn of {name} fills one table, so it takes no --samples"
        );
        println!("{}", measure(&workload.load(seed)?));
        return Ok(());
    }
    let rows = rows::timed();
    let (workload, run) = find_case(&rows, name)?;
    let keys = workload.load(seed)?;
    TURN.get_or_init(|| (run.measure, keys));
    Divan::default()
        .sample_size(1)
        .sample_count(samples.unwrap_or(run.samples))
        .run_benches();
    Ok(())
}

/// The median nanoseconds per operation of a timed turn.
pub fn time(name: &str, round: usize, threads: NonZeroUsize) -> Result<f64> {
    let table = output_of(elsewhere(name, round)?.args(["--threads", &threads.to_string()]))?;
    let rate =
        median_rate(&table).with_context(|| format!("cannot read divan's table:\n{table}"))?;
    Ok(1e9 / rate)
}

/// The figure of a clocked turn.
pub fn clock(name: &str, round: usize) -> Result<f64> {
    Ok(output_of(&mut elsewhere(name, round)?)?.trim().parse()?)
}

/// The command that runs [`time_here`] in a new process.
fn elsewhere(name: &str, round: usize) -> Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.args(["--case", name, "--seed", &round.to_string()]);
    Ok(command)
}

/// The samples of the counted turns so far. A mean and a worst come from the same fill.
#[derive(Default)]
pub struct Counts(HashMap<String, Vec<f64>>);

impl Counts {
    pub fn samples(&mut self, name: &str) -> Result<&[f64]> {
        let fill = name.replace("-worst/", "-mean/");
        if !self.0.contains_key(&fill) {
            let mut command = Command::new(env!("CARGO_BIN_EXE_count-bytes"));
            // glibc's usual threshold. Making the keys would raise it, and a peer's freed tables
            // would then stay resident.
            command.env("MALLOC_MMAP_THRESHOLD_", "131072");
            let lines = output_of(command.arg(name))?;
            let samples = lines.lines().map(str::parse).collect::<Result<_, _>>()?;
            self.0.insert(fill.clone(), samples);
        }
        Ok(&self.0[&fill])
    }
}

pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{command:?} ended with {}:\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// Operations per second. Divan has no output for programs, so this reads its table.
fn median_rate(table: &str) -> Result<f64> {
    let cells = |word| {
        let line = table.lines().find(|line| line.contains(word));
        line.unwrap_or_default().split('│').map(str::trim)
    };
    let (_, median) = cells("median")
        .zip(cells("item/s"))
        .find(|&(heading, _)| heading == "median")
        .context("no median")?;
    let (number, unit) = median.split_once(' ').context("no unit")?;
    let scale = match unit {
        "item/s" => 1.0,
        "Kitem/s" => 1e3,
        "Mitem/s" => 1e6,
        "Gitem/s" => 1e9,
        _ => bail!("unknown unit {unit}"),
    };
    Ok(number.parse::<f64>()? * scale)
}
