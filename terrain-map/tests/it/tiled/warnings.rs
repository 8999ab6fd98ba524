use std::sync::mpsc;

use terrain_map::TiledReader;

use super::{
    csv_layer,
    walls::{FLOOR, tmx},
};
use crate::legend;

/// The warnings for a map, a line each.
fn warnings(reader: TiledReader, map: &str) -> String {
    let (sender, received) = mpsc::channel();
    let reader = reader.on_warning(move |it| sender.send(format!("{it}\n")).unwrap());
    reader.read(map.as_bytes(), "").unwrap();
    received.try_iter().collect()
}

fn unasked(inside: &str) -> String {
    warnings(TiledReader::new().no_walls(), &tmx(inside))
}

const TILESET: &str = r#"<tileset firstgid="1" tilecount="4">
    <tile id="1"><properties><property name="Blocked" type="bool" value="true"/></properties></tile>
    <tile id="2" type="solid rock"/>
    <tile id="3" type="unused wall"/>
    <tile id="7" type="statue"/>
  </tileset>"#;

#[test]
fn a_name_that_closes_nothing_is_pointed_out() {
    let objects = r#"<objectgroup><object name="spawn" x="5" y="5"><point/></object>
        <object name="far" x="900" width="10" height="10"/></objectgroup>"#;
    let map = tmx(&format!("{TILESET}{FLOOR}{objects}"));
    for name in ["spawn", "far", "unused wall"] {
        let reader = TiledReader::new().blocked_by("floor").blocked_by(name);
        assert_eq!(
            warnings(reader, &map),
            format!("`{name}` closes nothing on this map\n")
        );
    }
    // A name is not idle because an earlier one closes the same tiles.
    let map = tmx(&format!("{FLOOR}{}", csv_layer("a", "1,0,0,0,0,0")));
    assert_eq!(
        warnings(TiledReader::new().blocked_by("floor").blocked_by("a"), &map),
        ""
    );
}

#[test]
fn a_number_that_no_tileset_has_is_pointed_out() {
    let with = |numbers| unasked(&format!("{TILESET}{}", csv_layer("a", numbers)));
    // A collection of images may list an id beyond its count.
    assert_eq!(with("2,4,8,1,1,1"), "");
    assert!(with("2,5,99,1,1,1").starts_with("tile 5 at 1,0 lies past the end of its tileset"));
}

#[test]
fn a_cost_property_that_a_legend_overrides_is_pointed_out() {
    let legend = legend("terrain = [{ name = 'a', cost = 1, tiles = 'rest' }]");
    let reader = TiledReader::new().legend(&legend).cost_property("x");
    assert!(warnings(reader, &tmx(FLOOR)).starts_with("the legend gives the costs"));
}
