//! The maps that are refused because a route across them would rest on a guess.

use serde_json::json;
use terrain_map::{Grid, TiledReader, WallKind};

use super::{
    csv_layer,
    walls::{FLOOR, plan, tmx},
};
use crate::{assert_printable, legend, names};

/// Tile 1 is plain, and so is 7.
const TILESET: &str = r#"<tileset firstgid="1">
    <tile id="1" type="water"><properties><property name="Blocked" type="bool" value="true"/></properties></tile>
    <tile id="2"><properties><property name="cost" type="int" value="5"/></properties></tile>
    <tile id="3" type="bridge"/>
    <tile id="4"><properties><property name="cost" type="int" value="1"/></properties></tile>
    <tile id="5"><properties><property name="blocked" type="bool" value="false"/></properties></tile>
    <tile id="7" type="solid rock"/>
  </tileset>"#;

/// The plan, or the error.
fn outcome(reader: TiledReader, inside: &[&str]) -> String {
    let grid = reader.read(tmx(&(TILESET.to_owned() + &inside.concat())).as_bytes(), "");
    grid.map_or_else(|error| error.to_string(), |grid| plan(&grid))
}

fn unasked(inside: &[&str]) -> String {
    outcome(TiledReader::new(), inside)
}

fn hidden(name: &str, numbers: &str) -> String {
    csv_layer(name, numbers).replace("<layer", "<layer visible='0'")
}

#[test]
fn unknown_walls_are_an_error_that_lists_the_candidates() {
    let objects = r#"<objectgroup name="Things">
        <object name="Obstacle" width="20" height="10"/>
        <object name="obstacle" width="10" height="20"><properties>
          <property name="collides" type="bool" value="false"/>
          <property name="kind" value="wall"/>
          <property name="ge_collide" value="1"/>
          <property name="heavy" type="bool" value="true"/>
          <property name="weight" type="int" value="7"/>
        </properties></object>
        <object name="chest" x="NaN"/>
      </objectgroup><objectgroup name="Spawns"/>"#;
    let layers = csv_layer("Blocks", "8,0,0,0,0,1") + &hidden("Notes", "0,1,0,0,0,0");
    let map = tmx(&format!("{TILESET}{FLOOR}{layers}{objects}"));
    let error = Grid::read_tiled(map.as_bytes(), "", None, None).unwrap_err();
    let found = error.wall_candidates().unwrap().iter();
    let found: Vec<_> = found.map(|it| (&*it.name, it.kind, it.tiles)).collect();
    let expected = [
        ("ge_collide", WallKind::Property, 2),
        ("Blocks", WallKind::TileLayer, 2),
        ("Obstacle", WallKind::Objects, 3),
        ("kind=wall", WallKind::Property, 2),
        ("solid rock", WallKind::TileClass, 1),
        ("heavy", WallKind::Property, 2),
        ("Notes", WallKind::HiddenLayer, 1),
        ("Spawns", WallKind::ObjectLayer, 0),
        ("Things", WallKind::ObjectLayer, 3),
    ];
    assert_eq!(found, expected);
    let message = error.to_string();
    assert!(message.contains(r#": `blocked_by("ge_collide").blocked_by("Blocks")` ("#));
    assert!(message.contains("`no_walls()`") && !message.contains("--"));
    assert!(message.contains(r#", `blocked_by("ge_collide")` (property, 2 tiles), "#));
}

#[test]
fn a_name_a_legend_or_no_walls_settles_them() {
    let error = TiledReader::new().read(tmx(FLOOR).as_bytes(), "");
    assert_eq!(error.unwrap_err().wall_candidates(), Some(&[][..]));
    assert!(outcome(TiledReader::new().layer("Floor"), &[FLOOR]).contains("walls are unknown"));

    let legend = legend("terrain = [{ name = 'a', cost = 1, tiles = 'rest' }]");
    let map = [FLOOR, &csv_layer("Walls", "1,0,0,0,0,2")];
    assert_eq!(outcome(TiledReader::new().no_walls(), &map), ".../..#");
    assert_eq!(outcome(TiledReader::new().legend(&legend), &map), ".../...");
    assert_eq!(
        outcome(TiledReader::new().blocked_by("walls"), &map),
        "#../..#"
    );
    let other = TiledReader::new().read("{}".as_bytes(), "").unwrap_err();
    assert_eq!(other.wall_candidates(), None);
}

#[test]
fn blocked_tiles_are_enough_unless_a_likely_name_would_close_more() {
    let walls = csv_layer("Walls", "2,2,0,0,0,0");
    assert_eq!(unasked(&[FLOOR, &walls]), "##./...");
    assert_eq!(
        unasked(&[FLOOR, &walls, &hidden("Notes", "0,0,1,0,0,0")]),
        "##./..."
    );
    let river = csv_layer("River", "2,2,0,0,0,0");
    assert_eq!(
        unasked(&[FLOOR, &river, &csv_layer("b", "4,0,0,0,0,0")]),
        ".#./..."
    );
    // Picking a layer leaves the blocked tiles of the others out.
    assert!(outcome(TiledReader::new().layer("Floor"), &[FLOOR, &river]).contains("unknown"));
    let chest = "<objectgroup><object x='20' width='9' height='9'><properties>
        <property name='blocked' value='true'/></properties></object></objectgroup>";
    for more in [
        &hidden("Collision", "0,1,1,0,0,0"),
        &csv_layer("a", "0,0,8,0,0,0"),
        chest,
    ] {
        assert!(unasked(&[FLOOR, &walls, more]).starts_with("the walls are unknown"));
    }
}

#[test]
fn there_are_at_most_64_candidates_and_the_message_offers_a_few_and_is_printable() {
    let layers: String = (0..99)
        .map(|n| csv_layer(&format!("wall&#x202e;{n}"), "1,0,0,0,0,0"))
        .collect();
    let error = TiledReader::new()
        .read(tmx(&layers).as_bytes(), "")
        .unwrap_err();
    assert_eq!(error.wall_candidates().unwrap().len(), 64);
    assert_eq!(error.to_string().matches("blocked_by").count(), 7);
    assert_printable(&error.to_string());
}

#[test]
fn a_plain_tile_over_a_blocked_or_costly_one_is_an_error() {
    let open = || TiledReader::new().no_walls();
    let water = csv_layer("Lake", "1,1,1,1,1,2");
    let over = |number: u32| csv_layer("Decor", &format!("7,0,0,0,0,{number}"));
    for message in [
        unasked(&[&water, &over(7)]),
        outcome(open(), &[&water, &over(7), &over(1)]),
    ] {
        assert!(message.starts_with("at 2,1, tile "), "{message}");
        for part in [
            "`water`, which is blocked",
            "a class or a cost",
            r#"layer("Lake")"#,
            r#"blocked_by("blocked")"#,
        ] {
            assert!(message.contains(part), "{message}");
        }
    }
    let swamp = csv_layer("Swamp", "3,1,1,1,1,3");
    assert!(outcome(open(), &[&swamp, &over(7)]).starts_with("at 0,0, tile 7"));
    assert!(outcome(open().blocked_by("bridge"), &[&water, &over(7)]).starts_with("at 2,1"));

    // A class, a cost or `blocked` makes the upper tile a terrain, and a flower may stand on that.
    for terrain in [4, 5, 6] {
        assert_eq!(unasked(&[&water, &over(terrain)]), ".../...");
        assert_eq!(
            unasked(&[&water, &over(7), &over(terrain), &over(7)]),
            ".../..."
        );
    }
    assert_eq!(
        outcome(open().layer("Lake"), &[&water, &over(7)]),
        ".../..#"
    );
    assert_eq!(
        outcome(open().blocked_by("blocked"), &[&water, &over(7)]),
        ".../..#"
    );
}

#[test]
fn a_hidden_floor_is_an_error_until_a_layer_is_picked() {
    let open = || TiledReader::new().no_walls();
    let floor = hidden("Ground", "1,1,1,1,1,1");
    let two = csv_layer("Spawns", "7,7,0,0,0,0");
    let message = outcome(open(), &[&hidden("Notes", "0,0,1,0,0,0"), &floor, &two]);
    assert!(message.ends_with(r#"floor: `layer("Ground")` (6 tiles), `layer("Notes")` (1 tile)"#));
    assert!(outcome(open(), &[&floor]).contains(r#"layer("Ground")"#));
    assert_eq!(outcome(open().layer("Ground"), &[&floor, &two]), ".../...");
    // As many is not more, and a position counts once.
    assert_eq!(
        outcome(open(), &[&floor, &floor, &csv_layer("a", "7,7,7,0,0,0")]),
        ".../---"
    );
    let walls = hidden("Walls", "0,0,1,1,1,1");
    assert_eq!(
        outcome(open().blocked_by("walls"), &[&walls, &two]),
        "..#/###"
    );

    let both = unasked(&[&floor, &two, &walls]);
    assert!(both.contains(r#"blocked_by("Walls")"#) && both.contains(r#"layer("Ground")"#));
}

#[test]
fn a_hidden_floor_counts_beyond_what_an_infinite_map_is_cropped_to() {
    for x in [5, 900_000] {
        let chunk =
            |x, data: &[u8]| json!([{"x": x, "y": 0, "width": 2, "height": 1, "data": data}]);
        let map = json!({"infinite": true, "layers": [
            {"type": "tilelayer", "name": "Ground", "visible": false, "chunks": chunk(x, &[1, 2])},
            {"type": "tilelayer", "chunks": chunk(0, &[1, 0])},
        ]});
        let read = |reader: TiledReader| reader.no_walls().read(map.to_string().as_bytes(), "");
        assert!(
            read(TiledReader::new())
                .unwrap_err()
                .to_string()
                .contains("Ground")
        );
        assert_eq!(
            names(&read(TiledReader::new().layer("Ground")).unwrap()),
            "1,2"
        );
    }
}

#[test]
fn a_blocked_tile_object_closes_what_it_covers() {
    let object = |own: &str| {
        format!(
            "<objectgroup><object gid='2' x='10' y='10' width='20' height='10'>{own}</object></objectgroup>"
        )
    };
    assert_eq!(unasked(&[FLOOR, &object("")]), ".##/...");
    assert_eq!(
        outcome(TiledReader::new().no_walls(), &[FLOOR, &object("")]),
        ".##/..."
    );
    let legend = legend(
        "terrain = [{ name = 'a', cost = 1, tiles = [1] }, { name = 'b', blocked = true, tiles = [2] }]",
    );
    assert_eq!(
        outcome(TiledReader::new().legend(&legend), &[FLOOR, &object("")]),
        ".##/..."
    );

    let with = |value| {
        let own = format!("<properties><property name='blocked' value='{value}'/></properties>");
        outcome(TiledReader::new().no_walls(), &[FLOOR, &object(&own)])
    };
    assert_eq!([with("false"), with("")], [".../...", ".##/..."]);
    assert!(with("maybe").ends_with("`blocked` must be true or false, not `maybe`"));
}
