//! Walls lie where Tiled draws them: large tiles, collision shapes and offsets.

use serde_json::json;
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

/// An oblique map of 3 x 3 tiles of 10 pixels, whose tile 2 is blocked.
fn oblique(
    [skew_x, skew_y]: [i32; 2],
    [width, height]: [i32; 2],
    [x, y]: [i32; 2],
    layer: &str,
) -> String {
    let floor = csv_layer("Floor", "1,1,1,1,1,1,1,1,1");
    let map = format!(
        "<map orientation='oblique' skewx='{skew_x}' skewy='{skew_y}' width='3' height='3' tilewidth='10' tileheight='10'>
         <tileset firstgid='2' tilewidth='{width}' tileheight='{height}'><tileoffset x='{x}' y='{y}'/>
         <tile id='0'><properties><property name='blocked' value='true'/></properties></tile></tileset>
         {floor}{layer}</map>"
    );
    plan(&TiledReader::new().read(map.as_bytes(), "").unwrap())
}

#[test]
fn the_art_of_one_skewed_cell_closes_one_position() {
    let middle = csv_layer("a", "0,0,0,0,2,0,0,0,0");
    let object = "<objectgroup><object gid='2' x='10' y='20'/></objectgroup>";
    for skew_x in [-15_i32, -10, -5, 0, 5, 10, 15] {
        for skew_y in [-5_i32, 0, 5] {
            let skew = [skew_x, skew_y];
            let size = skew.map(|it| 10 + it.abs());
            // Tiled stands a picture on its cell's bottom left corner, so this lays it on the cell.
            let onto_cell = [-skew_x.max(0), skew_y.max(0)];
            for (offset, layer) in [
                ([0, 0], &*middle),
                (onto_cell, &middle),
                (onto_cell, object),
            ] {
                let found = oblique(skew, size, offset, layer);
                assert_eq!(found, ".../.#./...", "{skew:?} {offset:?} {layer}");
            }
        }
    }
    // Art that is moved to another cell, or is larger than one, still lies where it is drawn.
    assert_eq!(oblique([-10, 0], [20, 10], [10, 0], object), ".../..#/...");
    assert_eq!(oblique([-2, 0], [22, 10], [0, 0], &middle), ".../.##/...");
}
