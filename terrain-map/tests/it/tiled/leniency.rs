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
fn null_and_an_empty_attribute_are_absent() {
    let object = json!({"name": null, "gid": null, "height": null, "polygon": null});
    let map = json!({"width": 2.0, "height": null, "tilesets": null, "infinite": null, "layers": [
        {"type": "tilelayer", "height": 1, "visible": null, "properties": null, "data": [1.0, 2]},
        {"type": "objectgroup", "height": null, "objects": [object]},
    ]});
    assert_eq!(names(&read(map.to_string(), None).unwrap()), "1,2");

    let blocked = "<properties><property name='blocked' value=''/></properties>";
    let layer = csv_layer("a", "1,1,1,1,1,1").replace("<layer", "<layer height='' offsetx=''");
    let map = tmx(&format!(
        "<tileset firstgid='1'><tile id='0'>{blocked}</tile></tileset>{layer}"
    ));
    assert_eq!(super::walls::plan(&read(map, None).unwrap()), ".../...");
}

#[test]
fn memory_is_linear_in_the_file() {
    let json = |count| {
        let objects = vec![json!({"x": 1, "unknown": [0, 0]}); count];
        let layers = json!([{"type": "tilelayer"}, {"type": "objectgroup", "objects": objects}]);
        tmj(layers, json!([]))
    };
    let xml = |count| {
        let objects = "<object x='1'><unknown/></object>".repeat(count);
        tmx(&format!("<layer/><objectgroup>{objects}</objectgroup>"))
    };
    for map in [json(1000), json(30_000), xml(1000), xml(30_000)] {
        let heap = allocation_counter::measure(|| assert!(read(&map, None).is_ok()));
        assert!(heap.bytes_max < 50 * map.len() as u64, "{heap:?}");
    }
}
