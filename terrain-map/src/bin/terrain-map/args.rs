//! The command line.

use std::{fmt, path::PathBuf, str::FromStr};

use clap::{Parser, Subcommand, ValueEnum};
use terrain_map::Moves;

/// Look at a game map, and find the cheapest route across it.
///
/// With no command, shows the embedded map.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 on success, 1 if there is no route, 2 on bad input."
)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// Take the terrains from a TOML file of [[terrain]] tables, each with name, cost, symbol, and
    /// optionally blocked and color
    #[arg(long, global = true, value_name = "FILE")]
    pub legend: Option<PathBuf>,
    /// Also draw the map into a PNG file
    #[arg(long, global = true, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// Print JSON instead of text
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Draw a map, and list its terrains, total cost and memory
    Show {
        /// A Moving AI map or plain rows of symbols [default: the embedded map]
        map: Option<PathBuf>,
    },
    /// Draw the cheapest route between two tiles, and give its cost
    Route(RouteRequest),
}

#[derive(clap::Args)]
pub struct RouteRequest {
    /// A Moving AI map or plain rows of symbols
    pub map: PathBuf,
    /// The start; 0,0 is the top left
    #[arg(value_name = "X,Y", allow_hyphen_values = true)]
    pub start: Point,
    /// The goal
    #[arg(value_name = "X,Y", allow_hyphen_values = true)]
    pub goal: Point,
    /// How many neighbours a tile has
    #[arg(long, default_value = "8", value_name = "4|8")]
    pub moves: Neighbours,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Neighbours {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

impl From<Neighbours> for Moves {
    fn from(neighbours: Neighbours) -> Self {
        match neighbours {
            Neighbours::Four => Self::Four,
            Neighbours::Eight => Self::Eight,
        }
    }
}

/// A point as typed. It is signed so that `-1,0` is reported as off the map.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl FromStr for Point {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok();
        match text.split_once(',').map(|(x, y)| (number(x), number(y))) {
            Some((Some(x), Some(y))) => Ok(Self { x, y }),
            _ => Err("expected a column and a row, such as 12,7"),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
