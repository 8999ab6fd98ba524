//! What a map's tilesets say of each tile number.

use std::{
    collections::{HashMap, hash_map::Entry},
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::{
    MAX_MEBIBYTES, Syntax, check_length,
    document::{Tileset, TilesetEntry, TilesetSource},
    json, properties, tmx,
};
use crate::{
    printable::abridged,
    read::{ReadError, terrains::Description, text},
};

/// Of the classes and data of all the tiles in use. One file may stand for any number of tilesets.
const MAX_DESCRIBED_MEBIBYTES: usize = 64;

pub struct Tilesets<'a> {
    /// By their first numbers.
    entries: Vec<TilesetEntry>,
    folder: &'a Path,
    /// A file is read when one of its tiles is first met, and only once by whatever path.
    files: HashMap<PathBuf, Tileset>,
    bytes_described: usize,
}

impl<'a> Tilesets<'a> {
    pub fn new(mut entries: Vec<TilesetEntry>, folder: &'a Path) -> Self {
        entries.sort_by_key(|it| it.first_number);
        Self {
            entries,
            folder,
            files: HashMap::new(),
            bytes_described: 0,
        }
    }

    pub fn describe(&mut self, number: u32) -> Result<Description, ReadError> {
        let plain = Description::of_number(number);
        let count = self.entries.partition_point(|it| it.first_number <= number);
        let Some(entry) = self.entries[..count].last() else {
            return Ok(plain);
        };
        let tileset = match &entry.source {
            TilesetSource::Inside(tileset) => tileset,
            TilesetSource::Outside(path) => {
                let path = self.folder.join(path);
                load(&mut self.files, &path).map_err(|error| {
                    let path = abridged(&path.to_string_lossy());
                    ReadError::anywhere(format!("the tileset {path}: {error}"))
                })?
            }
        };
        let id = number - entry.first_number;
        let Some(tile) = tileset.get(&id) else {
            return Ok(plain);
        };
        let it = properties::describe(tile, plain).map_err(|cause| {
            ReadError::anywhere(format!("tile {number}, of id {id} in its tileset: {cause}"))
        })?;
        self.bytes_described += it.name.len() + it.details.data.text().map_or(0, str::len);
        if self.bytes_described > MAX_DESCRIBED_MEBIBYTES << 20 {
            return Err(ReadError::anywhere(format!(
                "the tiles' classes and data are over the limit of {MAX_DESCRIBED_MEBIBYTES} MiB"
            )));
        }
        Ok(it)
    }
}

fn load<'a>(
    files: &'a mut HashMap<PathBuf, Tileset>,
    path: &Path,
) -> Result<&'a Tileset, ReadError> {
    match files.entry(fs::canonicalize(path).map_err(ReadError::io)?) {
        Entry::Occupied(known) => Ok(known.into_mut()),
        Entry::Vacant(unknown) => Ok(unknown.insert(read(path)?)),
    }
}

fn read(path: &Path) -> Result<Tileset, ReadError> {
    // A map could name a pipe, and opening that would wait for ever.
    if !path.is_file() {
        return Err(ReadError::anywhere("this is not a regular file"));
    }
    let file = File::open(path).map_err(ReadError::io)?;
    check_length(&file)?;
    let text = text::read_all(text::decoded(file), "the file", MAX_MEBIBYTES)?;
    match Syntax::of(&text)? {
        Syntax::Xml => tmx::tileset(&text),
        Syntax::Json => json::tileset(&text),
    }
}
