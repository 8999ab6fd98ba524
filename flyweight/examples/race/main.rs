//! The tortoise and the hare, whose behaviours are shared strategies drawn anew at every step.
//!
//! Run it with `cargo run -p flyweight --example race -- --seed 7`. The flyweights are in
//! `factory.rs`, and `README.md` has the rules and the class diagram.

mod behaviour;
mod board;
mod factory;
mod position;
mod race;
mod runner;
mod view;

use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::Parser;

use crate::factory::BehaviourFactory;
use crate::race::Race;
use crate::view::View;

/// Races a tortoise against a hare: animated on a terminal, and printed at once in a pipe
#[derive(Parser)]
struct Arguments {
    /// The same seed gives the same race [default: a random one]
    #[arg(long)]
    seed: Option<u64>,

    /// How long a terminal shows each move
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 400)]
    delay: u64,
}

fn main() -> io::Result<()> {
    let arguments = Arguments::parse();
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));

    let out = io::stdout().lock();
    let mut view = if out.is_terminal() {
        View::animated(out, Duration::from_millis(arguments.delay))
    } else {
        View::plain(out)
    };

    let behaviours = BehaviourFactory::default();
    match Race::new(&behaviours, seed).run(&mut view) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
