//! What an object takes from its template, as Tiled's own reader has it.

use std::fs;

use serde_json::json;
use tempfile::TempDir;
use terrain_map::TiledReader;

use super::walls::{FLOOR, plan, tmx};
use crate::legend;

const PROPS: &str = "<tileset tilewidth='10' tileheight='10'>
    <tile id='0' type='bush'><properties><property name='leafy' value='1'/></properties></tile>
    <tile id='1' type='pillar'><properties><property name='blocked' value='true'/></properties></tile>
  </tileset>";
const LISTED: &str = "<tileset firstgid='50' source='props.tsx'/>";
const PILLAR: &str = "<template><tileset firstgid='1' source='props.tsx'/><object gid='2' width='10' height='10'/></template>";

/// The plan or the error, for a map with these objects beside `props.tsx` and the template `t.tx`.
fn outcome(reader: TiledReader, template: &str, tilesets: &str, objects: &str) -> String {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("props.tsx"), PROPS).unwrap();
    fs::write(folder.path().join("t.tx"), template).unwrap();
    let map = tmx(&format!(
        "{tilesets}{FLOOR}<objectgroup>{objects}</objectgroup>"
    ));
    let grid = reader.read(map.as_bytes(), &folder);
    grid.map_or_else(|error| error.to_string(), |grid| plan(&grid))
}

fn by(name: &str) -> TiledReader<'static> {
    TiledReader::new().blocked_by(name).no_walls()
}

#[test]
fn an_object_has_what_its_template_states() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    let solid = "<properties><property name='solid' value='true'/></properties>";
    let fence = format!(
        "<template><object name='fence' width='20' height='10'>{solid}</object></template>"
    );
    let rock = json!({"tileset": {"firstgid": 1, "source": "../rocks.tsx"}, "object": {"gid": 2}});
    let rocks = "<tileset><tile id='1'><properties><property name='blocked' value='1'/></properties></tile></tileset>";
    for (name, text) in [
        ("parts/fence.tx", &*fence),
        ("parts/rock.tj", &rock.to_string()),
        ("rocks.tsx", rocks),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let outcome = |reader: TiledReader, tileset: &str, objects: &str| {
        let map = tmx(&format!(
            "{tileset}{FLOOR}<objectgroup>{objects}</objectgroup>"
        ));
        let grid = reader.read(map.as_bytes(), &folder);
        grid.map_or_else(|error| error.to_string(), |grid| plan(&grid))
    };
    let by = |name| TiledReader::new().blocked_by(name);
    let fences = format!(
        "<object template='parts/fence.tx'/><object template='parts/fence.tx' y='10' width='30' height='10'>{}</object>",
        solid.replace("true", "false")
    );
    assert_eq!(outcome(by("fence"), "", &fences), "##./###");
    assert_eq!(outcome(by("solid"), "", &fences), "##./...");

    let rocks = "<tileset firstgid='50' source='rocks.tsx'/>";
    let rock = "<object template='parts/rock.tj' x='20' y='20'/>";
    assert_eq!(outcome(TiledReader::new(), rocks, rock), ".../..#");

    // One that cannot be read matters if it could be a wall.
    let gone = "<object template='gone.tx'/>";
    assert!(outcome(by("floor"), "", gone).contains("gone.tx: "));
    assert!(outcome(TiledReader::new().no_walls(), rocks, gone).contains("gone.tx: "));
    assert_eq!(outcome(TiledReader::new().no_walls(), "", gone), ".../...");

    fs::write(folder.path().join("long.tx"), fence + &" ".repeat(1 << 20)).unwrap();
    let many = "<object template='long.tx'/>".repeat(256);
    assert!(outcome(by("fence"), "", &many).ends_with("over the limit of 256 MiB"));
}

#[test]
fn a_templates_tileset_is_used_though_the_map_has_no_number_for_its_tile() {
    let object = "<object template='t.tx' x='10' y='10'/>";
    let as_json = json!({"tileset": {"firstgid": 7, "source": "props.tsx"}, "object": {"gid": 8}});
    let inside = PROPS.replace("<tileset", "<tileset firstgid='1'");
    let inside = format!("<template>{inside}<object gid='2'/></template>");
    let legend = legend("terrain = [{ name = 'a', cost = 1, tiles = 'rest' }]");
    // Another tileset has the template's numbers, or the listed one has outgrown its own.
    let other = "<tileset firstgid='1'><tile id='1' type='rug'/></tileset>";
    let outgrown = format!("{LISTED}<tileset firstgid='51'/>");
    for template in [PILLAR, &as_json.to_string(), &inside] {
        for tilesets in ["", other, &outgrown] {
            let open = TiledReader::new;
            for reader in [
                open(),
                open().no_walls(),
                by("pillar"),
                open().legend(&legend),
            ] {
                assert_eq!(outcome(reader, template, tilesets, object), ".#./...");
            }
        }
    }
    assert_eq!(
        outcome(TiledReader::new().legend(&legend), PILLAR, LISTED, object),
        ".../..."
    );

    let lost = PILLAR.replace("props", "lost");
    for reader in [
        TiledReader::new().no_walls(),
        TiledReader::new().legend(&legend),
    ] {
        assert!(outcome(reader, &lost, "", object).contains("lost.tsx: "));
    }
    let bare = "<template><object gid='2'/></template>";
    assert!(outcome(by("floor"), bare, "", object).ends_with("t.tx: its tile is in no tileset"));
}

#[test]
fn a_templates_size_stays_unless_both_sides_are_positive() {
    let fence = "<template><object name='fence' width='20' height='10'/></template>";
    let wide = PILLAR.replace("width='10'", "name='fence' width='20'");
    for (size, expected) in [
        ("width='0' height='0'", "##./..."),
        ("width='30' height='0'", "##./..."),
        ("width='0' height='20'", "##./..."),
        ("width='30'", "##./..."),
        ("width='-30' height='20'", "##./..."),
        ("width='30' height='10'", "###/..."),
    ] {
        for (template, y) in [(fence, 0), (&wide, 10)] {
            let object = format!("<object template='t.tx' y='{y}' {size}/>");
            assert_eq!(
                outcome(by("fence"), template, LISTED, &object),
                expected,
                "{size}"
            );
        }
    }
}

#[test]
fn an_instance_with_a_tile_of_its_own_keeps_its_templates_class() {
    let with = |name, template, own| {
        let object = format!("<object template='t.tx' y='10' {own}/>");
        outcome(by(name), template, LISTED, &object)
    };
    assert_eq!(with("pillar", PILLAR, "gid='50'"), "#../...");
    assert_eq!(with("pillar", PILLAR, "gid='50' type='door'"), ".../...");
    // The properties are those of the tile that it shows, so it is leafy and no longer blocked.
    assert_eq!(with("bush", PILLAR, "gid='50'"), ".../...");
    assert_eq!(with("leafy", PILLAR, "gid='50'"), "#../...");
    assert_eq!(with("bush", PILLAR, "gid='0'"), "#../...");

    let classed = PILLAR.replace("<object", "<object type='statue'");
    assert_eq!(with("statue", &classed, "gid='50'"), "#../...");
    assert_eq!(with("pillar", &classed, "gid='50'"), ".../...");
    assert_eq!(
        with("bush", "<template><object/></template>", "gid='50'"),
        ".../..."
    );
}

#[test]
fn a_templates_properties_come_between_the_objects_and_the_tiles() {
    let blocked = |value| {
        format!("<properties><property name='blocked' value='{value}'/></properties></object>")
    };
    let ruin = PILLAR.replace("/></template>", &format!(">{}</template>", blocked(false)));
    let objects = format!(
        "<object template='t.tx' y='10'/><object template='t.tx' y='20'>{}",
        blocked(true)
    );
    for reader in [TiledReader::new().no_walls(), by("blocked")] {
        assert_eq!(outcome(reader, &ruin, LISTED, &objects), ".../#..");
    }
}
