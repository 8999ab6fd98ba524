//! The keys that contenders are asked for.

use std::ops::RangeInclusive;
use std::{env, fs, iter};

use anyhow::{Context, Result, bail};
use fastrand::Rng;
use indexmap::IndexSet;

use crate::{identifiers, labels};

/// The environment variable that holds the path of `UnicodeData.txt`.
pub const UNICODE_DATA: &str = "UNICODE_DATA";

/// 14.5 bytes on average.
const NAME_LENGTHS: RangeInclusive<usize> = 5..=24;
const HUGE_LENGTH: usize = 64 << 10;
/// Too many for a branch predictor to learn by heart.
const FEWEST_LOOKUPS: usize = 1 << 16;
const MOST_LOOKUPS: usize = 1 << 18;

/// A record's key. Strings use only the first field, and integers only the second.
pub type Fields = (&'static str, u32, char);

/// A source of keys. A number says how many are distinct.
#[derive(Clone, Copy, PartialEq)]
pub enum Workload {
    Records(usize),
    /// A million requests for so many records, each of which is asked for.
    Requests(usize),
    /// The names of records, all different.
    Strings(usize),
    /// Strings of 5 to 14 bytes.
    ShortNames(usize),
    /// Strings of 17 to 26 bytes.
    LongNames(usize),
    EmptyNames(usize),
    LongStrings(usize),
    /// Strings of 64 KiB, which overlap in memory so that only the contender's copies fill it.
    HugeStrings(usize),
    CommonPrefix(usize),
    Integers(usize),
    /// The identifiers and keywords of syn's source, in their order there.
    Identifiers,
    /// Each character's category, bidirectional class, combining class and mirroring, as a record.
    UnicodeProperties,
    UnicodeNames,
    /// The label set of each of so many series, not all of them distinct.
    LabelSets(usize),
}

pub struct Keys {
    pub distinct: Vec<Fields>,
    /// The lookups, as indices into `distinct`.
    pub order: Vec<usize>,
}

impl Workload {
    pub fn load(self, seed: u64) -> Result<Keys> {
        let rng = &mut Rng::with_seed(seed);
        Ok(match self {
            Self::Records(count) => {
                Keys::generated(count, rng, |rng, _, text| word(rng, NAME_LENGTHS, text))
            }
            Self::Requests(count) => {
                let mut order: Vec<_> = (0..count).cycle().take(1_000_000).collect();
                rng.shuffle(&mut order);
                Keys {
                    order,
                    ..Self::Records(count).load(seed)?
                }
            }
            Self::Strings(count) => Keys::names(count, NAME_LENGTHS, rng),
            Self::ShortNames(count) => Keys::names(count, 5..=14, rng),
            Self::LongNames(count) => Keys::names(count, 17..=26, rng),
            Self::LongStrings(count) => {
                Keys::generated(count, rng, |rng, _, text| word(rng, 100..=300, text))
            }
            Self::HugeStrings(count) => {
                let letters = iter::repeat_with(|| rng.lowercase()).take(HUGE_LENGTH + count);
                let text = &*letters.collect::<String>().leak();
                let window = |start| string(&text[start..start + HUGE_LENGTH]);
                Keys {
                    distinct: (0..count).map(window).collect(),
                    // Each lookup's text is copied, so only a sample is looked up.
                    order: (0..count).step_by(16).collect(),
                }
            }
            Self::CommonPrefix(count) => Keys::generated(count, rng, |_, index, text| {
                *text += &format!("assets/terrain/tile_{index:06}");
            }),
            Self::EmptyNames(count) | Self::Integers(count) => {
                Keys::generated(count, rng, |_, _, _| ())
            }
            Self::Identifiers => Keys::natural(identifiers::load()?.leak().lines().map(string)),
            Self::UnicodeProperties => Keys::natural(unicode_rows(|row| {
                let classes = format!("{} {}", row[2], row[4]).leak();
                Ok((classes, row[3].parse()?, row[9].parse()?))
            })?),
            Self::LabelSets(count) => {
                Keys::natural(labels::series(count, rng).into_iter().map(string))
            }
            Self::UnicodeNames => Keys::natural(unicode_rows(|row| Ok(string(row[1])))?),
        })
    }
}

impl Keys {
    /// Keys numbered in sequence and looked up in random order. `write` appends one key's text.
    fn generated(
        count: usize,
        rng: &mut Rng,
        write: impl Fn(&mut Rng, usize, &mut String),
    ) -> Self {
        let texts = packed(count, |index, text| write(rng, index, text));
        let distinct = texts
            .zip(0..)
            .map(|(text, number)| (text, number, rng.alphanumeric()))
            .collect();
        let lookups = match count {
            0 => 0,
            _ => (2 * count).clamp(FEWEST_LOOKUPS, MOST_LOOKUPS),
        };
        let order = (0..lookups).map(|_| rng.usize(..count)).collect();
        Self { distinct, order }
    }

    /// Strings that are all different, because their last five letters count them.
    fn names(count: usize, lengths: RangeInclusive<usize>, rng: &mut Rng) -> Self {
        Self::generated(count, rng, |rng, index, text| {
            word(rng, lengths.start() - 5..=lengths.end() - 5, text);
            let scattered = index * 7_368_787 % 26_usize.pow(5);
            let letter = |place| char::from(b'a' + (scattered / 26_usize.pow(place) % 26) as u8);
            text.extend((0..5).map(letter));
        })
    }

    fn natural(stream: impl IntoIterator<Item = Fields>) -> Self {
        let mut seen = IndexSet::<_, foldhash::fast::RandomState>::default();
        let order = stream.into_iter().map(|key| seen.insert_full(key).0);
        let order = order.collect();
        let distinct = seen.into_iter().collect();
        Self { distinct, order }
    }

    /// In a larger table, warming up would cache only the very values that are then timed.
    pub fn can_be_warmed(&self) -> bool {
        self.distinct.len() <= self.order.len()
    }

    /// The keys in `order`. Their text lies in that order too, as in a file being read, so that
    /// only the contender's own memory is visited at random.
    pub fn lookups(&self) -> impl Iterator<Item = Fields> {
        let key = |position: usize| self.distinct[self.order[position]];
        packed(self.order.len(), |position, text| *text += key(position).0)
            .enumerate()
            .map(move |(position, text)| (text, key(position).1, key(position).2))
    }
}

/// Appends random letters.
fn word(rng: &mut Rng, lengths: RangeInclusive<usize>, text: &mut String) {
    let length = rng.usize(lengths);
    text.extend(iter::repeat_with(|| rng.lowercase()).take(length));
}

/// Strings side by side in one allocation, which leaves the heap unfragmented for the contender.
fn packed(
    count: usize,
    mut write: impl FnMut(usize, &mut String),
) -> std::vec::IntoIter<&'static str> {
    let mut text = String::new();
    let mut spans = Vec::with_capacity(count);
    for index in 0..count {
        let start = text.len();
        write(index, &mut text);
        spans.push(start..text.len());
    }
    let text = &*text.leak();
    let strings: Vec<_> = spans.into_iter().map(|span| &text[span]).collect();
    strings.into_iter()
}

fn string(text: &'static str) -> Fields {
    (text, 0, ' ')
}

fn unicode_rows(key: impl Fn([&'static str; 15]) -> Result<Fields>) -> Result<Vec<Fields>> {
    let path = env::var(UNICODE_DATA).context(UNICODE_DATA)?;
    let table = fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))?;
    let lines = table.leak().lines();
    lines
        .map(
            |line| match line.split(';').collect::<Vec<_>>().try_into() {
                Ok(row) => key(row),
                Err(_) => bail!("{path} has a row without 15 fields: {line}"),
            },
        )
        .collect()
}
