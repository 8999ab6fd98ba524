//! The writer, which takes a time in proportion to the strings, whatever they are.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use xxhash_rust::xxh3::Xxh3;

use super::format::{CHECKED_FROM, Header, PROBE_LIMIT, Place, Placement, WORD};
use super::strings::Strings;
use crate::Error;

/// Distinct strings collide under a seed that they cannot foresee too rarely to be seen, whereas
/// copies of one string collide under every seed.
const SEEDS_TO_TRY: u64 = 16;

/// Packs the distinct strings of a pool, which come in id order.
pub(super) fn pack<'t>(
    strings: impl ExactSizeIterator<Item = &'t str> + Clone,
) -> Result<Strings<'static>, Error> {
    let len = u32::try_from(strings.len()).expect("each string has an id");
    let (offsets, text) = join(strings.clone()).ok_or(Error::Full)?;
    let mut seed = 0;
    for attempts in 1..=SEEDS_TO_TRY {
        let placement = Placement::new(len, seed);
        let places: Vec<Place> = strings.clone().map(|text| placement.of(text)).collect();
        if let Some((slots, longest_probe)) = index(&places, placement.homes) {
            let mut header = Header {
                checksum: 0,
                seed,
                len,
                longest_probe,
            };
            let checked = &header.to_bytes()[CHECKED_FROM..];
            header.checksum = hash(0, &[checked, &slots, &offsets, text.as_bytes()]);
            return Ok(Strings {
                header,
                placement,
                slots: Cow::Owned(slots),
                offsets: Cow::Owned(offsets),
                text: Cow::Owned(text),
            });
        }
        // Were the seeds known beforehand, one pool could hold strings that collide under each.
        seed = hash(seed.wrapping_add(attempts), &[&offsets, text.as_bytes()]);
    }
    panic!(
        "the pool cannot be packed, since its strings collide under {SEEDS_TO_TRY} seeds: it holds \
         many copies of one string, so its hasher is inconsistent"
    )
}

/// The offsets and the text, or `None` if an offset would not fit.
fn join<'t>(strings: impl ExactSizeIterator<Item = &'t str> + Clone) -> Option<(Vec<u8>, String)> {
    let mut offsets = Vec::with_capacity((strings.len() + 1) * WORD);
    let mut end = 0_u32;
    offsets.extend(end.to_le_bytes());
    for string in strings.clone() {
        end = end.checked_add(string.len().try_into().ok()?)?;
        offsets.extend(end.to_le_bytes());
    }
    let mut text = String::with_capacity(end as usize);
    text.extend(strings);
    Some((offsets, text))
}

/// The slots and the longest probe, or `None` if the strings collide.
///
/// Strings lie in the order of their homes, which makes the longest probe as short as it can be.
/// Counting them first finds each one's slot without probing.
fn index(places: &[Place], homes: u32) -> Option<(Vec<u8>, u32)> {
    let mut counts = vec![0_u32; homes as usize];
    for place in places {
        counts[place.home as usize] += 1;
    }

    let mut next_slots = counts;
    let mut vacant = 0;
    let mut longest_probe = 0;
    for (home, entry) in (0..).zip(&mut next_slots) {
        let count = *entry;
        *entry = vacant.max(home);
        let probe = *entry - home + count;
        if probe > PROBE_LIMIT {
            return None;
        }
        longest_probe = longest_probe.max(probe);
        vacant = home + probe;
    }

    let mut slots = vec![0; (homes + longest_probe) as usize * WORD];
    for (place, id) in places.iter().zip(1..) {
        let slot = &mut next_slots[place.home as usize];
        let bytes = u32::to_le_bytes(place.tag | id);
        slots[*slot as usize * WORD..][..WORD].copy_from_slice(&bytes);
        *slot += 1;
    }
    Some((slots, longest_probe))
}

/// The hash of the parts, one after another.
fn hash(seed: u64, parts: &[&[u8]]) -> u64 {
    let mut hasher = Xxh3::with_seed(seed);
    for part in parts {
        hasher.update(part);
    }
    hasher.digest()
}

#[cfg(test)]
mod tests {
    use core::iter::repeat_n;

    use super::*;

    /// Through a pool, this would need the 4 GiB.
    #[test]
    fn four_gibibytes_of_text_are_refused() {
        let mebibyte = "m".repeat(1 << 20);
        let refusal = pack(repeat_n(mebibyte.as_str(), 4096)).err();
        assert_eq!(refusal, Some(Error::Full));
    }
}
