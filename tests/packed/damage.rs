//! Bytes that are not what was written.

use std::io;

use flyweight::{Id, PackedPool, PackedStrPool, StrPool, UnpackError, symbols};

use crate::bytes::{
    LEN, LONGEST_PROBE, SLOTS, VERSION, offsets_start, repair_checksum, set_word, text_start, word,
};
use crate::support::without_allocating;

symbols!(struct Name in NamePool { MAIN = "main", SELF = "self" });

const TEXTS: [&str; 7] = [
    "main",
    "self",
    "",
    "é",
    "moss",
    "🌿🌿",
    "a longer string than most",
];

fn small_file() -> Vec<u8> {
    <StrPool>::from_iter(TEXTS).pack().to_bytes()
}

#[track_caller]
fn refusal(bytes: &[u8]) -> UnpackError {
    without_allocating(|| PackedStrPool::from_bytes(bytes)).unwrap_err()
}

#[test]
fn every_cut_and_any_addition_is_damage() {
    let mut bytes = small_file();
    for end in 0..bytes.len() {
        assert_eq!(refusal(&bytes[..end]), UnpackError::Damaged, "{end}");
    }
    bytes.push(0);
    assert_eq!(refusal(&bytes), UnpackError::Damaged);
}

#[test]
fn every_flipped_bit_is_refused() {
    let whole = small_file();
    for bit in 0..whole.len() * 8 {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let expected = match word(&bytes, VERSION) {
            _ if bit < 64 => UnpackError::NotAPackedPool,
            version @ 2.. => UnpackError::NewerVersion { version },
            _ => UnpackError::Damaged,
        };
        assert_eq!(refusal(&bytes), expected, "{bit}");
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let mut newer = small_file();
    set_word(&mut newer, VERSION, 2);
    let other_presets = <StrPool>::from_iter(["main", "this"]).pack().to_bytes();
    let other_presets = PackedPool::<Name>::from_bytes(&other_presets).unwrap_err();
    for (error, cause) in [
        (refusal(br#"["moss"]"#), "not a packed pool"),
        (refusal(&newer[..12]), "in version 2 of the format"),
        (refusal(&[]), "cut short"),
        (other_presets, "string 2 is not \"self\""),
    ] {
        let error = io::Error::from(error);
        assert_eq!(error.kind(), io::ErrorKind::InvalidData);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_pool_of_symbols_must_begin_with_all_the_presets_in_order() {
    for (texts, number, expected) in [
        (&[][..], 1, "main"),
        (&["main"], 2, "self"),
        (&["self", "main"], 1, "main"),
    ] {
        let bytes = <StrPool>::from_iter(texts).pack().to_bytes();
        let error = UnpackError::OtherPresets { number, expected };
        assert_eq!(PackedPool::<Name>::from_bytes(&bytes), Err(error));
    }
}

#[test]
fn a_repaired_checksum_does_not_let_bad_offsets_or_text_through() {
    let whole = small_file();
    let offset = |index: usize| offsets_start(&whole) + 4 * index;
    let text_len = word(&whole, offset(TEXTS.len()));
    for (fault, at, value) in [
        ("text before the first string", offset(0), 1),
        ("out of order", offset(2), 3),
        ("within a character", offset(3), 9),
        ("text after the last string", offset(7), text_len - 1),
        ("past the end", offset(7), text_len + 1),
        ("no UTF-8", text_start(&whole), 0x41ff4141),
        ("more strings than bytes", LEN, 1 << 31),
        ("more strings than any pool", LEN, u32::MAX),
    ] {
        let mut bytes = whole.clone();
        set_word(&mut bytes, at, value);
        repair_checksum(&mut bytes);
        assert_eq!(refusal(&bytes), UnpackError::Damaged, "{fault}");
    }
}

#[test]
fn a_forged_index_cannot_make_a_lookup_read_more_than_64_slots() {
    let with_longest_probe = |longest_probe: u32| {
        let mut bytes = small_file();
        let added = 4 * (longest_probe - word(&bytes, LONGEST_PROBE)) as usize;
        bytes.splice(SLOTS..SLOTS, vec![0; added]);
        set_word(&mut bytes, LONGEST_PROBE, longest_probe);
        let slots = SLOTS..offsets_start(&bytes);
        bytes[slots].fill(0xff);
        repair_checksum(&mut bytes);
        bytes
    };
    let full = with_longest_probe(64);
    assert_eq!(
        PackedStrPool::from_bytes(&full).unwrap().id_of("moss"),
        None
    );
    assert_eq!(refusal(&with_longest_probe(65)), UnpackError::Damaged);
}

/// Whatever opened is consistent, though it may have lost strings, or hold others.
fn use_everything(packed: &PackedPool<Name>) {
    let joined: String = packed.ids().map(|name| &packed[name]).collect();
    assert_eq!(packed.iter().collect::<String>(), joined);
    assert_eq!(packed.text_len(), joined.len());
    for text in packed.iter().chain(TEXTS).chain(["absent"]) {
        assert!(packed.id_of(text).is_none_or(|name| &packed[name] == text));
    }
    let beyond = Name::from_id(Id::from_index(packed.len()).unwrap());
    assert_eq!(packed.value_of(beyond), None);
    assert!(NamePool::from(packed).len() <= packed.len());
}

#[test]
fn forged_headers_slots_and_offsets_cause_no_panic() {
    let whole = small_file();
    let regions = [
        20..SLOTS,
        SLOTS..offsets_start(&whole),
        offsets_start(&whole)..text_start(&whole),
    ];
    let mut rng = fastrand::Rng::with_seed(19);
    let mut opened = [0; 3];
    for round in 0..30_000 {
        let mut bytes = whole.clone();
        let region = &regions[round % 3];
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(region.clone()) / 4 * 4;
            let old = word(&bytes, at);
            let values = [
                rng.u32(..),
                rng.u32(..70),
                u32::MAX - rng.u32(..3),
                old ^ (1 << rng.u32(..32)),
                old.wrapping_add_signed(rng.i32(-2..=2)),
                word(&bytes, rng.usize(region.clone()) / 4 * 4),
            ];
            set_word(&mut bytes, at, rng.choice(values).unwrap());
        }
        if rng.u8(..8) == 0 {
            bytes.resize(rng.usize(20..2 * whole.len()), 0);
        }
        repair_checksum(&mut bytes);
        if let Ok(packed) = PackedPool::from_bytes(&bytes) {
            use_everything(&packed);
            opened[round % 3] += usize::from(bytes != whole);
        }
    }
    assert!(opened.iter().all(|&count| count > 100), "{opened:?}");
}
