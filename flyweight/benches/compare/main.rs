//! Runs the rows and prints the report. The README gives the commands and method.

mod build_time;
mod report;
mod short;
mod turn;

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use flyweight_benches::row::{Case, Role, Row};
use flyweight_benches::rows;
use peers::workload::Workload;
use peers::{identifiers, threads};
use regex_lite::Regex;

use crate::report::{Outcome, Series};

/// Measures flyweight side by side with other interners.
#[derive(Parser)]
struct Options {
    /// Run only the cases whose <measure>/<workload>/<contender> matches this regular expression
    #[arg(default_value = "")]
    filter: Regex,
    /// Print the names of the cases instead of running them
    #[arg(long)]
    list: bool,
    /// Run this many rounds of each row
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: Option<u16>,
    /// Halve the rounds, and spare the peers that are far behind or slow to run
    #[arg(long)]
    short: bool,
    /// Use this many threads in the `-threads` and `-merge` rows
    #[arg(long, default_value_t = threads::DEFAULT_COUNT)]
    threads: NonZeroUsize,
    /// Take one turn of this timed case, in this process
    #[arg(long)]
    case: Option<String>,
    /// Time this many tables in that turn
    #[arg(long, requires = "case", value_parser = clap::value_parser!(u32).range(1..))]
    samples: Option<u32>,
    /// Generate that turn's keys from this seed
    #[arg(long, requires = "case", default_value_t = 0)]
    seed: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(name) = &options.case {
        threads::set_count(options.threads);
        return turn::time_here(name, options.seed, options.samples);
    }

    let timed = rows::timed();
    let reads_source = |row: &Row<_, _>| row.input == Workload::Identifiers;
    if timed
        .iter()
        .any(|row| reads_source(row) && !options.chosen(row).is_empty())
    {
        identifiers::extract()?;
    }
    let mut outcomes = options.run(&timed, |row, case, round| {
        turn::time(&row.name_of(case), round, options.threads)
    })?;
    outcomes.extend(options.run(&rows::clocked(), |row, case, round| {
        turn::clock(&row.name_of(case), round)
    })?);
    let mut counts = turn::Counts::default();
    outcomes.extend(options.run(&rows::counted(), |row, case, _| {
        Ok((case.run.summary)(counts.samples(&row.name_of(case))?))
    })?);
    outcomes.extend(options.run(&build_time::rows(), |row, case, _| {
        build_time::seconds(row.input, &case.run)
    })?);

    ensure!(!outcomes.is_empty(), "no case matches `{}`", options.filter);
    if !options.list {
        report::print(&outcomes, options.threads);
    }
    Ok(())
}

impl Options {
    fn chosen<'r, Input, Run>(&self, row: &'r Row<Input, Run>) -> Vec<&'r Case<Run>> {
        let is_chosen = |case: &&Case<Run>| self.filter.is_match(&row.name_of(case));
        row.cases.iter().filter(is_chosen).collect()
    }

    fn run<Input, Run>(
        &self,
        rows: &[Row<Input, Run>],
        mut take_turn: impl FnMut(&Row<Input, Run>, &Case<Run>, usize) -> Result<f64>,
    ) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for row in rows {
            let cases = self.chosen(row);
            if cases.is_empty() {
                continue;
            }
            let mut series: Vec<_> = cases.iter().map(|case| Series::of(case)).collect();
            if self.list {
                cases
                    .iter()
                    .for_each(|case| println!("{}", row.name_of(case)));
            } else {
                eprint!("measuring {}", row.name);
                let start = Instant::now();
                self.take_turns(row.rounds, &mut series, |index, round| {
                    take_turn(row, cases[index], round)
                })?;
                eprintln!(": {:.1?}", start.elapsed());
            }
            let mut peers = row.cases.iter().filter(|case| case.role == Role::Peer);
            outcomes.push(Outcome {
                row: row.name.clone(),
                unit: row.unit,
                has_all_peers: peers.all(|case| self.filter.is_match(&row.name_of(case))),
                series,
            });
        }
        Ok(outcomes)
    }

    /// Runs a row's rounds. `take_turn` gets an index into `series`, and the round.
    fn take_turns(
        &self,
        full_rounds: usize,
        series: &mut [Series],
        mut take_turn: impl FnMut(usize, usize) -> Result<f64>,
    ) -> Result<()> {
        let rounds = match self.rounds {
            Some(rounds) => rounds.into(),
            None if self.short => short::rounds(full_rounds),
            None => full_rounds,
        };
        let mut order: Vec<_> = (0..series.len()).collect();
        for round in 0..rounds {
            if self.short {
                order.retain(|&index| !short::sits_out(&series[index], series));
            }
            // No contender always runs first, or always after the same one.
            fastrand::shuffle(&mut order);
            for &index in &order {
                let start = Instant::now();
                series[index].figures.push(take_turn(index, round)?);
                series[index].time_taken += start.elapsed();
            }
        }
        Ok(())
    }
}
