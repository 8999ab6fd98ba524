//! Finding the tileset that a tile number belongs to.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, rc::Rc};

use super::model::{Object, Tile, Tileset, TilesetEntry};
use super::syntax;
use crate::read::{NUMBER_BITS, ReadError, Result};

pub struct Tilesets {
    /// By their first numbers.
    entries: Vec<Entry>,
    /// The place in `entries` of each file. Only a template needs it.
    places: OnceCell<HashMap<PathBuf, usize>>,
    /// Those of the templates whose tiles the map has no number for.
    of_templates: Vec<Entry>,
    /// A file is read when it is first needed, and only once by whatever path.
    files: RefCell<HashMap<PathBuf, Rc<Tileset>>>,
    /// Whether one of the map's whose file does not exist counts as saying nothing.
    pub may_be_missing: bool,
}

struct Entry {
    first_number: u32,
    /// `None` if it has no file of its own.
    path: Option<PathBuf>,
    tileset: OnceCell<Option<Rc<Tileset>>>,
    /// Whether the map lists it, and not a template.
    is_in_map: bool,
}

impl Entry {
    fn new(listed: TilesetEntry, folder: &Path) -> Self {
        Self {
            first_number: listed.first_number,
            path: (!listed.source.is_empty()).then(|| folder.join(&listed.source)),
            tileset: match &*listed.source {
                "" => OnceCell::from(Some(Rc::new(listed.inside))),
                _ => OnceCell::new(),
            },
            is_in_map: true,
        }
    }
}

/// A tile number's place in a tileset.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub tileset: &'a Tileset,
    pub id: u32,
    /// The tile, if the tileset has something to say of it.
    pub tile: Option<&'a Tile>,
    /// The map's number for it.
    number: Option<u32>,
}

impl Found<'_> {
    pub fn error(&self, cause: &str) -> ReadError {
        let id = self.id;
        ReadError::anywhere(match self.number {
            Some(number) => format!("tile {number}, of id {id} in its tileset: {cause}"),
            None => format!("a template's tile, of id {id} in its tileset: {cause}"),
        })
    }
}

impl Tilesets {
    pub fn new(mut listed: Vec<TilesetEntry>, folder: &Path) -> Self {
        listed.sort_by_key(|it| it.first_number);
        Self {
            entries: listed
                .into_iter()
                .map(|it| Entry::new(it, folder))
                .collect(),
            places: OnceCell::new(),
            of_templates: Vec::new(),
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
        match self.entries[..count].last() {
            Some(entry) => self.find_in(entry, number),
            None => Ok(None),
        }
    }

    /// The tile that an object shows.
    pub fn shown_by(&self, object: &Object) -> Result<Option<Found<'_>>> {
        let Some(number) = object.tile_number() else {
            return Ok(None);
        };
        match object.template_tileset {
            Some(place) => self.find_in(&self.of_templates[place], number),
            None => self.find(number),
        }
    }

    fn find_in<'a>(&self, entry: &'a Entry, number: u32) -> Result<Option<Found<'a>>> {
        let Some(tileset) = self.load(entry)? else {
            return Ok(None);
        };
        let id = number - entry.first_number;
        Ok(Some(Found {
            tileset,
            id,
            tile: tileset.tiles.get(&id),
            number: entry.is_in_map.then_some(number),
        }))
    }

    /// Every tile of every tileset, on the map or not.
    pub fn tiles(&self) -> Result<Vec<&Tile>> {
        let mut seen = HashSet::new();
        let mut tiles = Vec::new();
        for entry in self.entries.iter().chain(&self.of_templates) {
            if let Some(tileset) = self.load(entry)?.filter(|it| seen.insert(Rc::as_ptr(it))) {
                tiles.extend(tileset.tiles.values());
            }
        }
        Ok(tiles)
    }

    /// The map's number for a tile of the tileset in this file. There is none if the map does not
    /// list the tileset, or if that has since grown into the numbers of the next.
    pub fn number_of(&self, path: &Path, id: u32) -> Option<u32> {
        let places = self.places.get_or_init(|| {
            // Of two entries for one file, the first is collected last, and stays.
            let entries = self.entries.iter().enumerate().rev();
            let files =
                entries.filter_map(|(place, it)| Some((canonical(it.path.as_ref()?), place)));
            files.collect()
        });
        let place = *places.get(&canonical(path))?;
        let number = self.entries[place].first_number.checked_add(id)?;
        let next = self.entries.get(place + 1);
        let is_its_own = next.is_none_or(|it| number < it.first_number);
        (is_its_own && (1..=NUMBER_BITS).contains(&number)).then_some(number)
    }

    /// Adds the tileset of a template in `folder`, and gives its place among such tilesets.
    pub fn add_of_template(&mut self, listed: TilesetEntry, folder: &Path) -> usize {
        self.of_templates.push(Entry {
            is_in_map: false,
            ..Entry::new(listed, folder)
        });
        self.of_templates.len() - 1
    }

    fn load<'a>(&self, entry: &'a Entry) -> Result<Option<&'a Rc<Tileset>>> {
        if entry.tileset.get().is_none()
            && let Some(path) = &entry.path
        {
            let is_passed_over = self.may_be_missing && entry.is_in_map && !path.exists();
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

/// The one path of a file, if it exists.
pub fn canonical(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
