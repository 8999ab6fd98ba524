use std::fs;

use serde_json::json;
use tempfile::TempDir;
use terrain_map::{Grid, Legend, ReadError, TiledReader};

use super::{csv_layer, error, read, tmj, tmx};
use crate::{legend, names};

pub const TILES: &str = r#"
 <tile id="0" type="wood">
  <properties>
   <property name="cost" type="int" value="3"/>
   <property name="shade" type="float" value="2"/>
   <property name="note">a &lt;
b</property>
  </properties>
  <objectgroup><object><properties><property name="cost" value="9"/></properties></object></objectgroup>
 </tile>
 <tile id="1" type="wall">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="2" type="wall">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="3" type="wall"/>"#;

pub fn json_tiles() -> serde_json::Value {
    let blocked = json!([{"name": "blocked", "type": "bool", "value": true}]);
    json!([
        {"id": 0, "type": "wood", "properties": [
            {"name": "cost", "type": "int", "value": 3},
            {"name": "note", "type": "string", "value": "a <\nb"},
            {"name": "shade", "type": "float", "value": 2},
        ]},
        {"id": 1, "type": "wall", "properties": blocked},
        {"id": 2, "class": "wall", "properties": blocked},
        {"id": 3, "type": "wall"},
    ])
}

const NUMBERS: &str = "11,12,13,14,15,1";

fn with_tiles(tiles: &str) -> String {
    let tilesets = format!(r#"<tileset firstgid="11">{tiles}</tileset><tileset firstgid="1"/>"#);
    tmx(&(tilesets + &csv_layer("Ground", NUMBERS)))
}

/// Opens a map whose tileset is in another folder, if it is anywhere.
fn with_outside(tileset: Option<&str>, legend: Option<&Legend>) -> Result<Grid, ReadError> {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    if let Some(text) = tileset {
        fs::write(folder.path().join("land.tsx"), text).unwrap();
    }
    let map = r#"<tileset firstgid="11" source="../land.tsx"/>"#.to_owned();
    let path = folder.path().join("maps/a.tmx");
    fs::write(&path, tmx(&(map + &csv_layer("Ground", NUMBERS)))).unwrap();
    let reader = legend
        .into_iter()
        .fold(TiledReader::new(), TiledReader::legend);
    reader.no_walls().open(path)
}

#[test]
fn a_class_names_the_terrain_and_properties_describe_it() {
    let grid = read(with_tiles(TILES), None).unwrap();
    assert_eq!(names(&grid), "wood,wall,wall / wall,15,1");
    let tiles = grid.iter().map(|(.., it)| it.unwrap());
    let facts = tiles.map(|it| (it.to_id().get(), it.cost(), grid.is_blocked(it.to_id())));
    let wood = (1, 3, false);
    let wall = (2, 1, true);
    let open_wall = (3, 1, false);
    assert!(facts.eq([wood, wall, wall, open_wall, (4, 1, false), (5, 1, false)]));
    assert_eq!(grid.to_rows().unwrap(), "wWW\natT\n");
    let data = &grid.data::<toml::Table>().unwrap()[grid.get(0, 0).unwrap().to_id()];
    assert_eq!(*data, "shade = 2.0\nnote = \"a <\\nb\"".parse().unwrap());
}

#[test]
fn tilesets_old_and_new_say_the_same() {
    let expected = read(with_tiles(TILES), None).unwrap();
    let with_class = TILES.replace("\" type=\"w", "\" class=\"w");
    let untyped = TILES
        .replace(r#" type="int""#, "")
        .replace(r#" type="bool""#, "");
    let old_json = json!({
        "tiles": {"0": {"type": "wood"}, "1": {"type": "wall"}, "2": {"type": "wall"}, "3": {"type": "wall"}},
        "tileproperties": {
            "0": {"cost": "3", "shade": 2, "note": "a <\nb"},
            "1": {"blocked": "true"},
            "2": {"blocked": true},
        },
        "tilepropertytypes": {"0": {"shade": "float"}},
    });
    let new_json = json!({"type": "tileset", "tiles": json_tiles()});
    let xml = [TILES, &with_class, &untyped, &TILES.replace('\n', "\r\n")];
    let xml = xml.map(|tiles| format!("<!DOCTYPE tileset>\n<tileset>{tiles}</tileset>"));
    for tileset in xml
        .into_iter()
        .chain([old_json.to_string(), new_json.to_string()])
    {
        assert_eq!(
            with_outside(Some(&tileset), None).unwrap(),
            expected,
            "{tileset}"
        );
    }
    let layers = json!([{"type": "tilelayer", "data": [11, 12, 13, 14, 15, 1]}]);
    let inside = tmj(layers, json!([{"firstgid": 11, "tiles": json_tiles()}]));
    assert_eq!(read(inside, None).unwrap(), expected);
}

#[test]
fn classes_and_lists_become_tables_and_arrays() {
    let xml = r#"<tileset><tile id="0"><properties>
        <property name="loot" type="class" propertytype="Loot">
         <properties><property name="gold" type="int" value="5"/></properties>
        </property>
        <property name="tags" type="list"><item value="a"/><item type="int" value="1"/></property>
       </properties></tile></tileset>"#;
    let json = json!({"tiles": [{"id": 0, "properties": [
        {"name": "loot", "type": "class", "value": {"gold": 5}},
        {"name": "tags", "type": "list", "value": [{"value": "a"}, {"type": "int", "value": 1}]},
    ]}]});
    for tileset in [xml, &json.to_string()] {
        let grid = with_outside(Some(tileset), None).unwrap();
        let terrain = grid.terrain_named("tile 11").unwrap().to_id();
        let expected = "loot.gold = 5\ntags = ['a', 1]".parse().unwrap();
        assert_eq!(grid.data::<toml::Table>().unwrap()[terrain], expected);
    }
}

#[test]
fn a_missing_or_broken_tileset_is_named() {
    let message = |tileset| with_outside(tileset, None).unwrap_err().to_string();
    assert!(message(None).contains("land.tsx: "), "{}", message(None));
    assert!(
        message(Some("\n<tileset><tile/></tileset>"))
            .ends_with("land.tsx: line 2: <tile> has no `id`")
    );
    let bad_cost = error(with_tiles(&TILES.replace(r#"value="3""#, r#"value="-3""#)));
    let expected = "tile 11, of id 0 in its tileset: `cost` must be a whole number from 0 to";
    assert!(bad_cost.starts_with(expected), "{bad_cost}");
    let folder = r#"<tileset firstgid="1" source="."/>"#.to_owned() + &csv_layer("a", NUMBERS);
    assert_eq!(
        error(tmx(&folder)),
        "the tileset .: this is not a regular file"
    );
}

#[test]
fn with_a_legend_its_numbers_apply_and_no_tileset_is_needed() {
    let toml = "terrain = [{ name = 'a', cost = 1, tiles = [11, 12, 13, 14] },
                           { name = 'b', cost = 1, tiles = [15, 1] }]";
    let grid = with_outside(None, Some(&legend(toml))).unwrap();
    assert_eq!(names(&grid), "a,a,a / a,b,b");
    let error = with_outside(None, Some(&legend(&toml.replace("15", "16")))).unwrap_err();
    let expected = "a.tmx: tile 15 at 1,1 is in no terrain's `tiles` in the legend";
    assert!(error.to_string().ends_with(expected), "{error}");
}

#[test]
fn one_tileset_named_many_times_cannot_multiply_its_text_without_limit() {
    let folder = TempDir::new().unwrap();
    let tileset = json!({"tiles": [{"id": 0, "type": "a".repeat(1 << 20)}]});
    fs::write(folder.path().join("t"), tileset.to_string()).unwrap();
    let read = |count: u32| {
        let numbers: Vec<_> = (1..=count).collect();
        let tilesets: Vec<_> = numbers
            .iter()
            .map(|it| json!({"firstgid": it, "source": "t"}))
            .collect();
        let layers = json!([{"type": "tilelayer", "data": numbers}]);
        let map = json!({"width": count, "height": 1, "layers": layers, "tilesets": tilesets});
        TiledReader::new()
            .no_walls()
            .read(map.to_string().as_bytes(), &folder)
    };
    assert_eq!(read(64).unwrap().terrains().count(), 1);
    assert!(
        read(65)
            .unwrap_err()
            .to_string()
            .ends_with("over the limit of 64 MiB")
    );
}
