//! The `terrain-map` program: looks at a map, and at how units move across it.

mod advice;
mod args;
mod census;
mod ends;
mod json;
mod load;
mod look;
mod palette;
mod picture;
mod reach;
mod replace;
mod route;
mod ruler;
mod sample;
mod screen;
mod show;
mod table;
mod text_map;
mod view;

use std::io::{self, BufWriter, Write};
use std::{fmt::Display, process::ExitCode};

use args::{Args, Command};
use terrain_map::printable::{printable, shortened};

/// A column and a row.
type Position = (u32, u32);

enum Failure {
    NoRoute(String),
    BadInput(String),
}

fn main() -> ExitCode {
    let outcome = match Args::of_process() {
        Ok(Args { command, options }) => match command.unwrap_or(Command::Show { map: None }) {
            Command::Show { map } => show::run(map.as_deref(), &options),
            Command::Route(request) => route::run(&request, &options),
            Command::Reach(request) => reach::run(&request, &options),
        },
        Err(help) if !help.use_stderr() => print(|out| write!(out, "{}", help.render().ansi())),
        // clap repeats the offending argument as it is.
        Err(error) => {
            let message = error.to_string();
            message
                .lines()
                .for_each(|line| complain(&shortened(line, 60, 110)));
            return ExitCode::from(2);
        }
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

impl Failure {
    fn of(file: impl Display, cause: impl Display) -> Self {
        Self::BadInput(printable(&format!("{file}: {cause}")))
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

fn warn(file: impl Display, cause: &str) {
    let file = printable(&file.to_string());
    complain(&format!("warning: {file}: {cause}"));
}

fn complain(message: &str) {
    for line in message.lines() {
        // If standard error is closed too, the exit code is all that is left.
        _ = writeln!(io::stderr(), "{}", printable(line));
    }
}
