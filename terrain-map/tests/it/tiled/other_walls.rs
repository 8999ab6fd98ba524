//! One name for the walls does not hide the others.

use terrain_map::{Choice, ReadError, TiledReader};

use super::{
    csv_layer,
    walls::{FLOOR, plan, tmx},
};
use crate::legend;

fn by(name: &str) -> TiledReader<'static> {
    TiledReader::new().blocked_by(name)
}

/// Reads a map whose layer `collisions` closes the first position, and which has `more`.
fn read(reader: TiledReader, more: &str) -> Result<String, ReadError> {
    let walls = csv_layer("collisions", "1,0,0,0,0,0");
    let grid = reader.read(tmx(&format!("{FLOOR}{walls}{more}")).as_bytes(), "")?;
    Ok(plan(&grid))
}

/// A layer with a tile at the second position.
fn second(name: &str) -> String {
    csv_layer(name, "0,1,0,0,0,0")
}

fn with_property(name: &str, value: &str) -> String {
    format!(
        "<objectgroup><object x='10' width='10' height='10'>
         <properties><property name='{name}' value='{value}'/></properties></object></objectgroup>"
    )
}

fn first_offer(error: ReadError) -> Vec<String> {
    match &error.doubts()[0].offers[0].choice {
        Choice::BlockedBy(names) => names.clone(),
        other => panic!("{other}"),
    }
}

#[test]
fn another_name_of_collisions_or_blocking_is_asked_about() {
    let of_tile = |inside: &str| {
        let layer = csv_layer("a", "0,2,0,0,0,0");
        format!("<tileset firstgid='2'><tile id='0'{inside}</tile></tileset>{layer}")
    };
    let layers = [
        "water-collisions",
        "Blocking",
        "COLLIDERS",
        "piano_collision",
        "cannonBlock",
        "no_jump_collision",
    ];
    let mut cases = layers.map(|name| (name, second(name))).to_vec();
    cases.extend([
        (
            "Blocked",
            second("Blocked").replace("<layer", "<layer visible='0'"),
        ),
        (
            "blockers",
            format!("<group name='blockers'>{}</group>", second("a")),
        ),
        ("collides", with_property("collides", "true")),
        ("kind=collider", with_property("kind", "collider")),
        ("roadblock", of_tile(" type='roadblock'>")),
        (
            "collision",
            of_tile("><objectgroup><object width='4' height='4'/></objectgroup>"),
        ),
    ]);
    for (name, more) in cases {
        let error = read(by("collisions"), &more).unwrap_err();
        assert_eq!(error.wall_candidates().unwrap()[0].name, name);
        assert_eq!(first_offer(error), ["collisions", name]);
        assert_eq!(
            read(by("collisions").blocked_by(name), &more).unwrap(),
            "##./..."
        );
        assert_eq!(read(by("collisions").no_walls(), &more).unwrap(), "#../...");

        let mut offered = first_offer(read(TiledReader::new(), &more).unwrap_err());
        offered.retain(|it| it != "collisions");
        assert_eq!(offered, [name]);
    }
}

#[test]
fn a_weak_or_denied_hint_is_no_reason_to_ask_and_is_not_in_the_first_offer() {
    #[rustfmt::skip]
    let layers = [
        "walls", "Obstacles", "solid rock", "water_nonblocking", "non-blocking", "NoCollision",
        "no_collide", "unblocked", "not blocked", "collisionless", "Collision Free", "ignoreCollisions",
    ];
    let properties = [
        ("collides", "false"),
        ("collides", "no"),
        ("collision", "None"),
        ("says", "The road is blocked"),
    ];
    let properties = properties.map(|(name, value)| with_property(name, value));
    for more in layers.map(second).iter().chain(&properties) {
        assert_eq!(read(by("collisions"), more).unwrap(), "#../...", "{more}");
        assert_eq!(
            first_offer(read(TiledReader::new(), more).unwrap_err()),
            ["collisions"]
        );
    }
}

#[test]
fn only_a_position_that_is_open_counts_as_further() {
    let same = csv_layer("blocking", "1,0,0,0,0,0");
    assert_eq!(read(by("collisions"), &same).unwrap(), "#../...");
    let error = read(by("collisions"), &(same + &second("colliders"))).unwrap_err();
    assert_eq!(first_offer(error), ["collisions", "colliders"]);

    // A position with no tile is closed already, unless a legend makes it ground.
    let map = tmx(&(csv_layer("a", "1,0,0,0,0,0") + &with_property("collides", "true")));
    assert_eq!(plan(&by("a").read(map.as_bytes(), "").unwrap()), "#--/---");
    let legend = legend("terrain = [{ name = 'floor', cost = 1, tiles = 'empty' }]");
    let error = by("a")
        .legend(&legend)
        .read(map.as_bytes(), "")
        .unwrap_err();
    assert_eq!(first_offer(error), ["a", "collides"]);
}

#[test]
fn the_blocked_water_under_a_bridge_is_not_offered_as_a_wall() {
    let tiles = "<tileset firstgid='2'><tile id='1' type='bridge'/>
        <tile id='0'><properties><property name='blocked' value='true'/></properties></tile></tileset>";
    let more =
        tiles.to_owned() + &csv_layer("River", "0,2,0,0,2,0") + &csv_layer("a", "0,3,0,0,0,0");
    assert_eq!(
        first_offer(read(TiledReader::new(), &more).unwrap_err()),
        ["collisions"]
    );
    assert_eq!(read(by("collisions"), &more).unwrap(), "#../.#.");
    // A picked layer leaves the river out.
    let error = read(by("collisions").layer("Floor"), &more).unwrap_err();
    assert_eq!(first_offer(error), ["collisions", "blocked"]);
}

#[test]
fn the_names_of_many_objects_do_not_crowd_out_a_layer() {
    let objects: String = (0..99)
        .map(|n| format!("<object name='block{n}' width='9' height='9'/>"))
        .collect();
    let more = format!(
        "<objectgroup>{objects}</objectgroup>{}",
        second("water blocking")
    );
    let error = read(by("collisions"), &more).unwrap_err();
    assert_eq!(first_offer(error), ["collisions", "water blocking"]);
}

#[test]
fn names_of_what_is_closed_already_do_not_crowd_out_one_that_closes_more() {
    let object = |n| {
        format!(
            "<object name='block{n}' width='9' height='9'>
             <properties><property name='id' value='block{n}'/></properties></object>"
        )
    };
    let closed: String = (0..99).map(object).collect();
    let further = "<object name='northern roadblock' x='10' width='9' height='9'/>";
    let more = format!("<objectgroup>{closed}{further}</objectgroup>");
    let error = read(by("collisions"), &more).unwrap_err();
    assert_eq!(first_offer(error), ["collisions", "northern roadblock"]);
}

#[test]
fn a_choice_displays_a_name_as_the_literal_that_gives_it() {
    let shown = |name: &str| Choice::Layer(name.to_owned()).to_string();
    assert_eq!(
        shown("a\n\"b\"\\\u{1b}\u{202e}"),
        r#"layer("a\n\"b\"\\\u{1b}\u{202e}")"#
    );
    let tabs = r"\t".repeat(100);
    assert_eq!(shown(&"\t".repeat(100)), format!(r#"layer("{tabs}")"#));
    assert_eq!(shown(&"\t".repeat(101)), format!(r#"layer("{tabs}...")"#));
}

#[test]
fn the_refusal_lists_every_layer_up_to_1000() {
    for count in [998, 999] {
        let names: Vec<_> = (0..count).map(|n| format!("layer {n}")).collect();
        let more: String = names.iter().map(|it| csv_layer(it, "").repeat(2)).collect();
        let error = read(TiledReader::new(), &more).unwrap_err();
        let Choice::BlockedByOther { layers } = &error.doubts()[0].offers[1].choice else {
            panic!("{error}");
        };
        assert_eq!(layers[..2], ["Floor", "collisions"]);
        assert_eq!(layers[2..], names[..998]);
        let message = error.to_string();
        assert!(message.contains(r#""layer 996", "layer 997")"#));
        assert_eq!(
            message.contains("only 1000 layers are listed"),
            count == 999
        );
    }
}
