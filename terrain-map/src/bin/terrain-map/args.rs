//! The command line.

use std::{env, fmt, path::PathBuf, str::FromStr};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use terrain_map::Moves;

/// Look at a game map, find the cheapest route across it, or see how far a unit can move.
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

impl Args {
    pub fn of_process() -> Result<Self, clap::Error> {
        let matches = match grammar().try_get_matches() {
            Err(error) if error.use_stderr() => return Err(unknown_flag().unwrap_or(error)),
            matches => matches?,
        };
        let mut args = Self::from_arg_matches(&matches)?;
        if let Some((_, after_command)) = matches.subcommand() {
            let names = after_command.get_many::<String>(BLOCKED_BY);
            args.options
                .blocked_by
                .extend(names.into_iter().flatten().cloned());
        }
        Ok(args)
    }
}

const BLOCKED_BY: &str = "blocked_by";

/// Of a global flag, clap drops the values before the command if there are any after it. So each
/// command gets a `--blocked-by` of its own.
fn grammar() -> clap::Command {
    let grammar = Args::command();
    let flag = grammar.get_arguments().find(|it| it.get_id() == BLOCKED_BY);
    let flag = flag.expect("it is among the options").clone();
    grammar.mut_subcommands(|it| it.arg(flag.clone()))
}

/// A point or a budget may begin with a minus, so clap takes a mistyped flag in its place for one.
/// This parses again, with no such allowance and no negative number.
fn unknown_flag() -> Option<clap::Error> {
    let unsigned = env::args_os().map(|word| match word.as_encoded_bytes() {
        [b'-', b'0'..=b'9' | b'.', ..] => word.to_string_lossy()[1..].into(),
        _ => word,
    });
    let strict = grammar().mut_subcommands(|it| it.mut_args(|it| it.allow_hyphen_values(false)));
    let error = strict.try_get_matches_from(unsigned).err()?;
    let is_flag = error
        .get(ContextKind::InvalidArg)?
        .to_string()
        .starts_with('-');
    (error.kind() == ErrorKind::UnknownArgument && is_flag).then_some(error)
}

#[derive(clap::Args)]
pub struct Options {
    /// Take the terrains from a TOML file of [[terrain]] tables, each with name, cost, and symbol
    /// or tiles, and optionally blocked, medium, color and data
    #[arg(long, global = true, value_name = "FILE")]
    pub legend: Option<PathBuf>,
    /// How to read the map [default: by its extension, or else rows]
    #[arg(long, global = true, ignore_case = true)]
    pub format: Option<Format>,
    /// Read one layer or group of a Tiled map [default: the topmost tile of the visible layers]
    #[arg(long, global = true, value_name = "NAME")]
    pub layer: Option<String>,
    /// Close whatever has this name on a Tiled map: a layer, objects, a class of tiles, or a
    /// property, which may be NAME=VALUE. Give it once for each name
    #[arg(long, value_name = "NAME")]
    pub blocked_by: Vec<String>,
    /// State that a Tiled map has no walls but its blocked tiles and any that --blocked-by names, or
    /// that a CSV table has none
    #[arg(long, global = true)]
    pub no_walls: bool,
    /// The property that holds each tile's cost on a Tiled map [default: cost]
    #[arg(long, global = true, value_name = "NAME")]
    pub cost_property: Option<String>,
    /// Also draw the map into a PNG file
    #[arg(long, global = true, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(png))]
    pub png: Option<PathBuf>,
    /// Print JSON instead of text
    #[arg(long, global = true)]
    pub json: bool,
}

fn png(file: PathBuf) -> Result<PathBuf, &'static str> {
    match file.extension() {
        Some(it) if !it.eq_ignore_ascii_case("png") => {
            Err("the picture is a PNG; end its name in .png")
        }
        _ => Ok(file),
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// Plain rows of symbols, or a Moving AI map
    Rows,
    /// A table of tile numbers (.csv, .tsv)
    #[value(alias = "tsv")]
    Csv,
    /// A map from the Tiled editor (.tmx, .xml, .tmj, .json)
    #[value(aliases = ["tmx", "xml", "tmj", "json"])]
    Tiled,
}

#[derive(Subcommand)]
pub enum Command {
    /// Draw a map, and list its terrains, total cost and memory
    Show {
        /// A map file, or - for standard input [default: the embedded map]
        map: Option<PathBuf>,
    },
    /// Draw the cheapest route between two tiles, and give its cost
    Route(RouteRequest),
    /// Draw the tiles that a unit can reach for at most a given cost
    Reach(ReachRequest),
}

/// The arguments that `route` and `reach` share.
#[derive(clap::Args)]
pub struct Departure {
    /// A map file, or - for standard input
    pub map: PathBuf,
    /// The first tile, as X,Y; 0,0 is the top left
    #[arg(allow_hyphen_values = true)]
    pub start: Point,
    /// How many neighbours a tile has
    #[arg(long, default_value = "8", value_name = "4|8")]
    pub moves: Neighbours,
}

#[derive(clap::Args)]
pub struct RouteRequest {
    #[command(flatten)]
    pub from: Departure,
    /// The last tile, as X,Y
    #[arg(allow_hyphen_values = true)]
    pub goal: Point,
    /// If the goal is closed or cut off, go to the reachable tile nearest to it
    #[arg(long)]
    pub nearest: bool,
}

#[derive(clap::Args)]
pub struct ReachRequest {
    #[command(flatten)]
    pub from: Departure,
    /// The most that the way to a tile may cost
    #[arg(allow_hyphen_values = true, value_parser = budget)]
    pub budget: f64,
}

fn budget(text: &str) -> Result<f64, &'static str> {
    let budget = text.trim().parse().ok().filter(|&it: &f64| it >= 0.0);
    budget.ok_or("expected a number, 0 or more, such as 6 or 4.5")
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
