//! Finding the tileset that a tile number belongs to.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, rc::Rc};

use super::model::{Tile, Tileset, TilesetEntry};
use super::syntax;
use crate::read::{ReadError, Result};

pub struct Tilesets {
    /// By their first numbers.
    entries: Vec<Entry>,
    /// A file is read when it is first needed, and only once by whatever path.
    files: RefCell<HashMap<PathBuf, Rc<Tileset>>>,
    /// Whether one whose file does not exist counts as saying nothing.
    pub may_be_missing: bool,
}

struct Entry {
    first_number: u32,
    /// `None` if it is in the map.
    path: Option<PathBuf>,
    tileset: OnceCell<Option<Rc<Tileset>>>,
}

/// A tile number's place in a tileset.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub tileset: &'a Tileset,
    pub id: u32,
    /// The tile, if the tileset has something to say of it.
    pub tile: Option<&'a Tile>,
    number: u32,
}

impl Found<'_> {
    pub fn error(&self, cause: &str) -> ReadError {
        let Self { number, id, .. } = self;
        ReadError::anywhere(format!("tile {number}, of id {id} in its tileset: {cause}"))
    }
}

impl Tilesets {
    pub fn new(mut listed: Vec<TilesetEntry>, folder: &Path) -> Self {
        listed.sort_by_key(|it| it.first_number);
        let entry = |it: TilesetEntry| Entry {
            first_number: it.first_number,
            path: (!it.source.is_empty()).then(|| folder.join(&it.source)),
            tileset: match &*it.source {
                "" => OnceCell::from(Some(Rc::new(it.inside))),
                _ => OnceCell::new(),
            },
        };
        Self {
            entries: listed.into_iter().map(entry).collect(),
            files: RefCell::default(),
            may_be_missing: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// `None` if the number comes before every tileset.
    pub fn find(&self, number: u32) -> Result<Option<Found<'_>>> {
        let count = self.entries.partition_point(|it| it.first_number <= number);
        let Some(entry) = self.entries[..count].last() else {
            return Ok(None);
        };
        let Some(tileset) = self.load(entry)? else {
            return Ok(None);
        };
        let id = number - entry.first_number;
        Ok(Some(Found {
            tileset,
            id,
            tile: tileset.tiles.get(&id),
            number,
        }))
    }

    /// Every tile of every tileset, on the map or not.
    pub fn tiles(&self) -> Result<Vec<&Tile>> {
        let mut seen = HashSet::new();
        let mut tiles = Vec::new();
        for entry in &self.entries {
            if let Some(tileset) = self.load(entry)?.filter(|it| seen.insert(Rc::as_ptr(it))) {
                tiles.extend(tileset.tiles.values());
            }
        }
        Ok(tiles)
    }

    /// The map's number for tile 0 of the tileset in this file.
    pub fn first_number_of(&self, path: &Path) -> Option<u32> {
        let file = Some(canonical(path));
        let mut entries = self.entries.iter();
        let entry = entries.find(|it| it.path.as_deref().map(canonical) == file)?;
        Some(entry.first_number)
    }

    fn load<'a>(&self, entry: &'a Entry) -> Result<Option<&'a Rc<Tileset>>> {
        if entry.tileset.get().is_none()
            && let Some(path) = &entry.path
        {
            let is_passed_over = self.may_be_missing && !path.exists();
            let read = (!is_passed_over).then(|| self.read(path)).transpose()?;
            entry.tileset.get_or_init(|| read);
        }
        Ok(entry.tileset.get().and_then(Option::as_ref))
    }

    fn read(&self, path: &Path) -> Result<Rc<Tileset>> {
        let file = canonical(path);
        if let Some(known) = self.files.borrow().get(&file) {
            return Ok(known.clone());
        }
        let tileset = Rc::new(syntax::tileset(path)?);
        self.files.borrow_mut().insert(file, tileset.clone());
        Ok(tileset)
    }
}

fn canonical(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
