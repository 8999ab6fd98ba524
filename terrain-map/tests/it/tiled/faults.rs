use std::fs::File;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;
use terrain_map::Grid;

use super::{
    COMPRESSIONS, csv_layer, error, in_base64, in_every_encoding, packed, read,
    tilesets::{TILES, json_tiles},
    tmj, tmx,
};
use crate::{assert_printable, damaged};

#[test]
fn a_layer_of_the_wrong_length_is_refused() {
    for (count, found) in [(5, "5"), (7, "more")] {
        for map in in_every_encoding(&vec![1; count]) {
            let expected = format!("layer `Ground`: 3 x 2 makes 6 tiles, but the data has {found}");
            assert!(error(&map).ends_with(&expected), "{}", error(&map));
        }
    }
}

#[test]
fn a_fault_is_reported_with_its_cause() {
    let map = tmx(&csv_layer("Ground", "1,2,3,4,5,6"));
    #[rustfmt::skip]
    let edits = [
        ("orthogonal", "hexagonal", "hexagonal maps are not supported; export an orthogonal"),
        ("orthogonal", "staggered", "staggered maps are not supported; export an orthogonal"),
        ("map", "tileset", "line 1: this is a Tiled tileset; open the map that uses it"),
        ("map", "template", "line 2: this is a <template>, not a Tiled <map>"),
        ("width=\"3\"", "width=\"16385\"", "the map is 16385 x 2: the limit is 16384 x 16384"),
        ("width=\"3\"", "width=\"0\"", "the map is 0 x 2, which holds no tile"),
        ("width=\"3\"", "width=\"-3\"", "line 2: width `-3` is not a whole number"),
        ("width=\"3\"", "", "line 2: <map> has no `width`"),
        ("<layer", "<layer x=\"1\"", "line 3: layer `Ground`: it reaches outside the map"),
        ("<layer", "<layer visible=\"0\"", "most of the map is on hidden layers"),
        ("3,4", "3,x", "line 3: layer `Ground`: `x` is not a tile number"),
        ("csv", "hex", "line 3: encoding `hex` is not supported"),
        ("csv", "base64", "line 3: layer `Ground`: the data cannot be decoded"),
        ("csv", "base64\" compression=\"lzma", "line 3: compression `lzma` is not supported"),
        ("</layer>", "", "line 4: the XML is broken"),
        ("</map>", "", "line 5: the file ends before its XML does"),
        (&map, "{\"__header__\": {}}", "line 1: LDtk files are not supported"),
        (&map, "{\"type\": \"tileset\"}", "line 1: this is a `tileset`, not a Tiled map"),
        (&map, "{}", "line 1: this is not a Tiled map: it has no `layers`"),
        (&map, "{\n\"width\": []}", "line 2: the JSON is not as Tiled writes it"),
        (&map, "..~", "line 1: this is neither Tiled's XML nor its JSON"),
    ];
    for (old, new, expected) in edits {
        let message = error(map.replace(old, new));
        assert!(message.starts_with(expected), "{message}");
    }
    assert!(error(include_bytes!("../../../docs/map.png")).contains("a PNG picture is not a map"));
}

#[test]
fn a_layer_is_not_inflated_past_its_size_nor_is_a_claim_believed() {
    let many = vec![1; 1 << 20];
    let bombs = ["gzip", "zlib", "zstd"]
        .iter()
        .flat_map(|it| in_base64(&many, it));
    let claims = in_every_encoding(&[1; 6])
        .into_iter()
        .filter(|it| !it.contains("zstd"));
    let claims = claims.map(|map| {
        let map = map.replace(r#"width="3" height="2""#, r#"width="16384" height="16384""#);
        map.replace(":3}", ":16384}").replace(":2,", ":16384,")
    });
    for map in bombs.chain(claims) {
        let heap =
            allocation_counter::measure(|| assert!(error(&map).contains("but the data has")));
        assert!(heap.bytes_max < 1 << 20, "{heap:?}");
    }
}

#[test]
fn the_limits_are_stated() {
    let layer = csv_layer("a", "1,2,3,4,5,6");
    let nested = |depth| tmx(&("<group>".repeat(depth) + &layer + &"</group>".repeat(depth)));
    assert!(read(nested(125), None).is_ok());
    assert!(error(nested(126)).ends_with("nested deeper than the limit of 128"));
    let groups = r#"{"type": "group", "layers": ["#.repeat(10_000);
    assert!(error(format!(r#"{{"layers": [{groups}"#)).ends_with("deeper than the limit of 128"));

    let largest = tmx(&layer.repeat(5))
        .replace("\"3\"", "\"16384\"")
        .replace("\"2\"", "\"16384\"");
    assert!(error(largest).ends_with("the layers are over the limit of 1073741824 tiles"));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.tmx");
    File::create(&path)
        .unwrap()
        .set_len((256 << 20) + 1)
        .unwrap();
    let refusal = Grid::open_tiled(path, None, None).unwrap_err();
    assert!(refusal.to_string().ends_with("over the limit of 256 MiB"));
}

#[test]
fn a_damaged_map_never_panics() {
    #[rustfmt::skip]
    let pieces = [
        "<", ">", "\"", "&", "/", "[", "{", ",", "-", "0", "99999", "4294967295", "<group>", "\u{202e}",
    ];
    let mut maps = in_every_encoding(&[1, 2, 3, 4, 0, 1]);
    let chunk = r#"<chunk x="-16" y="1" width="2" height="1">1,2</chunk>"#;
    let layer = json!({"type": "tilelayer", "data": [1, 2, 3, 4, 0, 1]});
    maps.extend([
        tmx(&format!(
            r#"<tileset firstgid="1">{TILES}</tileset>{}"#,
            csv_layer("a", "1,2,3,4,0,1")
        )),
        tmx(&csv_layer("a", chunk)).replace("infinite=\"0", "infinite=\"1"),
        tmj(
            json!([layer]),
            json!([{"firstgid": 1, "tiles": json_tiles()}]),
        ),
    ]);
    let mut rng = fastrand::Rng::with_seed(10);
    let mut accepted = 0;
    for map in maps.iter().cycle().take(7000) {
        match read(damaged(map, &pieces, &mut rng), None) {
            Ok(grid) => accepted += usize::from(grid.to_rows().is_ok()),
            Err(error) => assert_printable(&error.to_string()),
        }
    }
    assert!((300..5000).contains(&accepted), "{accepted}");
}

#[test]
fn damaged_compressed_data_never_panics() {
    let mut rng = fastrand::Rng::with_seed(11);
    let mut refused = 0;
    let numbers: Vec<_> = (0..600).map(|_| rng.u32(..5)).collect();
    for compression in &COMPRESSIONS[1..] {
        let data = packed(&numbers, compression);
        let [_, map] = in_base64(&numbers, compression);
        let map = map.replace("\\/", "/").replace(":3}", ":300}");
        assert!(read(&map, None).is_ok());
        for _ in 0..500 {
            let mut bytes = STANDARD.decode(&data).unwrap();
            let place = rng.usize(..bytes.len());
            bytes[place] ^= rng.u8(1..);
            refused +=
                usize::from(read(map.replace(&data, &STANDARD.encode(bytes)), None).is_err());
        }
    }
    assert!(refused > 1400, "{refused}");
}

#[test]
fn a_small_zstd_layer_may_have_a_window_of_8_mib() {
    let with_window = |log: u8| {
        // The magic number, no flags, the window, and a last block that repeats 0 for 24 bytes.
        let frame = [
            0x28,
            0xb5,
            0x2f,
            0xfd,
            0,
            (log - 10) << 3,
            24 << 3 | 3,
            0,
            0,
            0,
        ];
        let data = STANDARD.encode(frame);
        tmj(
            json!([{"type": "tilelayer", "compression": "zstd", "data": data}]),
            json!([]),
        )
    };
    assert!(read(with_window(23), None).is_ok());
    assert!(error(with_window(24)).contains("8388608"));
}
