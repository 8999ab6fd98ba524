//! The tiles that wait to be searched, cheapest first.

use std::{collections::VecDeque, mem};

use super::{Tile, cost::Cost};
use crate::memory::{self, OutOfMemory};

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;
const PLACES: usize = Cost::BITS.div_ceil(DIGIT_BITS) as usize;
/// Ends a list of entries.
const END: u32 = u32::MAX;

/// Which of the tiles with the least key leaves first.
#[derive(Clone, Copy, Default)]
pub enum Ties {
    /// With an estimate, this follows one of many equal routes to its end.
    #[default]
    NewestFirst,
    /// Without one, this crosses free tiles by the fewest steps.
    OldestFirst,
}

/// A radix heap. No key may be less than the last that was popped, which is the `floor`.
///
/// A key lies in the bucket for the highest digit in which it differs from the floor. The lowest
/// bucket is sorted out only when its turn comes, so most entries move once or twice, where a
/// binary heap would compare each a dozen times.
#[derive(Default)]
pub struct Queue {
    floor: Cost,
    at_floor: VecDeque<Tile>,
    ties: Ties,
    /// The first entry of each bucket, by place and then by digit.
    buckets: Vec<u32>,
    /// A bit for each bucket that has entries, and one for each place that has such a bucket.
    used_digits: [u64; PLACES],
    used_places: u32,
    entries: Vec<Entry>,
    /// The first of the entries that can be used again.
    spare: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    key: Cost,
    tile: Tile,
    next: u32,
}

impl Queue {
    /// Readies the queue for a search. It must be called before the first, too.
    pub fn reset(&mut self, ties: Ties) -> Result<(), OutOfMemory> {
        self.at_floor.clear();
        self.entries.clear();
        self.buckets.clear();
        self.buckets.try_reserve_exact(PLACES * DIGITS)?;
        self.buckets.resize(PLACES * DIGITS, END);
        (self.used_digits, self.used_places) = ([0; PLACES], 0);
        (self.floor, self.ties, self.spare) = (0, ties, END);
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, key: Cost, tile: Tile) -> Result<(), OutOfMemory> {
        debug_assert!(key >= self.floor);
        if key == self.floor {
            return self.push_at_floor(tile);
        }
        let next = END;
        let entry = Entry { key, tile, next };
        let mut index = self.spare;
        if let Some(spare) = self.entries.get_mut(index as usize) {
            self.spare = mem::replace(spare, entry).next;
        } else {
            // A tile is queued at most once from each side, so this stays below `END`.
            index = self.entries.len() as u32;
            memory::push(&mut self.entries, entry)?;
        }
        self.file(index, key);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Result<Option<Tile>, OutOfMemory> {
        if self.at_floor.is_empty() && self.used_places != 0 {
            self.raise_floor()?;
        }
        Ok(match self.ties {
            Ties::NewestFirst => self.at_floor.pop_back(),
            Ties::OldestFirst => self.at_floor.pop_front(),
        })
    }

    #[inline]
    fn push_at_floor(&mut self, tile: Tile) -> Result<(), OutOfMemory> {
        if self.at_floor.len() == self.at_floor.capacity() {
            self.at_floor.try_reserve(16)?;
        }
        self.at_floor.push_back(tile);
        Ok(())
    }

    /// Puts an entry whose key is above the floor in its bucket.
    #[inline]
    fn file(&mut self, index: u32, key: Cost) {
        let place = (key ^ self.floor).ilog2() / DIGIT_BITS;
        let digit = (key >> (place * DIGIT_BITS)) as usize % DIGITS;
        let bucket = &mut self.buckets[place as usize * DIGITS + digit];
        self.entries[index as usize].next = mem::replace(bucket, index);
        self.used_digits[place as usize] |= 1 << digit;
        self.used_places |= 1 << place;
    }

    /// Makes the least key the floor, and spreads the rest of its bucket over lower places.
    fn raise_floor(&mut self) -> Result<(), OutOfMemory> {
        let place = self.used_places.trailing_zeros() as usize;
        let digits = &mut self.used_digits[place];
        let digit = digits.trailing_zeros() as usize;
        *digits &= *digits - 1;
        self.used_places &= !(u32::from(*digits == 0) << place);
        let first = mem::replace(&mut self.buckets[place * DIGITS + digit], END);

        let mut least = Cost::MAX;
        let mut index = first;
        while let Some(entry) = self.entries.get(index as usize) {
            (least, index) = (least.min(entry.key), entry.next);
        }
        (self.floor, index) = (least, first);
        while let Some(&Entry { key, tile, next }) = self.entries.get(index as usize) {
            if key == least {
                self.push_at_floor(tile)?;
                self.entries[index as usize].next = mem::replace(&mut self.spare, index);
            } else {
                self.file(index, key);
            }
            index = next;
        }
        Ok(())
    }
}
