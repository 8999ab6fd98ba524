//! A pool of slices under serde.

use flyweight::{Id, Pool, SlicePool};

use crate::program::id;
use crate::stored::{assert_stored, error_of};

#[test]
fn it_is_stored_exactly_as_a_pool_of_vectors() {
    let lists: [Vec<Id<str>>; 3] = [vec![id(1), id(300)], vec![], vec![id(300)]];
    let pool: SlicePool<[Id<str>]> = lists.iter().collect();
    assert_stored(&pool, "slice-pool");

    let vectors: Pool<Vec<Id<str>>> = lists.into_iter().collect();
    assert_eq!(postcard::to_stdvec(&pool), postcard::to_stdvec(&vectors));
}

#[test]
fn equal_slices_and_bad_elements_are_refused() {
    assert!(error_of::<SlicePool<[u8]>>("[[1],[],[1]]").contains("positions 1 and 3"));
    assert!(error_of::<SlicePool<[u8]>>("[[1,256]]").contains("expected u8"));
    assert!(error_of::<SlicePool<[u8]>>("[1]").contains("expected a sequence"));
}

#[test]
fn elements_may_borrow_from_the_input() {
    let json = String::from(r#"[["to","be"],["to"]]"#);
    let pool: SlicePool<[&str]> = serde_json::from_str(&json).unwrap();
    assert_eq!(pool.id_of(&["to"]), Id::new(2));
}

#[test]
fn loading_allocates_for_neither_each_value_nor_a_claimed_length() {
    let pool: SlicePool<[u32]> = (0..10_000).map(|number| [number; 6]).collect();
    let bytes = postcard::to_stdvec(&pool).unwrap();
    let load = |bytes: &[u8]| postcard::from_bytes::<SlicePool<[u32]>>(bytes);
    let whole = allocation_counter::measure(|| assert_eq!(load(&bytes).as_ref(), Ok(&pool)));
    assert!(whole.count_total < 100, "{whole:?}");

    let claim = postcard::to_stdvec(&(1_u8, u32::MAX, [7_u8; 3])).unwrap();
    let refused = allocation_counter::measure(|| assert!(load(&claim).is_err()));
    assert!(refused.bytes_max < 4096, "{refused:?}");
}
