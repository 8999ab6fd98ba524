//! Saving and loading a side table.

use flyweight::{Id, IdMap};

use crate::stored::{assert_round_trip, assert_stored, error_of};

fn map<U, const N: usize>(entries: [(u32, U); N]) -> IdMap<str, U> {
    let entries = entries.map(|(number, entry)| (Id::new(number).unwrap(), entry));
    entries.into_iter().collect()
}

#[test]
fn is_a_sequence_for_each_id_up_to_its_highest() {
    let mut widths = map([(2, 7_u8), (4, 9), (50, 0)]);
    widths.remove(Id::new(50).unwrap());
    assert_stored(&widths, "id-map");
    assert_eq!(serde_json::to_string(&map::<u8, 0>([])).unwrap(), "[]");
    let padded: IdMap<str, u8> = serde_json::from_str("[[], [7], [], [9], [], []]").unwrap();
    assert_eq!((padded.len(), padded), (2, widths));
}

#[test]
fn whatever_saves_loads() {
    assert_round_trip(&map([(1, None), (3, Some(1))]));
    assert_round_trip(&map([(2, ())]));
    assert_round_trip(&map([(2, Vec::<u8>::new())]));
    assert_round_trip(&map([(2, map([(3, 'x')])), (3, map([]))]));
    assert_round_trip(&map([(100_000, true)]));
}

#[test]
fn an_id_with_two_entries_is_refused() {
    assert!(error_of::<IdMap<str, u8>>("[[7, 8]]").contains("more than one value"));
    assert!(error_of::<IdMap<str, u8>>("[7]").contains("empty or holds one id's entry"));
    assert!(postcard::from_bytes::<IdMap<str, u8>>(&[2, 2, 7, 0, 0]).is_err());
}

#[test]
fn a_small_file_cannot_claim_much_memory() {
    let mut bytes = postcard::to_stdvec(&u32::MAX).unwrap();
    bytes.extend([0, 1, 7]);
    let allocations = allocation_counter::measure(|| {
        assert!(postcard::from_bytes::<IdMap<str, u64>>(&bytes).is_err());
    });
    assert!(allocations.bytes_max < 256, "{allocations:?}");
}
