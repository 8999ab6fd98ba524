//! Tiled's maps, which these helpers write as the editor does.

mod covering;
mod doubts;
mod drawing;
mod faults;
pub mod games;
mod layers;
mod leniency;
mod malformed;
mod other_walls;
mod real_maps;
mod sharing;
mod templates;
mod tilesets;
mod walls;
mod warnings;

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};
use terrain_map::{Grid, ReadError, TiledReader};

const COMPRESSIONS: [&str; 4] = ["", "gzip", "zlib", "zstd"];

fn read(text: impl AsRef<[u8]>, layer: Option<&str>) -> Result<Grid, ReadError> {
    let reader = layer
        .into_iter()
        .fold(TiledReader::new(), TiledReader::layer);
    reader.no_walls().read(text.as_ref(), "")
}

fn error(text: impl AsRef<[u8]>) -> String {
    read(text, None).unwrap_err().to_string()
}

fn packed(numbers: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
    let mut out = Vec::new();
    let level = Compression::fast();
    match compression {
        "gzip" => write::GzEncoder::new(&mut out, level)
            .write_all(&bytes)
            .unwrap(),
        "zlib" => write::ZlibEncoder::new(&mut out, level)
            .write_all(&bytes)
            .unwrap(),
        "zstd" => out = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => out = bytes,
    }
    STANDARD.encode(out)
}

/// A map of 3 x 2 tiles.
fn tmx(inside: &str) -> String {
    let tag = r#"<map orientation="orthogonal" width="3" height="2" infinite="0">"#;
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{tag}\n{inside}\n</map>\n")
}

fn csv_layer(name: &str, numbers: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{numbers}</data></layer>"#)
}

/// A map of 3 x 2 tiles.
fn tmj(layers: Value, tilesets: Value) -> String {
    let map =
        json!({"type": "map", "width": 3, "height": 2, "layers": layers, "tilesets": tilesets});
    map.to_string().replace('/', "\\/")
}

/// A map of one layer, in every encoding and compression of both syntaxes.
fn in_every_encoding(numbers: &[u32]) -> Vec<String> {
    let list: Vec<_> = numbers.iter().map(u32::to_string).collect();
    let elements: String = list
        .iter()
        .map(|it| format!(r#"<tile gid="{it}"/>"#))
        .collect();
    let elements = elements.replace(r#" gid="0""#, "");
    let mut maps = vec![
        tmx(&csv_layer("Ground", &list.join(",\n"))),
        tmx(&format!(
            r#"<layer name="Ground"><data>{elements}</data></layer>"#
        )),
        tmj(
            json!([{"type": "tilelayer", "name": "Ground", "data": numbers}]),
            json!([]),
        ),
    ];
    maps.extend(COMPRESSIONS.iter().flat_map(|it| in_base64(numbers, it)));
    maps
}

fn in_base64(numbers: &[u32], compression: &str) -> [String; 2] {
    let data = packed(numbers, compression);
    let (start, end) = data.split_at(data.len() / 2);
    let tag = format!(r#"<data encoding="base64" compression="{compression}">"#);
    let layer = json!({
        "type": "tilelayer", "name": "Ground",
        "encoding": "base64", "compression": compression, "data": data,
    });
    [
        tmx(&format!(
            "<layer name=\"Ground\">{tag}\n {start}\n {end}\n</data></layer>"
        )),
        tmj(json!([layer]), json!([])),
    ]
}
