use std::sync::mpsc;

use terrain_map::TiledReader;

use super::{
    csv_layer,
    walls::{FLOOR, tmx},
};
use crate::{assert_printable, legend};

/// The warnings for a map, a line each.
fn warnings(reader: TiledReader, map: &str) -> String {
    let (sender, received) = mpsc::channel();
    let reader = reader.on_warning(move |it| sender.send(format!("{it}\n")).unwrap());
    reader.read(map.as_bytes(), "").unwrap();
    received.try_iter().collect()
}

fn unasked(inside: &str) -> String {
    warnings(TiledReader::new(), &tmx(inside))
}

const TILESET: &str = r#"<tileset firstgid="1" tilecount="4">
    <tile id="1"><properties><property name="Blocked" type="bool" value="true"/></properties></tile>
    <tile id="2" type="solid rock"/>
    <tile id="3" type="unused wall"/>
    <tile id="7" type="statue"/>
  </tileset>"#;

#[test]
fn with_nothing_blocked_each_name_that_suggests_walls_is_offered() {
    let objects = r#"<objectgroup name="Things"><object name="Obstacle"/><object name="obstacle">
        <properties>
          <property name="collides" type="bool" value="false"/>
          <property name="kind" value="wall"/>
          <property name="ge_collide" value="1"/>
        </properties></object><object name="Bob's wall&#x202e;"/></objectgroup>"#;
    let warned = unasked(&format!(
        "{TILESET}{}{objects}",
        csv_layer("Blocks", "3,1,1,1,1,1")
    ));
    let expected = "nothing on this map is blocked, so routes go through any walls; try \
        --blocked-by ge_collide, --blocked-by Blocks, --blocked-by obstacle, --blocked-by kind=wall, \
        --blocked-by 'solid rock', --blocked-by 'Bob'\\''s wall\\u{202e}'\n";
    assert_eq!(warned, expected);
    assert_printable(&warned);
    assert!(unasked(FLOOR).ends_with("with --blocked-by NAME\n"));
}

#[test]
fn a_blocked_tile_under_an_open_one_is_pointed_out() {
    let walls = csv_layer("a", "0,0,0,0,2,2");
    assert_eq!(unasked(&format!("{TILESET}{FLOOR}{walls}")), "");
    let map = tmx(&format!(
        "{TILESET}{walls}{}",
        csv_layer("b", "1,1,1,1,0,1")
    ));
    let buried = "a blocked tile lies under an open one at (2,1), and routes go over it; \
        try --blocked-by Blocked\n";
    assert_eq!(warnings(TiledReader::new(), &map), buried);
    assert_eq!(warnings(TiledReader::new().blocked_by("blocked"), &map), "");
    assert_eq!(warnings(TiledReader::new().layer("a"), &map), "");

    let legend = legend(
        "terrain = [{ name = 'a', cost = 1, tiles = [1] }, { name = 'b', blocked = true, tiles = [2] }]",
    );
    assert_eq!(warnings(TiledReader::new().legend(&legend), &map), buried);
}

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
    assert!(with("2,5,99,1,1,1").starts_with("tile 5 at (1,0) lies past the end of its tileset"));
}

#[test]
fn a_tile_layer_that_is_offset_by_a_tile_or_more_is_pointed_out() {
    let with = |group: i32, own: i32| {
        let layer =
            csv_layer("a", "2,1,1,1,1,1").replace("<layer", &format!("<layer offsety='{own}'"));
        unasked(&format!(
            "{TILESET}<group offsety='{group}'>{layer}</group>"
        ))
    };
    assert_eq!([with(0, 9), with(30, -30)], ["", ""]);
    let expected = "layer `a` is offset by 0,-10 pixels, a tile or more, and that is ignored\n";
    assert_eq!(with(-4, -6), expected);
}

#[test]
fn what_was_not_read_is_pointed_out() {
    let legend = legend("terrain = [{ name = 'a', cost = 1, tiles = 'rest' }]");
    let unread = r#"<tileset firstgid="1" source="gone.tsx"/><objectgroup><object template="t"/></objectgroup>"#;
    let reader = TiledReader::new().legend(&legend).blocked_by("floor");
    let warned = warnings(reader.cost_property("x"), &tmx(&format!("{unread}{FLOOR}")));
    for part in [
        "with a template: 1",
        "in the tileset gone.tsx",
        "the legend gives the costs",
    ] {
        assert!(warned.contains(part), "{warned}");
    }
}
