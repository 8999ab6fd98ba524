//! Walls lie where Tiled draws them: large tiles, collision shapes, offsets and templates.

use std::fs;

use serde_json::json;
use tempfile::TempDir;
use terrain_map::TiledReader;

use super::{
    csv_layer,
    walls::{FLOOR, closed, plan, tmj, tmx},
};

const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// A map whose tile 2 is of the class `wall`, in a tileset with these attributes and elements.
fn with_tile(tileset: &str, tile: &str, layers: &str) -> String {
    let tileset =
        format!("<tileset firstgid='2' {tileset}<tile id='0' type='wall'>{tile}</tile></tileset>");
    tmx(&format!("{tileset}{FLOOR}{layers}"))
}

fn at_bottom_left(gid: u32) -> String {
    csv_layer("a", &format!("0,0,0,{gid},0,0"))
}

#[test]
fn a_large_tile_extends_up_and_to_the_right() {
    for (tileset, gid, expected) in [
        ("tilewidth='20' tileheight='20'>", 2, "##./##."),
        ("tilewidth='30' tileheight='10'>", 2, ".../###"),
        ("tilewidth='20' tileheight='10'>", 2 | DIAGONAL, "#../#.."),
        ("tilewidth='12' tileheight='14'>", 2, ".../#.."),
        (
            "tilewidth='20' tileheight='20' tilerendersize='grid'>",
            2,
            ".../#..",
        ),
        (
            "tilewidth='10' tileheight='20'><tileoffset x='20'/>",
            2,
            "..#/..#",
        ),
    ] {
        let map = with_tile(tileset, "", &at_bottom_left(gid));
        assert_eq!(
            [closed(&map, "a"), closed(&map, "wall")],
            [expected; 2],
            "{tileset}"
        );
    }
    let blocked = "<image width='20' height='20'/><properties><property name='blocked' value='1'/></properties>";
    let map = with_tile(">", blocked, &csv_layer("a", "1,1,1,2,1,1"));
    let read = |map: &str| plan(&TiledReader::new().read(map.as_bytes(), "").unwrap());
    assert_eq!(read(&map), "##./##.");
    assert_eq!(read(&map.replace("orthogonal", "isometric")), ".../#..");
}

#[test]
fn a_tile_covers_what_its_collision_shapes_cover() {
    let size = "tilewidth='30' tileheight='20'>";
    let trunk = "<objectgroup><object y='10' width='10' height='10'/><object x='25' y='5'><point/></object></objectgroup>";
    for (flips, expected) in [
        (0, ".../#.."),
        (ACROSS, ".../..#"),
        (DOWN, "#../..."),
        (ACROSS | DOWN, "..#/..."),
    ] {
        let object = format!(
            "<objectgroup name='a'><object gid='{}' y='20'/></objectgroup>",
            2 | flips
        );
        for layer in [object, at_bottom_left(2 | flips)] {
            let map = with_tile(size, trunk, &layer);
            assert_eq!(
                [closed(&map, "a"), closed(&map, "collision")],
                [expected; 2],
                "{map}"
            );
        }
    }
    let placed = |tileset, attributes| {
        let object = format!("<objectgroup><object gid='2' {attributes}/></objectgroup>");
        closed(&with_tile(tileset, trunk, &object), "wall")
    };
    assert_eq!(placed(size, "y='20' width='60' height='40'"), "##./##.");
    assert_eq!(placed(size, "x='20' rotation='90'"), "..#/...");
    let fitted = "tilewidth='30' tileheight='20' fillmode='preserve-aspect-fit'>";
    assert_eq!(placed(fitted, "y='20' width='50' height='20'"), ".../.#.");
    // On an isometric grid, this square is a diamond about the middle of the picture's lower half.
    let diamond = "<objectgroup><object x='3' y='3' width='4' height='4'/></objectgroup>";
    let grid = format!("{size}<grid orientation='isometric' width='30' height='10'/>");
    assert_eq!(
        closed(&with_tile(&grid, diamond, &at_bottom_left(2)), "a"),
        ".../.#."
    );
}

#[test]
fn json_says_the_same_of_sizes_shapes_and_offsets() {
    let shapes = json!({"objects": [{"y": 10, "width": 10, "height": 10}]});
    let tiles = json!([{"id": 1, "imagewidth": 20, "imageheight": 20, "objectgroup": shapes}]);
    let layers = json!([
        {"type": "tilelayer", "data": [1, 1, 1, 1, 1, 1]},
        {"type": "tilelayer", "name": "a", "offsety": -10, "data": [0, 0, 0, 2 | ACROSS, 0, 0]},
    ]);
    let map = tmj(layers, tiles);
    assert_eq!(closed(&map, "a"), ".#./...");
    let moved = map.replace(
        "\"firstgid\"",
        r#""tileoffset": {"x": 10, "y": 0}, "firstgid""#,
    );
    assert_eq!(closed(&moved, "a"), "..#/...");
}

#[test]
fn an_objects_own_class_and_properties_override_its_tiles() {
    let solid = "<properties><property name='solid' type='bool' value='true'/></properties>";
    let objects = format!(
        "<objectgroup><object gid='2' y='10'/><object gid='2' type='door' x='10' y='10'/>
         <object gid='2' x='20' y='10'>{}</object></objectgroup>",
        solid.replace("true", "false")
    );
    let map = with_tile(">", solid, &objects);
    assert_eq!(closed(&map, "wall"), "#.#/...");
    assert_eq!(closed(&map, "door"), ".#./...");
    assert_eq!(closed(&map, "solid"), "##./...");
}

#[test]
fn a_tile_layer_lies_at_its_offset() {
    let map = |group: &str, own: &str| {
        let layer = at_bottom_left(1).replace("<layer", &format!("<layer {own}"));
        tmx(&format!("{FLOOR}<group {group}>{layer}</group>"))
    };
    assert_eq!(closed(&map("", "offsetx='5' offsety='-4'"), "a"), ".../#..");
    assert_eq!(
        closed(&map("offsetx='14'", "offsetx='2' offsety='-5'"), "a"),
        "..#/..."
    );
    assert_eq!(closed(&map("offsetx='-10'", ""), "a"), ".../...");
    let sizeless = map("offsetx='10'", "").replace("tilewidth", "a");
    assert!(closed(&sizeless, "a").starts_with("layer `a` is offset, so the map needs"));
    assert!(closed(&map("offsetx='x'", ""), "a").ends_with("not a finite number"));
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
        "<object template='parts/fence.tx'/><object template='parts/fence.tx' y='10' width='30'>{}</object>",
        solid.replace("true", "false")
    );
    assert_eq!(outcome(by("fence"), "", &fences), "##./###");
    assert_eq!(outcome(by("solid"), "", &fences), "##./...");

    let rocks = "<tileset firstgid='50' source='rocks.tsx'/>";
    let rock = "<object template='parts/rock.tj' x='20' y='20'/>";
    assert_eq!(outcome(TiledReader::new(), rocks, rock), ".../..#");
    assert!(
        outcome(by("floor"), "", rock).ends_with("rock.tj: its tile is in no tileset of the map")
    );

    // One that cannot be read matters if it could be a wall.
    let gone = "<object template='gone.tx'/>";
    assert!(outcome(by("floor"), "", gone).contains("gone.tx: "));
    assert!(outcome(TiledReader::new().no_walls(), rocks, gone).contains("gone.tx: "));
    assert_eq!(outcome(TiledReader::new().no_walls(), "", gone), ".../...");

    fs::write(folder.path().join("long.tx"), fence + &" ".repeat(1 << 20)).unwrap();
    let many = "<object template='long.tx'/>".repeat(256);
    assert!(outcome(by("fence"), "", &many).ends_with("over the limit of 256 MiB"));
}
