use serde_json::json;
use terrain_map::Grid;

use super::{csv_layer, error, in_every_encoding, packed, read, tmj, tmx};
use crate::{as_saved, legend, names};

#[test]
fn every_encoding_gives_the_same_grid_without_flip_bits() {
    let numbers = [
        1 << 31 | 3,
        1 << 30 | 3,
        0,
        1 << 29 | 255,
        1 << 28 | 70_000,
        15 << 28,
    ];
    let maps = in_every_encoding(&numbers);
    assert!(maps.iter().any(|it| it.contains("\\/")));
    for saved in maps.iter().flat_map(|map| as_saved(map)) {
        let grid = read(&saved, None).unwrap();
        assert_eq!(
            (&*names(&grid), grid.origin()),
            ("3,3,- / 255,70000,-", (0, 0))
        );
    }
}

/// The same layers as XML and as JSON.
fn stacked() -> [String; 2] {
    let xml = [
        csv_layer("Ground", "1,1,1,1,1,0"),
        r#"<objectgroup name="Units"><object gid="9"/></objectgroup><group name="Town">"#.into(),
        csv_layer("Walls &amp; gates", "0,2,2,0,0,0"),
        csv_layer("Notes", "8,8,8,8,8,8").replace("<layer", r#"<layer visible="0""#),
        csv_layer("Roofs", "0,0,3,0,0,0"),
        r#"</group><group name="Ruins" visible="0">"#.into(),
        csv_layer("Roofs", "0,0,0,4,0,0"),
        "</group>".into(),
    ];
    let layer = |name, data: [u8; 6]| json!({"type": "tilelayer", "name": name, "data": data});
    let layers = json!([
        layer("Ground", [1, 1, 1, 1, 1, 0]),
        {"type": "objectgroup", "name": "Units", "objects": [{"gid": 9}]},
        {"type": "group", "name": "Town", "layers": [
            layer("Walls & gates", [0, 2, 2, 0, 0, 0]),
            {"type": "tilelayer", "name": "Notes", "visible": false, "data": [8, 8, 8, 8, 8, 8]},
            layer("Roofs", [0, 0, 3, 0, 0, 0]),
        ]},
        {"type": "group", "name": "Ruins", "visible": false, "layers": [
            layer("Roofs", [0, 0, 0, 4, 0, 0]),
        ]},
    ]);
    [tmx(&xml.concat()), tmj(layers, json!([]))]
}

#[test]
fn the_topmost_visible_tile_wins_unless_a_layer_is_picked() {
    for map in stacked() {
        let picked = |layer| read(&map, layer).map_or_else(|it| it.to_string(), |it| names(&it));
        assert_eq!(picked(None), "1,2,3 / 1,1,-");
        assert_eq!(picked(Some("Walls & gates")), "-,2,2 / -,-,-");
        assert_eq!(picked(Some("Notes")), "8,8,8 / 8,8,8");
        assert_eq!(picked(Some("Town")), "-,2,3 / -,-,-");
        assert_eq!(picked(Some("Ruins/Roofs")), "-,-,- / 4,-,-");
        assert!(picked(Some("Roofs")).starts_with("2 layers are named `Roofs`; give a path"));
        let absent = "no tile layer is named `Units`; the map has `Ground`, `Walls & gates`,";
        assert!(picked(Some("Units")).starts_with(absent));
    }
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles() {
    let chunks = [
        (-4, -2, [0, 0, 0, 5]),
        (-2, 0, [6, 0, 0, 0]),
        (900_000, 0, [0; 4]),
    ];
    let chunks = chunks.map(|(x, y, numbers)| (x, y, packed(&numbers, "zlib")));
    let xml = chunks.each_ref().map(|(x, y, data)| {
        format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">{data}</chunk>"#)
    });
    let xml = format!(
        r#"<map orientation="isometric" infinite="1" width="30" height="20">
        <layer width="30" height="20"><data encoding="base64" compression="zlib">{}</data></layer>
        <layer name="Empty" width="30" height="20"><data encoding="csv"/></layer></map>"#,
        xml.concat()
    );
    let chunks =
        chunks.map(|(x, y, data)| json!({"x": x, "y": y, "width": 2, "height": 2, "data": data}));
    let layers = json!([
        {"type": "tilelayer", "compression": "zlib", "chunks": chunks},
        {"type": "tilelayer", "name": "Empty", "chunks": []},
    ]);
    for map in [xml, json!({"infinite": true, "layers": layers}).to_string()] {
        let grid = read(&map, None).unwrap();
        assert_eq!((&*names(&grid), grid.origin()), ("5,- / -,6", (-3, -1)));
        #[cfg(feature = "serde")]
        assert_eq!(
            serde_json::from_value::<Grid>(json!(grid))
                .unwrap()
                .origin(),
            (-3, -1)
        );
        assert!(
            read(&map, Some("Empty"))
                .unwrap_err()
                .to_string()
                .ends_with("has no tiles")
        );

        let legend = legend("terrain = [{ name = 'a', cost = 1, tiles = [5] }]");
        let unlisted = Grid::read_tiled(map.as_bytes(), "", None, Some(&legend)).unwrap_err();
        assert!(
            unlisted
                .to_string()
                .starts_with("tile 6 at 1,1 (-2,0 in Tiled) is in no")
        );
        assert_eq!(
            read(map.replace("-4", "-16386"), None).unwrap().width(),
            16_384
        );
        assert!(error(map.replace("-4", "-16387")).starts_with("the map is 16385 x 2: the limit"));
    }
}
