//! Files that parse, but that Tiled would not have written.

use serde_json::{Value, json};

use super::{csv_layer, error, read, tmj, tmx};

fn with_tileset(mut tileset: Value) -> String {
    tileset["firstgid"] = json!(1);
    tmj(
        json!([{"type": "tilelayer", "data": [1, 0, 0, 0, 0, 0]}]),
        json!([tileset]),
    )
}

fn with_tiles(tiles: &str) -> String {
    tmx(&format!(
        "<tileset firstgid='1'>{tiles}</tileset>{}",
        csv_layer("a", "1,0,0,0,0,0")
    ))
}

#[test]
fn malformed_json_is_refused() {
    let with_tile = |tile| with_tileset(json!({"tiles": [tile]}));
    let with_properties = |properties| with_tile(json!({"id": 0, "properties": properties}));
    let with_layer = |layer| tmj(json!([layer]), json!([]));
    #[rustfmt::skip]
    let cases = [
        (with_tileset(json!({"tiles": 7})), "integer `7`, expected a sequence"),
        (with_tileset(json!({"tiles": [7]})), "integer `7`, expected struct Tile"),
        (with_tileset(json!({"tiles": {"a": {}}})), "expected key to be a number"),
        (with_tileset(json!({"tileproperties": {"0": 7}})), "integer `7`, expected a sequence"),
        (with_tileset(json!({"tiles": [{"id": 0}, {"id": 0}]})), "two tiles of a tileset have the id 0"),
        (with_tile(json!({"id": 0, "type": 7})), "integer `7`, expected a string"),
        (with_tile(json!({"id": 0.5})), "id `0.5` is not a whole number"),
        (with_properties(json!("blocked")), "expected a sequence"),
        (with_properties(json!(["blocked"])), "expected struct Property"),
        (with_properties(json!([{"value": true}])), "missing field `name`"),
        (with_properties(json!([{"name": "a"}, {"name": "a"}])), "the property `a` is given twice"),
        (with_layer(json!({"name": "a", "data": [1]})), "layer `a` has no `type`"),
        (with_layer(json!({"type": "tiles", "data": [1]})), "has no `type` that fits"),
        (with_layer(json!({"type": "tilelayer", "chunks": [{}]})), "a chunk has no `data`"),
        (with_tile(json!({"id": 0})).replace("\"id\"", "\"id\":1,\"\\u0069d\""), "duplicate field `id`"),
    ];
    for (map, expected) in cases {
        assert!(error(&map).contains(expected), "{}", error(&map));
    }
}

#[test]
fn malformed_xml_is_refused() {
    let with_properties = |list| {
        with_tiles(&format!(
            "<tile id='0'><properties>{list}</properties></tile>"
        ))
    };
    #[rustfmt::skip]
    let cases = [
        (with_tiles("<tile id='0'/><tile id='0'/>"), "two tiles of a tileset have the id 0"),
        (with_tiles("<tile id='0' id='1'/>"), "is already defined"),
        (with_tiles("<image source='a' source='b'/>"), "is already defined"),
        (with_properties("<property value='1'/>"), "<property> has no `name`"),
        (with_properties("<property name='a'/><property name='a'/>"), "the property `a` is given twice"),
        (with_properties("</properties><properties>"), "<properties> is given twice"),
        (tmx("<layer><data/><data/></layer>"), "<data> is given twice"),
    ];
    for (map, expected) in cases {
        let message = error(&map);
        assert!(
            message.starts_with("line 3: ") && message.contains(expected),
            "{message}"
        );
    }
}

#[test]
fn a_chunks_place_is_a_whole_number_in_range_in_both_syntaxes() {
    for x in ["-3000000000", "0.9"] {
        let xml = format!("<map infinite='1'><layer><data><chunk x='{x}'/></data></layer></map>");
        let chunks = format!(r#"[{{"x": {x}, "width": 1, "height": 1, "data": [1]}}]"#);
        let json = format!(
            r#"{{"infinite": true, "layers": [{{"type": "tilelayer", "chunks": {chunks}}}]}}"#
        );
        for map in [xml, json] {
            assert!(error(map).ends_with(&format!("x `{x}` is not a whole number in range")));
        }
    }
}

#[test]
fn a_long_text_is_refused() {
    let long = "a".repeat(4 << 20);
    let maps = |id: u32, text: &str| {
        let list = format!("<properties><property name='a' value='{text}'/></properties>");
        [
            with_tiles(&format!("<tile id='{id}'>{list}</tile>")),
            with_tileset(json!({"tiles": [{"id": id, "properties": {"a": text}}]})),
        ]
    };
    for map in maps(0, &long) {
        assert!(error(map).ends_with("`properties` is over the limit of 4 MiB"));
    }
    for map in maps(0, &long[100..]) {
        assert!(read(map, None).is_ok());
    }
    let name = long + "a";
    for map in [
        tmx(&csv_layer(&name, "")),
        tmj(json!([{"type": "tilelayer", "name": name}]), json!([])),
    ] {
        assert!(error(map).ends_with("is over the limit of 4 MiB"));
    }
}

#[test]
fn the_limits_on_markup_are_exact() {
    let with = |markup: String| tmx(&format!("<layer/> {markup}"));
    let attributes = |count| {
        with(format!(
            "<a {}/>",
            (0..count).map(|n| format!("a{n}='' ")).collect::<String>()
        ))
    };
    assert!(read(attributes(1024), None).is_ok());
    assert!(error(attributes(1025)).ends_with("limit of 1024 attributes or namespaces"));
    let name = "a".repeat(1025);
    assert!(read(with(format!("<{}/>", &name[1..])), None).is_ok());
    assert!(error(with(format!("<{name}/>"))).ends_with("limit of 1024 bytes"));
    assert!(error(with("<a xmlns:b='c'/>".repeat(1025))).ends_with("or namespaces"));
    assert!(error("<!DOCTYPE map [<!ENTITY a 'b'>]><map/>").contains("declares an entity"));

    let nested = |depth: usize| {
        let arrays = "[".repeat(depth - 1) + r#""\"[""# + &"]".repeat(depth - 1);
        format!(
            r#"{{"width": 1, "height": 1, "layers": [{{"type": "tilelayer"}}], "a": {arrays}}}"#
        )
    };
    assert!(read(nested(128), None).is_ok());
    assert!(error(nested(129)).ends_with("deeper than the limit of 128"));
}

#[test]
fn no_markup_hides_the_depth_from_the_check() {
    let deep = tmx(&("<group>".repeat(20_000) + &"</group>".repeat(20_000)));
    let (_, deep) = deep.split_once("?>").unwrap();
    #[rustfmt::skip]
    let cases = [
        ("<!DOCTYPE map [<!ATTLIST a b CDATA '>]>", "<!-- '>]> -->", "internal subset"),
        ("<!DOCTYPE map SYSTEM '\"' [<!NOTATION a \">]>", "<!-- \">]> -->", "internal subset"),
        ("<!DOCTYPE map[]>", "", "internal subset"),
        ("<!DOCTYPE map SYSTEM '[><!--'>", "<!-- -->", "limit of 128"),
        ("<!--> <![CDATA[ -->", "<!-- ]]> -->", "limit of 128"),
        ("<?a '?>", "<!-- '?> -->", "limit of 128"),
        ("<?xml version='?><!--'?>", "<!-- -->", "the XML is broken"),
    ];
    for (before, after, expected) in cases {
        let message = error(format!("{before}{deep}{after}"));
        assert!(message.contains(expected), "{before}: {message}");
    }
    // Old releases of Tiled could write this.
    let doctype = r#"?><!DOCTYPE map SYSTEM "http://mapeditor.org/dtd/1.0/map.dtd">"#;
    assert!(read(with_tiles("").replace("?>", doctype), None).is_ok());
}
