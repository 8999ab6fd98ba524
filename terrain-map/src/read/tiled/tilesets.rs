//! Finding the tileset that a tile number belongs to.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    rc::Rc,
};

use super::{
    document::{Tile, Tileset, TilesetEntry, TilesetSource},
    limits, syntax,
};
use crate::{printable::abridged, read::ReadError};

pub struct Tilesets<'a> {
    /// By their first numbers.
    entries: Vec<TilesetEntry>,
    folder: &'a Path,
    /// A file is read when it is first needed, and only once by whatever path.
    files: HashMap<PathBuf, Result<Rc<Tileset>, Unreadable>>,
}

/// Why a tileset's file gave no tileset.
#[derive(Clone)]
pub struct Unreadable {
    pub message: String,
    pub is_missing: bool,
}

impl Unreadable {
    fn new(path: &Path, error: &ReadError) -> Self {
        let path = abridged(&path.to_string_lossy());
        Self {
            message: format!("the tileset {path}: {error}"),
            is_missing: error.io_error().map(io::Error::kind) == Some(io::ErrorKind::NotFound),
        }
    }
}

impl From<Unreadable> for ReadError {
    fn from(unreadable: Unreadable) -> Self {
        Self::anywhere(unreadable.message)
    }
}

/// A tile number's place in a tileset.
pub struct Found {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    number: u32,
}

impl Found {
    /// The tile, if the tileset has something to say of it.
    pub fn tile(&self) -> Result<Option<&Tile>, ReadError> {
        match self.tileset.tiles.get(&self.id) {
            Some(tile) if tile.is_over_limit => {
                Err(self.error(&limits::over_text_limit("properties")))
            }
            tile => Ok(tile),
        }
    }

    pub fn error(&self, cause: &str) -> ReadError {
        let Self { number, id, .. } = self;
        ReadError::anywhere(format!("tile {number}, of id {id} in its tileset: {cause}"))
    }
}

impl<'a> Tilesets<'a> {
    pub fn new(mut entries: Vec<TilesetEntry>, folder: &'a Path) -> Self {
        entries.sort_by_key(|it| it.first_number);
        Self {
            entries,
            folder,
            files: HashMap::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// `None` if the number comes before every tileset.
    pub fn find(&mut self, number: u32) -> Result<Option<Found>, Unreadable> {
        let count = self.entries.partition_point(|it| it.first_number <= number);
        let Some(index) = count.checked_sub(1) else {
            return Ok(None);
        };
        Ok(Some(Found {
            tileset: self.load(index)?,
            id: number - self.entries[index].first_number,
            number,
        }))
    }

    /// Shows `visit` every tile of every tileset that can be read, on the map or not. Fails at
    /// the end if one could not be.
    pub fn for_each_tile(&mut self, mut visit: impl FnMut(&Tile)) -> Result<(), Unreadable> {
        let mut seen = HashSet::new();
        let mut outcome = Ok(());
        for index in 0..self.entries.len() {
            match self.load(index) {
                Ok(it) if seen.insert(Rc::as_ptr(&it)) => it.tiles.values().for_each(&mut visit),
                Ok(_) => {}
                Err(unreadable) => outcome = outcome.and(Err(unreadable)),
            }
        }
        outcome
    }

    /// Fails if no tile passes the test, and a tileset could not be read.
    pub fn any_tile(&mut self, test: impl Fn(&Tile) -> bool) -> Result<bool, Unreadable> {
        let mut is_found = false;
        let read = self.for_each_tile(|tile| is_found = is_found || test(tile));
        if is_found {
            Ok(true)
        } else {
            read.map(|()| false)
        }
    }

    fn load(&mut self, index: usize) -> Result<Rc<Tileset>, Unreadable> {
        let source = &mut self.entries[index].source;
        let path = match source {
            TilesetSource::Inside(tileset) => return Ok(tileset.clone()),
            TilesetSource::Outside(path) => self.folder.join(path),
        };
        let file = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        let read = || read(&path).map_err(|error| Unreadable::new(&path, &error));
        let tileset = self.files.entry(file).or_insert_with(read).clone()?;
        *source = TilesetSource::Inside(tileset.clone());
        Ok(tileset)
    }
}

fn read(path: &Path) -> Result<Rc<Tileset>, ReadError> {
    // A map could name a pipe, and opening that would wait for ever.
    if !fs::metadata(path).map_err(ReadError::io)?.is_file() {
        return Err(ReadError::anywhere("this is not a regular file"));
    }
    let file = File::open(path).map_err(ReadError::io)?;
    syntax::check_length(&file)?;
    syntax::tileset(file).map(Rc::new)
}
