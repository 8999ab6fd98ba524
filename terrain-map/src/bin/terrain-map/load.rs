//! Reading the map that the command line names.

use std::{fs::File, io, path::Path, sync::mpsc::Sender};

use clap::ValueEnum;
use terrain_map::{Grid, Legend, TiledReader, printable::printable};

use crate::args::{Format, Options};
use crate::{Failure, advice};

const EMBEDDED_MAP: &str = include_str!("../../../maps/island.txt");

/// A map whose walls are unknown can be drawn, but not routed across.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// Takes the advice on what a route would need to know.
    Drawing(&'a Sender<String>),
    Routing,
}

/// Reads a map file, standard input, or else the embedded map.
pub fn load(map: Option<&Path>, options: &Options, purpose: Purpose) -> Result<Grid, Failure> {
    let legend = options.legend.as_ref().map(Legend::open).transpose();
    let legend = legend.map_err(|error| Failure::BadInput(error.to_string()))?;
    let legend = legend.as_ref();
    let by_extension = || Format::from_str(map?.extension()?.to_str()?, true).ok();
    let format = options.format.or_else(by_extension).unwrap_or(Format::Rows);
    check_flags(options, format)?;
    let Some(path) = map else {
        if format != Format::Rows {
            let advice = "name a map, or - for standard input";
            return Err(Failure::of("--format", advice));
        }
        let grid = Grid::read(EMBEDDED_MAP.as_bytes(), legend);
        return grid.map_err(|error| Failure::of("the embedded map", error));
    };
    let is_piped = is_standard_input(path);
    let input = || io::stdin().lock();
    let read = match format {
        Format::Rows if is_piped => Grid::read(input(), legend),
        Format::Rows => Grid::open(path, legend),
        Format::Csv if is_piped => Grid::read_csv(input(), legend),
        Format::Csv => {
            let file = File::open(path).map_err(|error| Failure::of(path.display(), error))?;
            Grid::read_csv(file, legend)
        }
        Format::Tiled if is_piped => tiled_reader(path, options, legend, purpose).read(input(), ""),
        Format::Tiled => tiled_reader(path, options, legend, purpose).open(path),
    };
    let grid = read.map_err(|error| {
        let name = printable(&name_of(path));
        if let Some(advice) = advice::of(&error) {
            return Failure::BadInput(format!("{name}: {advice}"));
        }
        let mut message = error.to_string();
        // The library names the files that it opens itself.
        if is_piped || format == Format::Csv {
            message = format!("{name}: {message}");
        }
        let is_by_name = options.format.is_none() && format != Format::Rows;
        if is_by_name && error.line().is_some() {
            message += " (if the file is not what its name says, give --format)";
        }
        Failure::BadInput(message)
    })?;
    if format == Format::Csv && legend.is_none() && !options.no_walls {
        let advice = "the walls are unknown; say which numbers are blocked with --legend FILE, or give --no-walls";
        match purpose {
            Purpose::Drawing(later) => _ = later.send(advice.to_owned()),
            Purpose::Routing => return Err(Failure::of(name_of(path), advice)),
        }
    }
    Ok(grid)
}

/// Refuses a flag that the format has no use for.
fn check_flags(options: &Options, format: Format) -> Result<(), Failure> {
    let has_names = !options.blocked_by.is_empty();
    for (flag, is_given, what) in [
        ("--layer", options.layer.is_some(), "layers"),
        ("--blocked-by", has_names, "layers, objects and properties"),
        (
            "--cost-property",
            options.cost_property.is_some(),
            "properties",
        ),
    ] {
        if is_given && format != Format::Tiled {
            let cause = format!("only a Tiled map has {what}; if this is one, add --format tiled");
            return Err(Failure::of(flag, cause));
        }
    }
    Ok(())
}

fn tiled_reader<'a>(
    map: &'a Path,
    options: &Options,
    legend: Option<&'a Legend>,
    purpose: Purpose<'a>,
) -> TiledReader<'a> {
    let mut reader = TiledReader::new().on_warning(|warning| crate::warn(name_of(map), warning));
    if let Purpose::Drawing(later) = purpose {
        reader = reader.despite_doubts(|error| {
            _ = later.send(advice::of(error).unwrap_or_else(|| error.to_string()));
        });
    }
    if options.no_walls {
        reader = reader.no_walls();
    }
    if let Some(layer) = &options.layer {
        reader = reader.layer(layer);
    }
    if let Some(legend) = legend {
        reader = reader.legend(legend);
    }
    if let Some(name) = &options.cost_property {
        reader = reader.cost_property(name);
    }
    options
        .blocked_by
        .iter()
        .fold(reader, TiledReader::blocked_by)
}

fn is_standard_input(map: &Path) -> bool {
    map.as_os_str() == "-"
}

/// What messages call a map.
pub fn name_of(map: &Path) -> String {
    if is_standard_input(map) {
        return "standard input".to_owned();
    }
    map.display().to_string()
}
