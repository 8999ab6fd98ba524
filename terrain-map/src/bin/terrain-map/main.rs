//! The `terrain-map` program: looks at a map, and routes across it.

mod args;
mod census;
mod json;
mod palette;
mod picture;
#[path = "../../printable.rs"]
mod printable;
mod route;
mod show;
mod text_map;

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    path::Path,
    process::ExitCode,
};

use clap::Parser;
use terrain_map::{Grid, Legend};

use args::{Args, Command, Options};
use printable::printable;

const EMBEDDED_MAP: &str = include_str!("../../../maps/island.txt");

/// A column and a row.
type Position = (u32, u32);

enum Failure {
    NoRoute(String),
    BadInput(String),
}

fn main() -> ExitCode {
    let Args { command, options } = match Args::try_parse() {
        Ok(args) => args,
        Err(help) if !help.use_stderr() => help.exit(),
        // clap repeats the offending argument as it is.
        Err(error) => {
            error.to_string().lines().for_each(complain);
            return ExitCode::from(2);
        }
    };
    let outcome = match command.unwrap_or(Command::Show { map: None }) {
        Command::Show { map } => show::run(map.as_deref(), &options),
        Command::Route(request) => route::run(&request, &options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::NoRoute(reason)) => {
            complain(&format!("no route: {reason}"));
            ExitCode::from(1)
        }
        Err(Failure::BadInput(cause)) => {
            complain(&format!("error: {cause}"));
            ExitCode::from(2)
        }
    }
}

/// Reads a map file, or else the embedded map.
fn load(map: Option<&Path>, options: &Options) -> Result<Grid, Failure> {
    let legend = options.legend.as_ref().map(Legend::open).transpose();
    let legend = legend.map_err(|error| Failure::BadInput(error.to_string()))?;
    match map {
        Some(path) => {
            Grid::open(path, legend.as_ref()).map_err(|error| Failure::BadInput(error.to_string()))
        }
        None => Grid::read(EMBEDDED_MAP.as_bytes(), legend.as_ref())
            .map_err(|error| Failure::of("the embedded map", error)),
    }
}

impl Failure {
    fn of(file: impl Display, cause: impl Display) -> Self {
        Self::BadInput(format!("{file}: {cause}"))
    }
}

/// Writes to standard output, which drops the colours where they are not wanted.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // A reader such as `head` has seen all it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(|error| Failure::of("standard output", error)),
    }
}

fn complain(line: &str) {
    // If standard error is closed too, the exit code is all that is left.
    _ = writeln!(io::stderr(), "{}", printable(line));
}
