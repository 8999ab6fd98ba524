//! The reader: checking a pool's bytes, and finding and reading strings in them.

use alloc::borrow::Cow;
use core::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::UnpackError;
use super::format::{CHECKED_FROM, HEADER_LEN, Header, Place, Placement, WORD, words};
use crate::Id;
use crate::text::same_bytes;

/// How many slots a lookup compares at once.
const WINDOW: usize = 4;

/// The parts of a packed pool, whatever its key. The offsets are in order, and on boundaries between
/// characters. The slots are only hints, since whoever changes them can mend the checksum too.
#[derive(Clone)]
pub(super) struct Strings<'a> {
    pub(super) header: Header,
    pub(super) placement: Placement,
    pub(super) slots: Cow<'a, [u8]>,
    pub(super) offsets: Cow<'a, [u8]>,
    /// Checked as UTF-8 once. Doing so at each read would take several times as long as the read.
    pub(super) text: Cow<'a, str>,
}

impl<'a> Strings<'a> {
    pub(super) fn from_bytes(bytes: &'a [u8]) -> Result<Self, UnpackError> {
        let header = Header::from_bytes(bytes)?;
        if xxh3_64(&bytes[CHECKED_FROM..]) != header.checksum {
            return Err(UnpackError::Damaged);
        }
        Self::from_body(header, &bytes[HEADER_LEN..]).ok_or(UnpackError::Damaged)
    }

    fn from_body(header: Header, body: &'a [u8]) -> Option<Self> {
        let placement = Placement::new(header.len, header.seed);
        let (slots, rest) = split_words(body, placement.homes + header.longest_probe)?;
        let (offsets, text) = split_words(rest, header.len + 1)?;
        let text = core::str::from_utf8(text).ok()?;
        divide(offsets, text).then_some(Self {
            header,
            placement,
            slots: Cow::Borrowed(slots),
            offsets: Cow::Borrowed(offsets),
            text: Cow::Borrowed(text),
        })
    }

    pub(super) fn into_owned(self) -> Strings<'static> {
        Strings {
            header: self.header,
            placement: self.placement,
            slots: Cow::Owned(self.slots.into_owned()),
            offsets: Cow::Owned(self.offsets.into_owned()),
            text: Cow::Owned(self.text.into_owned()),
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.header.len as usize
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&str> {
        let span = self.span(index)?;
        self.text.get(..span.end)?.get(span.start..)
    }

    #[inline]
    fn span(&self, index: usize) -> Option<Range<usize>> {
        let mut ends = words(words_at(&self.offsets, index, 2)?);
        Some(ends.next()? as usize..ends.next()? as usize)
    }

    #[inline(always)]
    pub(super) fn find(&self, text: &str) -> Option<Id<str>> {
        let place = self.placement.of(text);
        self.guess(place)
            .and_then(|number| self.id_if_it_is(number, text))
            .or_else(|| self.probe(place, text))
    }

    /// The likeliest id among the first slots, picked without a branch: taking the tag off a slot
    /// that has another leaves high bits, so the least is best.
    #[inline]
    fn guess(&self, place: Place) -> Option<u32> {
        let window = words_at(&self.slots, place.home as usize, WINDOW)?;
        words(window).map(|slot| slot ^ place.tag).min()
    }

    #[cold]
    fn probe(&self, place: Place, text: &str) -> Option<Id<str>> {
        let longest = self.header.longest_probe as usize;
        words(words_at(&self.slots, place.home as usize, longest)?)
            .take_while(|&slot| slot != 0)
            .find_map(|slot| self.id_if_it_is(slot ^ place.tag, text))
    }

    #[inline(always)]
    fn id_if_it_is(&self, number: u32, text: &str) -> Option<Id<str>> {
        let id = Id::new(number)?;
        let stored = self.text.as_bytes().get(self.span(id.index())?)?;
        let is_same = stored.len() == text.len() && same_bytes(stored, text.as_bytes());
        is_same.then_some(id)
    }
}

/// The bytes of `count` words, from the one at `index` on.
#[inline]
fn words_at(bytes: &[u8], index: usize, count: usize) -> Option<&[u8]> {
    let start = index.checked_mul(WORD)?;
    bytes.get(start..start.checked_add(count * WORD)?)
}

fn split_words(bytes: &[u8], count: u32) -> Option<(&[u8], &[u8])> {
    bytes.split_at_checked((count as usize).checked_mul(WORD)?)
}

/// Whether the offsets divide all of `text` into strings.
fn divide(offsets: &[u8], text: &str) -> bool {
    let mut previous = 0;
    for offset in words(offsets) {
        if offset < previous || !text.is_char_boundary(offset as usize) {
            return false;
        }
        previous = offset;
    }
    words(offsets).next() == Some(0) && previous as usize == text.len()
}
