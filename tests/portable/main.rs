//! Checks pools of slices, the packed pool and `SaveOnce` on targets whose pointers or byte order differ
//! from the usual. It needs no test harness, so it runs on `wasm32-unknown-unknown` through `run.mjs`,
//! where a panic is a trap.

use std::collections::HashMap;

use flyweight::{DefaultHashBuilder, Error, StrPool, Symbol};

mod atoms;
mod packed;
mod save_once;
mod slices;
mod strings;

fn main() {
    atoms::atoms_keep_text_of_every_length_apart();
    atoms::counted_values_of_any_layout();

    packed::the_samples_open_and_pack_to_the_same_bytes();
    packed::a_huge_id_is_unknown();

    save_once::a_chain_of_two_hundred_comes_back();

    slices::bytes_that_differ_in_one_place::<DefaultHashBuilder>();
    slices::integers_of_every_width::<DefaultHashBuilder>();
    slices::elements_of_any_layout::<DefaultHashBuilder>();
    slices::lengths_that_overfill_a_page();
    slices::growth_hashes_a_short_slice_as_a_request_does();

    let strings = strings::awkward_strings();
    let mut pool = StrPool::new();
    let mut plain = HashMap::new();
    for text in strings.iter().chain(strings.iter().rev()) {
        let next = plain.len();
        let found = pool.intern(text);
        assert_eq!(found.to_id().index(), *plain.entry(text).or_insert(next));
        assert!(found == *text && Symbol::new(text) == *text);
    }
    pool.shrink_to_fit();
    let copy = pool.clone();
    drop(pool);
    assert!(copy.ids().eq(copy.intern_batch(&strings)));
    assert!(copy.iter().eq(strings));

    copy.set_text_limit(copy.text_len() + (1 << 25));
    let large = "é".repeat(1 << 24);
    assert!(copy.intern(&large) == large);
    assert_eq!(copy.try_intern("one more"), Err(Error::Full));
}
