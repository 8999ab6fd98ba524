//! Reading the map that the command line names.

use std::{fs::File, io, path::Path};

use clap::ValueEnum;
use terrain_map::{Grid, Legend, ReadError};

use crate::{
    Failure,
    args::{Format, Options},
};

const EMBEDDED_MAP: &str = include_str!("../../../maps/island.txt");

/// Reads a map file, standard input, or else the embedded map.
pub fn load(map: Option<&Path>, options: &Options) -> Result<Grid, Failure> {
    let legend = options.legend.as_ref().map(Legend::open).transpose()?;
    let (legend, layer) = (legend.as_ref(), options.layer.as_deref());
    let by_extension = || Format::from_str(map?.extension()?.to_str()?, true).ok();
    let format = options.format.or_else(by_extension).unwrap_or(Format::Rows);
    if layer.is_some() && format != Format::Tiled {
        let cause = "only a Tiled map has layers; if this is one, add --format tiled";
        return Err(Failure::of("--layer", cause));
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
            Format::Tiled => Grid::read_tiled(input, "", layer, legend),
        };
        return grid.map_err(named);
    }
    let grid = match format {
        Format::Rows => return Ok(Grid::open(path, legend)?),
        Format::Csv => {
            let file = File::open(path).map_err(|error| Failure::of(path.display(), error))?;
            Grid::read_csv(file, legend).map_err(named)
        }
        Format::Tiled => Grid::open_tiled(path, layer, legend).map_err(Failure::from),
    };
    // Rows of symbols may go by any name. Only a regular file can be read a second time.
    let may_be_rows = options.format.is_none() && layer.is_none() && path.is_file();
    grid.or_else(|failure| {
        let rows = may_be_rows.then(|| Grid::open(path, legend).ok());
        rows.flatten().ok_or(failure)
    })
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
