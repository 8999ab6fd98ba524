//! Reading the map that the command line names.

use std::{fs::File, io, path::Path};

use clap::ValueEnum;
use terrain_map::{Grid, Legend, ReadError, TiledReader};

use crate::{
    Failure,
    args::{Format, Options},
};

const EMBEDDED_MAP: &str = include_str!("../../../maps/island.txt");

/// Reads a map file, standard input, or else the embedded map.
pub fn load(map: Option<&Path>, options: &Options) -> Result<Grid, Failure> {
    let legend = options.legend.as_ref().map(Legend::open).transpose()?;
    let legend = legend.as_ref();
    let by_extension = || Format::from_str(map?.extension()?.to_str()?, true).ok();
    let format = options.format.or_else(by_extension).unwrap_or(Format::Rows);
    let tiled_flag = tiled_flag(options);
    if let Some((flag, what)) = tiled_flag.filter(|_| format != Format::Tiled) {
        let cause = format!("only a Tiled map has {what}; if this is one, add --format tiled");
        return Err(Failure::of(flag, cause));
    }
    let Some(path) = map else {
        if format != Format::Rows {
            return Err(Failure::of(
                "--format",
                "name a map, or - for standard input",
            ));
        }
        let grid = Grid::read(EMBEDDED_MAP.as_bytes(), legend);
        return grid.map_err(|error| Failure::of("the embedded map", error));
    };
    let named = |error| Failure::of(name_of(path), error);
    if is_standard_input(path) {
        let input = io::stdin().lock();
        let grid = match format {
            Format::Rows => Grid::read(input, legend),
            Format::Csv => Grid::read_csv(input, legend),
            Format::Tiled => tiled_reader(path, options, legend).read(input, ""),
        };
        return grid.map_err(named);
    }
    let grid = match format {
        Format::Rows => return Ok(Grid::open(path, legend)?),
        Format::Csv => {
            let file = File::open(path).map_err(|error| Failure::of(path.display(), error))?;
            Grid::read_csv(file, legend).map_err(named)
        }
        Format::Tiled => tiled_reader(path, options, legend)
            .open(path)
            .map_err(Failure::from),
    };
    // Rows of symbols may go by any name. Only a regular file can be read a second time.
    let may_be_rows = options.format.is_none() && tiled_flag.is_none() && path.is_file();
    grid.or_else(|failure| {
        let rows = may_be_rows.then(|| Grid::open(path, legend).ok());
        rows.flatten().ok_or(failure)
    })
}

/// A flag that was given and that only a Tiled map can use, with what it needs of the map.
fn tiled_flag(options: &Options) -> Option<(&'static str, &'static str)> {
    if options.layer.is_some() {
        Some(("--layer", "layers"))
    } else if !options.blocked_by.is_empty() {
        Some(("--blocked-by", "layers, objects and properties"))
    } else {
        options
            .cost_property
            .as_ref()
            .map(|_| ("--cost-property", "properties"))
    }
}

fn tiled_reader<'a>(
    map: &'a Path,
    options: &Options,
    legend: Option<&'a Legend>,
) -> TiledReader<'a> {
    let mut reader = TiledReader::new().on_warning(|warning| crate::warn(name_of(map), warning));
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

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::BadInput(error.to_string())
    }
}
