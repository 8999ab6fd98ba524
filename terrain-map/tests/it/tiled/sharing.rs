//! What many objects or tile numbers share is worked through once, and not once for each.

use std::fs;

use tempfile::TempDir;
use terrain_map::TiledReader;

use super::csv_layer;
use super::walls::{FLOOR, plan, tmx};
use crate::names;

/// True properties whose names suggest walls, so that none can be passed over.
fn properties(count: usize, value: bool) -> String {
    let property = |n| format!("<property name='collides{n}' value='{value}'/>");
    format!(
        "<properties>{}</properties>",
        (0..count).map(property).collect::<String>()
    )
}

fn tile(count: usize) -> String {
    format!(
        "<tile id='0' type='rock'>{}</tile>",
        properties(count, true)
    )
}

/// Checks that twice the input takes about twice the allocations, where a product would take four
/// times as many. `write` puts the files for a size in a folder, and gives the map's inside.
fn assert_linear(write: impl Fn(&TempDir, usize) -> String) {
    let [small, large] = [150, 300].map(|count| {
        let folder = TempDir::new().unwrap();
        let map = tmx(&format!("{FLOOR}{}", write(&folder, count)));
        let read = |reader: TiledReader| reader.read(map.as_bytes(), &folder);
        let heap = allocation_counter::measure(|| {
            assert!(
                read(TiledReader::new())
                    .unwrap_err()
                    .wall_candidates()
                    .is_some()
            );
            let grid = read(TiledReader::new().blocked_by("rock")).unwrap();
            assert_eq!(plan(&grid), "#../...");
        });
        heap.count_total
    });
    assert!(2 * large < 5 * small, "{small} {large}");
}

fn objects(count: usize, attributes: impl Fn(usize) -> String) -> String {
    let object = |n| format!("<object y='10' {}/>", attributes(n));
    format!(
        "<objectgroup>{}</objectgroup>",
        (0..count).map(object).collect::<String>()
    )
}

#[test]
fn many_objects_of_a_tile_with_many_properties() {
    assert_linear(|_, count| {
        let objects = objects(count, |_| "gid='2'".to_owned());
        format!("<tileset firstgid='2'>{}</tileset>{objects}", tile(count))
    });
}

#[test]
fn many_numbers_for_a_tile_with_many_properties() {
    assert_linear(|folder, count| {
        fs::write(
            folder.path().join("a.tsx"),
            format!("<tileset>{}</tileset>", tile(count)),
        )
        .unwrap();
        let entry = |n| format!("<tileset firstgid='{}' source='a.tsx'/>", n + 2);
        (0..count).map(entry).collect::<String>() + &objects(count, |n| format!("gid='{}'", n + 2))
    });
}

#[test]
fn many_spellings_of_a_template_with_many_properties() {
    assert_linear(|folder, count| {
        let properties = properties(count, true);
        let template = format!(
            "<template><object name='rock' width='10' height='10'>{properties}</object></template>"
        );
        fs::write(folder.path().join("t.tx"), template).unwrap();
        let spelling = |n: usize| format!("{n:b}").replace('0', "./").replace('1', ".//");
        objects(count, |n| format!("template='{}t.tx'", spelling(n))).replace("y='10'", "")
    });
}

#[test]
fn many_templates_with_many_tilesets() {
    assert_linear(|folder, count| {
        let mut entries = String::new();
        for n in 0..count {
            let entry = format!("<tileset firstgid='{}' source='{n}.tsx'/>", n + 2);
            let template = format!("<template>{entry}<object gid='{}'/></template>", n + 2);
            fs::write(folder.path().join(format!("{n}.tx")), template).unwrap();
            fs::write(
                folder.path().join(format!("{n}.tsx")),
                format!("<tileset>{}</tileset>", tile(0)),
            )
            .unwrap();
            entries += &entry;
        }
        entries + &objects(count, |n| format!("template='{n}.tx'"))
    });
}

#[test]
fn an_object_with_many_properties_overrides_as_many_of_its_tiles() {
    const COUNT: usize = 20_000;
    for (overridden, asks) in [(COUNT, false), (COUNT - 1, true)] {
        let own = properties(overridden, false).replace("collides", "Collides");
        let map = tmx(&format!(
            "<tileset firstgid='2'>{}</tileset>{FLOOR}
             <objectgroup name='a'/><objectgroup><object gid='2' y='10'>{own}</object></objectgroup>",
            tile(COUNT)
        ));
        match TiledReader::new().blocked_by("a").read(map.as_bytes(), "") {
            Ok(grid) => assert!(!asks && plan(&grid) == ".../..."),
            Err(error) => assert!(asks && error.wall_candidates().is_some()),
        }
    }
}

#[test]
fn a_tiles_data_is_made_once_for_all_its_numbers() {
    let folder = TempDir::new().unwrap();
    fs::write(
        folder.path().join("a.tsx"),
        format!("<tileset>{}</tileset>", tile(500)),
    )
    .unwrap();
    let entry = |n| format!("<tileset firstgid='{n}' source='a.tsx'/>");
    let entries: String = (1..=6).map(entry).collect();
    let [one, six] = ["1,1,1,1,1,1", "1,2,3,4,5,6"].map(|numbers| {
        let map = tmx(&(entries.clone() + &csv_layer("a", numbers)));
        let heap = allocation_counter::measure(|| {
            let grid = TiledReader::new().no_walls().read(map.as_bytes(), &folder);
            assert_eq!(names(&grid.unwrap()), "rock,rock,rock / rock,rock,rock");
        });
        heap.count_total
    });
    assert!(six < one + 500, "{one} {six}");
}
