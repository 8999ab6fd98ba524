//! What Tiled's specification allows, though the editor seldom writes it.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;

use super::{csv_layer, error, packed, read, tmj, tmx};
use crate::names;

#[test]
fn a_property_with_no_value_has_its_types_default() {
    let kinds = ["bool", "class", "float", "int", "list", "object", "string"];
    let xml = kinds
        .map(|it| format!(r#"<property name="{it}" type="{it}"/>"#))
        .concat();
    let xml = format!(
        r#"<tileset firstgid="1"><tile id="0"><properties>{xml}</properties></tile></tileset>"#
    );
    let tiles = json!([{"id": 0, "properties": kinds.map(|it| json!({"name": it, "type": it}))}]);
    let layers = json!([{"type": "tilelayer", "data": [1, 1, 1, 1, 1, 1]}]);
    let expected =
        "bool = false\nclass = {}\nfloat = 0.0\nint = 0\nlist = []\nobject = 0\nstring = ''";
    for map in [
        tmx(&(xml + &csv_layer("a", "1,1,1,1,1,1"))),
        tmj(layers, json!([{"firstgid": 1, "tiles": tiles}])),
    ] {
        let grid = read(map, None).unwrap();
        let data = &grid.data::<toml::Table>().unwrap()[grid.get(0, 0).unwrap().to_id()];
        assert_eq!(*data, expected.parse().unwrap());
    }
}

#[test]
fn a_layer_with_no_data_is_empty() {
    for map in [
        tmx("<layer/>"),
        tmx("<layer><data/></layer>"),
        tmx("<layer><data encoding='base64' compression='zlib'>\n</data></layer>"),
        tmj(json!([{"type": "tilelayer"}]), json!([])),
        tmj(json!([{"type": "tilelayer", "data": []}]), json!([])),
    ] {
        assert_eq!(names(&read(map, None).unwrap()), "-,-,- / -,-,-");
    }
}

#[test]
fn an_oblique_map_is_a_square_grid() {
    let map = tmx(&csv_layer("a", "1,2,3,4,5,6"));
    let oblique = map.replace("orthogonal\"", "oblique\" skewx=\"8\"");
    assert_eq!(read(oblique, None).unwrap(), read(map, None).unwrap());
}

#[test]
fn every_gzip_member_and_zstd_frame_is_read() {
    let skippable = [0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7];
    for (compression, between) in [("gzip", &[][..]), ("zstd", &[]), ("zstd", &skippable)] {
        let map = |parts: &[&[u32]]| {
            let parts = parts
                .iter()
                .map(|it| STANDARD.decode(packed(it, compression)).unwrap());
            let data = STANDARD.encode(parts.collect::<Vec<_>>().join(between));
            tmj(
                json!([{"type": "tilelayer", "compression": compression, "data": data}]),
                json!([]),
            )
        };
        let grid = read(map(&[&[1, 2], &[], &[3, 4, 5, 6]]), None).unwrap();
        assert_eq!(names(&grid), "1,2,3 / 4,5,6");
        assert!(error(map(&[&[1; 6], &[7]])).ends_with("but the data has more"));
    }
}

#[test]
fn what_is_ignored_takes_no_memory() {
    let zeros = format!("[{}0]", "0,".repeat(100_000));
    let objects = format!("[{}{{}}]", r#"{"x":1,"y":2},"#.repeat(20_000));
    let tiles = json!([{"id": 0, "type": "a", "unknown": "?", "animation": "?"}]);
    let layers = json!([
        {"type": "tilelayer", "data": [1, 1, 1, 1, 1, 1], "properties": "?"},
        {"type": "objectgroup", "objects": "?"},
    ]);
    let map = tmj(
        layers,
        json!([{"firstgid": 1, "tiles": tiles, "wangsets": "?"}]),
    );
    for filling in [zeros, objects] {
        let map = map.replace("\"?\"", &filling);
        let heap = allocation_counter::measure(|| {
            assert_eq!(names(&read(&map, None).unwrap()), "a,a,a / a,a,a");
        });
        // The text itself is read into a buffer that doubles.
        assert!(heap.bytes_max < 3 * map.len() as u64, "{heap:?}");
    }
}
