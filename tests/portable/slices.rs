//! Slices that strain the pages which they are packed into. Each check panics if it fails.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::{BuildHasher, Hash};

use flyweight::{DefaultHashBuilder, Id, SlicePool};

/// Every value comes back whole and aligned, under the id that a plain map gives, from a clone too.
fn agree_with_a_map<T, S>(values: &[Vec<T>])
where
    T: Copy + Hash + Eq + Debug,
    S: BuildHasher + Default + Clone,
{
    let mut pool = SlicePool::<[T], S>::default();
    let mut plain = HashMap::new();
    for value in values.iter().chain(values.iter().rev()) {
        let next = plain.len();
        let found = pool.intern(value);
        assert_eq!(found.to_id().index(), *plain.entry(value).or_insert(next));
        assert_eq!(found, *value);
        assert!(found.as_ptr().is_aligned());
    }
    let sizes = plain.keys().map(|value| size_of_val(value.as_slice()));
    assert_eq!(pool.text_len(), sizes.sum::<usize>());

    pool.shrink_to_fit();
    let copy = pool.clone();
    assert!(copy == pool && copy.text_len() == pool.text_len());
    drop(pool);
    for (value, id) in values.iter().zip(copy.intern_batch(values)) {
        assert_eq!((id.index(), &copy[id]), (plain[value], value.as_slice()));
    }
}

/// Of every length up to `longest`, all `fill` but for one of `others` at one place.
fn nearly_equal<T: Copy>(longest: usize, fill: T, others: &[T]) -> Vec<Vec<T>> {
    let mut values = Vec::new();
    for len in 0..=longest {
        values.push(vec![fill; len]);
        for place in 0..len {
            for &other in others {
                let mut value = vec![fill; len];
                value[place] = other;
                values.push(value);
            }
        }
    }
    values
}

/// Around every length at which bytes are taken in other pieces.
pub fn bytes_that_differ_in_one_place<S: BuildHasher + Default + Clone>() {
    agree_with_a_map::<u8, S>(&nearly_equal(34, 0, &[1, 0xff]));
}

pub fn integers_of_every_width<S: BuildHasher + Default + Clone>() {
    agree_with_a_map::<u16, S>(&nearly_equal(18, 0, &[1, 0x100, u16::MAX]));
    agree_with_a_map::<u32, S>(&nearly_equal(10, 0, &[1, 1 << 24, u32::MAX]));
    let [first, others @ ..] = [1, 2, 1 << 24, u32::MAX].map(|id| Id::new(id).unwrap());
    agree_with_a_map::<Id<str>, S>(&nearly_equal(10, first, &others));
    agree_with_a_map::<i32, S>(&nearly_equal(10, -1, &[0, i32::MAX]));
    agree_with_a_map::<char, S>(&nearly_equal(6, '\0', &['a', char::MAX]));
    agree_with_a_map::<u64, S>(&nearly_equal(6, 0, &[1, 1 << 56, u64::MAX]));
    agree_with_a_map::<u128, S>(&nearly_equal(4, 0, &[1, 1 << 120, u128::MAX]));
}

pub fn growth_hashes_a_short_slice_as_a_request_does() {
    /// Enough for a table to be built when half of them have had no hash kept.
    const COUNT: u16 = 17_000;

    fn check<T: Copy + Hash + Eq>(list: impl Fn(u16) -> Vec<T>) {
        let lists: Vec<_> = (1..=COUNT).map(list).collect();
        let pool = SlicePool::<[T]>::from_iter(&lists);
        assert_eq!(pool.len(), lists.len());
        assert!(
            pool.ids()
                .map(Some)
                .eq(lists.iter().map(|it| pool.id_of(it)))
        );
    }

    // From 2 bytes to 40, which is every class of length.
    let len = |number: u16| 1 + usize::from(number % 20);
    check(|number| number.to_le_bytes().repeat(len(number)));
    check(|number| vec![number; len(number)]);
    check(|number| vec![Id::<str>::new(number.into()).unwrap(); len(number).div_ceil(2)]);
}

pub fn elements_of_any_layout<S: BuildHasher + Default + Clone>() {
    #[derive(Clone, Copy, Hash, PartialEq, Eq, Debug)]
    #[repr(align(64))]
    struct Aligned(u8);

    #[derive(Clone, Copy, Hash, PartialEq, Eq, Debug)]
    #[repr(align(64))]
    struct AlignedNothing;

    agree_with_a_map::<(), S>(&nearly_equal(40, (), &[]));
    agree_with_a_map::<AlignedNothing, S>(&nearly_equal(3, AlignedNothing, &[]));
    agree_with_a_map::<(u8, u32), S>(&nearly_equal(10, (0, 0), &[(1, 0), (0, 1)]));
    agree_with_a_map::<(u8, u16), S>(&nearly_equal(10, (0, 0), &[(1, 0), (0, u16::MAX)]));
    agree_with_a_map::<[u8; 3], S>(&nearly_equal(12, [0; 3], &[[0xff; 3]]));
    agree_with_a_map::<Aligned, S>(&nearly_equal(20, Aligned(0), &[Aligned(1)]));
    // The largest element that is packed, and the smallest that is not.
    agree_with_a_map::<[u8; 256], S>(&nearly_equal(10, [0; 256], &[[1; 256]]));
    agree_with_a_map::<[u8; 257], S>(&nearly_equal(10, [0; 257], &[[1; 257]]));
    // Equal text at two addresses, which only borrows.
    let texts = ["moss", "moss", "fern"].map(String::from);
    agree_with_a_map::<&String, S>(&nearly_equal(8, &texts[0], &[&texts[1], &texts[2]]));
}

/// Runs of each length, so that pages are begun for one size and filled with another. The lengths pass
/// the longest that a page holds, and the most that its offsets can count.
pub fn lengths_that_overfill_a_page() {
    fn lists<T: Copy + From<u8>>() -> Vec<Vec<T>> {
        let runs = [3, 900, 0, 1, 40, 2047, 16, 2048, 17, 2049, 5, 512, 8];
        let lens = runs.into_iter().flat_map(|len| [len / size_of::<T>(); 75]);
        let lens = lens.chain([32_767, 2, 32_768, 32_769, 3, 65_536, 65_537, 4]);
        let list = |(index, len): (usize, usize)| {
            let element = |place: usize| T::from((index >> (place % 2 * 8)) as u8);
            (0..len).map(element).collect()
        };
        lens.enumerate().map(list).collect()
    }
    agree_with_a_map::<u8, DefaultHashBuilder>(&lists());
    agree_with_a_map::<u64, DefaultHashBuilder>(&lists());
}
