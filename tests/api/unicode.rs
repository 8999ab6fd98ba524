//! A derived factory over the Unicode Character Database (© Unicode, Inc.).

use flyweight::{Flyweight, Id, IdMap};

#[derive(Flyweight)]
struct Properties {
    category: String,
    combining_class: u8,
    direction: String,
    mirrored: char,
}

#[test]
#[ignore = "needs ../shared/data"]
fn unicode_15_has_149_combinations_of_four_properties() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../shared/data/tables/UnicodeData.txt"
    );
    let (factory, mut rows) = (PropertiesFactory::new(), IdMap::new());
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let fields: Vec<&str> = line.split(';').collect();
        let (class, mirrored) = (fields[3].parse().unwrap(), fields[9].parse().unwrap());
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
