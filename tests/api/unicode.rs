//! A derived factory and a pool of text over the Unicode Character Database (© Unicode, Inc.).

use std::collections::HashMap;

use flyweight::{Flyweight, Id, IdMap, SlicePool, StrPool};

#[derive(Flyweight)]
struct Properties {
    category: String,
    combining_class: u8,
    direction: String,
    mirrored: char,
}

fn table() -> String {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../shared/data/tables/UnicodeData.txt"
    );
    std::fs::read_to_string(path).unwrap()
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_field_gets_the_id_that_a_plain_map_gives() {
    let table = table();
    let fields: Vec<&str> = table.lines().flat_map(|line| line.split(';')).collect();
    assert_eq!(fields.len(), 34_924 * 15);
    let single = StrPool::new();
    let batched = StrPool::new();
    let mut plain = HashMap::new();
    for (&field, from_batch) in fields.iter().zip(batched.intern_batch(&fields)) {
        let next = plain.len();
        let expected = Id::from_index(*plain.entry(field).or_insert(next)).unwrap();
        assert_eq!([single.intern(field).to_id(), from_batch], [expected; 2]);
        assert_eq!([&single[expected], &batched[expected]], [field; 2]);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn unicode_15_has_149_combinations_of_four_properties() {
    let factory = PropertiesFactory::new();
    let mut rows = IdMap::new();
    for line in table().lines() {
        let fields: Vec<&str> = line.split(';').collect();
        let class = fields[3].parse().unwrap();
        let mirrored = fields[9].parse().unwrap();
        let properties = factory.get(fields[2], class, fields[4], mirrored);
        *rows.get_or_insert_with(properties.to_id(), || 0) += 1;
    }

    let show = |id: Id<Properties>| {
        let it = &factory[id];
        format!(
            "{} {} {} {}",
            it.category, it.combining_class, it.direction, it.mirrored
        )
    };
    let all: Vec<String> = factory.iter().map(|it| show(it.to_id())).collect();
    assert_eq!(all.len(), 149);
    assert_eq!(
        all[..5],
        [
            "Cc 0 BN N",
            "Cc 0 S N",
            "Cc 0 B N",
            "Cc 0 WS N",
            "Zs 0 WS N"
        ]
    );
    assert_eq!(all[148], "Sm 0 L N");
    let (commonest, count) = rows.into_iter().max_by_key(|&(_, count)| count).unwrap();
    assert_eq!((show(commonest).as_str(), count), ("Lo 0 L N", 14_927));
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_decomposition_gets_the_id_that_a_plain_map_gives() {
    let pool = SlicePool::<[u32]>::new();
    let mut plain = HashMap::new();
    for line in table().lines() {
        let words = line.split(';').nth(5).unwrap().split_whitespace();
        let codes = words.filter(|word| !word.starts_with('<'));
        let codes: Vec<_> = codes
            .map(|it| u32::from_str_radix(it, 16).unwrap())
            .collect();
        let found = pool.intern(&codes);
        assert_eq!(found, codes);
        let next = plain.len();
        assert_eq!(found.to_id().index(), *plain.entry(codes).or_insert(next));
    }
    // That is U+FDFA's.
    assert_eq!(pool.iter().map(|codes| codes.len()).max(), Some(18));
    assert_eq!(pool.len(), plain.len());
}
