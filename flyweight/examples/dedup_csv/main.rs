//! Loads a CSV file from several threads, keeps each distinct record once, and reports the memory
//! that this saves. The records get the same ids on any number of threads, as `--json` shows.
//!
//! Run it with `cargo run -p flyweight --example dedup_csv`, and add `-- FILE` for a file of yours.

mod input;
mod report;
mod sample;
mod table;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use crate::input::Rows;
use crate::report::Report;
use crate::table::Table;

/// Keeps each distinct record of a CSV file once, and reports the memory that this saves
#[derive(Parser)]
struct Arguments {
    /// A CSV file whose first row is a header [default: a generated access log]
    file: Option<PathBuf>,

    /// What separates the file's fields: one character, or `tab`
    #[arg(long, default_value = ",", value_parser = parse_delimiter, requires = "file")]
    delimiter: u8,

    /// How many threads share the work
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,

    /// Print the distinct records and the id of each row, counted from 1, instead of the report
    #[arg(long)]
    json: bool,
}

fn parse_delimiter(text: &str) -> Result<u8> {
    let text = if text == "tab" { "\t" } else { text };
    ensure!(text.len() == 1, "expected one ASCII character, or `tab`");
    Ok(text.as_bytes()[0])
}

fn run(arguments: &Arguments, mut output: impl Write) -> Result<()> {
    let threads = arguments.threads;
    let table = match &arguments.file {
        Some(path) => {
            let load = || Table::load(Rows::new(File::open(path)?, arguments.delimiter)?, threads);
            load().with_context(|| format!("cannot load {path:?}"))?
        }
        None => Table::load(
            Rows::new(sample::access_log(100_000).as_bytes(), b',')?,
            threads,
        )?,
    };
    let written = match arguments.json {
        true => table.write_json(&mut output),
        false => write!(output, "{}", Report::of(&table)),
    };
    match written.and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the report"),
    }
}

fn main() -> ExitCode {
    match run(&Arguments::parse(), BufWriter::new(io::stdout())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
