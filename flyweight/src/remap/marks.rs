//! Has a sweep list each value that its roots lead to once, and no other.
//!
//! The ids in an `IdMap`'s entry count only if its key lives, which may become known much later. So
//! they are noted down when the entry is met, and the notes are read if the key comes alive. Each
//! note is written once and read at most twice, however the entries depend on each other.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::RemapError;
use super::listing::{Given, Place};
use crate::IdMap;

pub(super) struct Marks {
    /// For each factory, by the ids' indices.
    live: Vec<Vec<bool>>,
    notes: Vec<Note>,
    /// For each factory, the note of the latest entry that waits for each key.
    waiting: Vec<IdMap<(), usize>>,
    /// How many entries, one inside the other, are being noted down.
    open_entries: usize,
}

enum Note {
    Id(Place),
    Fault(Box<RemapError>),
    Entry(Entry),
}

/// The notes that follow this one, up to `end`, count only if `key` lives.
#[derive(Clone, Copy)]
struct Entry {
    key: Place,
    end: usize,
    /// The entry that waited for the same key before this one did.
    earlier: Option<usize>,
}

impl Marks {
    pub(super) fn new(given: &[Given]) -> Self {
        Self {
            waiting: vec![IdMap::new(); given.len()],
            live: given.iter().map(|it| vec![false; it.len]).collect(),
            notes: Vec::new(),
            open_entries: 0,
        }
    }

    pub(super) fn meet(
        &mut self,
        met: Result<Place, RemapError>,
        listed: &mut Vec<Place>,
    ) -> Result<(), RemapError> {
        match (met, self.open_entries) {
            (Ok(place), 0) => self.mark(place, listed),
            (Ok(place), _) => self.notes.push(Note::Id(place)),
            (Err(fault), 0) => return Err(fault),
            (Err(fault), _) => self.notes.push(Note::Fault(Box::new(fault))),
        }
        Ok(())
    }

    fn mark(&mut self, place: Place, listed: &mut Vec<Place>) {
        if !mem::replace(&mut self.live[place.part][place.id.index()], true) {
            listed.push(place);
        }
    }

    fn is_live(&self, place: Place) -> bool {
        self.live[place.part][place.id.index()]
    }

    /// Begins to note ids down, unless `key` is known to live. Returns what `close_entry` takes.
    pub(super) fn open_entry(&mut self, key: Place) -> Option<usize> {
        if self.is_live(key) {
            return None;
        }
        let note = self.notes.len();
        self.notes.push(Note::Entry(Entry {
            key,
            end: note + 1,
            earlier: None,
        }));
        self.open_entries += 1;
        Some(note)
    }

    pub(super) fn close_entry(&mut self, note: usize) {
        self.open_entries -= 1;
        let end = self.notes.len();
        if end == note + 1 {
            // It holds no ids, as most entries do.
            self.notes.pop();
            return;
        }
        self.entry(note).end = end;
        if self.open_entries == 0 {
            self.wait(note);
        }
    }

    fn entry(&mut self, note: usize) -> &mut Entry {
        match &mut self.notes[note] {
            Note::Entry(entry) => entry,
            _ => unreachable!("only entries are opened or wait"),
        }
    }

    fn wait(&mut self, note: usize) {
        let key = self.entry(note).key;
        self.entry(note).earlier = self.waiting[key.part].insert(key.id, note);
    }

    /// Lists what the entries that waited for `key` lead to, now that it lives.
    pub(super) fn read_entries_of(
        &mut self,
        key: Place,
        listed: &mut Vec<Place>,
    ) -> Result<(), RemapError> {
        let mut waiting = self.waiting[key.part].remove(key.id);
        while let Some(note) = waiting {
            let Entry { end, earlier, .. } = *self.entry(note);
            self.read_notes(note + 1, end, listed)?;
            waiting = earlier;
        }
        Ok(())
    }

    fn read_notes(
        &mut self,
        mut note: usize,
        end: usize,
        listed: &mut Vec<Place>,
    ) -> Result<(), RemapError> {
        while note < end {
            match self.notes[note] {
                Note::Id(place) => self.mark(place, listed),
                Note::Fault(ref fault) => return Err(RemapError::clone(fault)),
                Note::Entry(inner) if self.is_live(inner.key) => {}
                Note::Entry(inner) => {
                    self.wait(note);
                    note = inner.end - 1;
                }
            }
            note += 1;
        }
        Ok(())
    }
}
