//! Saved tables of strings.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use foldhash::fast::RandomState;
use fst::raw::Fst;
use indexmap::IndexSet;
use lasso::{Capacity, Rodeo, RodeoReader, Spur};
use rkyv::Archived;
use rkyv::rancor::Error;

use super::last_byte;
use crate::saved::Format;

/// A map from text to index, and the list that an index is resolved in.
pub struct RkyvMapAndList;

type MapAndList = (HashMap<String, u32>, Vec<String>);

impl Format for RkyvMapAndList {
    const NAME: &str = "rkyv";
    const BORROWS: bool = true;
    type Table<'b> = &'b Archived<MapAndList>;
    type Handle = u32;

    fn save(texts: &[&str]) -> Vec<u8> {
        let list: Vec<_> = texts.iter().copied().map(String::from).collect();
        let table: MapAndList = (list.iter().cloned().zip(0..).collect(), list);
        rkyv::to_bytes::<Error>(&table).expect("it fits").into_vec()
    }

    fn open(bytes: &[u8]) -> Self::Table<'_> {
        rkyv::access::<_, Error>(bytes).expect("it is whole, and the allocator aligned it")
    }

    #[inline]
    fn find(table: &Self::Table<'_>, text: &str) -> Option<u32> {
        table.0.get(text).map(|index| index.to_native())
    }

    #[inline]
    fn read(table: &mut Self::Table<'_>, index: u32) -> u32 {
        last_byte(&table.1[index as usize])
    }
}

/// The two in one, which saves each text once.
pub struct RkyvIndexSet;

impl Format for RkyvIndexSet {
    const NAME: &str = "rkyv-indexset";
    const BORROWS: bool = true;
    type Table<'b> = &'b Archived<IndexSet<String>>;
    type Handle = u32;

    fn save(texts: &[&str]) -> Vec<u8> {
        let table: IndexSet<_> = texts.iter().copied().map(String::from).collect();
        rkyv::to_bytes::<Error>(&table).expect("it fits").into_vec()
    }

    fn open(bytes: &[u8]) -> Self::Table<'_> {
        rkyv::access::<_, Error>(bytes).expect("it is whole, and the allocator aligned it")
    }

    #[inline]
    fn find(table: &Self::Table<'_>, text: &str) -> Option<u32> {
        table.get_index_of(text).map(|index| index as u32)
    }

    #[inline]
    fn read(table: &mut Self::Table<'_>, index: u32) -> u32 {
        last_byte(table.get_index(index as usize).expect("it was found"))
    }
}

/// A handle is the text's rank in sorted order, since only such a number leads back to its text.
pub struct Transducer;

impl Format for Transducer {
    const NAME: &str = "fst";
    const BORROWS: bool = true;
    type Table<'b> = (Fst<&'b [u8]>, Vec<u8>);
    type Handle = u32;

    fn save(texts: &[&str]) -> Vec<u8> {
        let mut sorted = texts.to_vec();
        sorted.sort_unstable();
        let ranks = Fst::from_iter_map(sorted.into_iter().zip(0..));
        ranks.expect("they are sorted and distinct").into_inner()
    }

    fn open(bytes: &[u8]) -> Self::Table<'_> {
        let ranks = Fst::new(bytes).expect("it is whole");
        ranks.verify().expect("it is whole");
        (ranks, Vec::new())
    }

    #[inline]
    fn find((ranks, _): &Self::Table<'_>, text: &str) -> Option<u32> {
        ranks.get(text).map(|rank| rank.value() as u32)
    }

    #[inline]
    fn read((ranks, text): &mut Self::Table<'_>, rank: u32) -> u32 {
        text.clear();
        ranks.get_key_into(rank.into(), text);
        text.last().copied().map_or(0, u32::from)
    }
}

/// Filled from borrowed text, which is faster than its own `Deserialize` by way of `String`s.
pub struct LassoReader;

impl Format for LassoReader {
    const NAME: &str = "lasso-reader";
    const BORROWS: bool = false;
    type Table<'b> = RodeoReader<Spur, RandomState>;
    type Handle = Spur;

    fn save(texts: &[&str]) -> Vec<u8> {
        postcard::to_allocvec(texts).expect("it is a list of strings")
    }

    fn open(bytes: &[u8]) -> Self::Table<'_> {
        let texts: Vec<&str> = postcard::from_bytes(bytes).expect("it is whole");
        let text_len = NonZeroUsize::new(texts.iter().map(|text| text.len()).sum());
        let capacity = Capacity::new(texts.len(), text_len.expect("there is text"));
        let mut rodeo = Rodeo::with_capacity_and_hasher(capacity, RandomState::default());
        rodeo.extend(texts);
        rodeo.into_reader()
    }

    #[inline]
    fn find(reader: &Self::Table<'_>, text: &str) -> Option<Spur> {
        reader.get(text)
    }

    #[inline]
    fn read(reader: &mut Self::Table<'_>, key: Spur) -> u32 {
        last_byte(reader.resolve(&key))
    }
}
