//! What a name closes.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use terrain_map::{Grid, TiledReader};

use super::{csv_layer, read};
use crate::{legend, names};

/// A map of 3 x 2 tiles of 10 pixels.
pub fn tmx(inside: &str) -> String {
    super::tmx(inside).replace("<map ", r#"<map tilewidth="10" tileheight="10" "#)
}

pub fn tmj(layers: Value, tiles: Value) -> String {
    let tilesets = json!([{"firstgid": 1, "tiles": tiles}]);
    super::tmj(layers, tilesets).replacen('{', r#"{"tilewidth": 10, "tileheight": 10, "#, 1)
}

pub const FLOOR: &str = r#"<layer name="Floor"><data encoding="csv">1,1,1,1,1,1</data></layer>"#;

/// `#` for a blocked tile, `.` for an open one and `-` for an empty one, with `/` between rows.
pub fn plan(grid: &Grid) -> String {
    let symbol = |x, y| match grid.get(x, y) {
        Some(it) if grid.is_blocked(it.to_id()) => '#',
        Some(_) => '.',
        None => '-',
    };
    let row = |y| (0..grid.width()).map(|x| symbol(x, y)).collect::<String>();
    (0..grid.height()).map(row).collect::<Vec<_>>().join("/")
}

/// The plan with only this name for the walls, or the error.
pub fn closed(map: &str, name: &str) -> String {
    let reader = TiledReader::new().blocked_by(name).no_walls();
    let grid = reader.read(map.as_bytes(), "");
    grid.map_or_else(|error| error.to_string(), |grid| plan(&grid))
}

/// One map with every kind of wall, as XML and as JSON.
fn town() -> [String; 2] {
    let xml = r#"
      <tileset firstgid="1">
        <tile id="1" type="Rock"><properties><property name="ore" type="int" value="4"/></properties></tile>
        <tile id="2"><objectgroup><object width="4" height="4"/></objectgroup></tile>
        <tile id="3" type="ghost"><objectgroup/></tile>
      </tileset>
      <layer name="Under"><data encoding="csv">2,0,0,0,0,3</data></layer>
      <layer name="Floor"><data encoding="csv">1,1,1,1,0,1</data></layer>
      <group name="Town" class="Built" visible="0">
        <layer name="Gates" visible="0"><data encoding="csv">0,4,0,0,2,0</data></layer>
        <objectgroup name="Fences">
          <properties><property name="height" value="1.5"/></properties>
          <object x="20" y="0" width="10" height="10"/>
        </objectgroup>
      </group>
      <objectgroup name="Things">
        <object name="Crate" type="Loot" visible="0" x="0" y="10" width="10" height="10">
          <properties>
            <property name="heavy" type="bool" value="true"/>
            <property name="lit" type="bool" value="false"/>
            <property name="made_of" value="Oak"/>
          </properties>
        </object>
        <object gid="2147483650" x="10" y="10"/>
      </objectgroup>"#;
    let layers = json!([
        {"type": "tilelayer", "name": "Under", "data": [2, 0, 0, 0, 0, 3]},
        {"type": "tilelayer", "name": "Floor", "data": [1, 1, 1, 1, 0, 1]},
        {"type": "group", "name": "Town", "class": "Built", "visible": false, "layers": [
            {"type": "tilelayer", "name": "Gates", "visible": false, "data": [0, 4, 0, 0, 2, 0]},
            {"type": "objectgroup", "name": "Fences", "properties": {"height": "1.5"},
             "objects": [{"x": 20, "y": 0, "width": 10, "height": 10}]},
        ]},
        {"type": "objectgroup", "name": "Things", "objects": [
            {"name": "Crate", "class": "Loot", "visible": false, "x": 0, "y": 10, "width": 10, "height": 10,
             "properties": [
                {"name": "heavy", "type": "bool", "value": true},
                {"name": "lit", "type": "bool", "value": false},
                {"name": "made_of", "value": "Oak"},
            ]},
            {"gid": 2_147_483_650_u32, "x": 10, "y": 10},
        ]},
    ]);
    let tiles = json!([
        {"id": 1, "type": "Rock", "properties": [{"name": "ore", "type": "int", "value": 4}]},
        {"id": 2, "objectgroup": {"objects": [{"width": 4, "height": 4}]}},
        {"id": 3, "type": "ghost", "objectgroup": {"objects": []}},
    ]);
    [tmx(xml), tmj(layers, tiles)]
}

#[test]
fn everything_that_has_the_name_is_closed() {
    for map in town() {
        for (name, expected) in [
            ("gates", ".#./.#."),
            ("TOWN/gates", ".#./.#."),
            ("fences", "..#/.-."),
            ("height", "..#/.-."),
            ("height=1.50", "..#/.-."),
            ("town", ".##/.#."),
            ("built", ".##/.#."),
            ("crate", ".../#-."),
            ("loot", ".../#-."),
            ("Heavy", ".../#-."),
            ("lit=false", ".../#-."),
            ("made_of=oak", ".../#-."),
            ("things", ".#./#-."),
            // Under the floor and as an object, but not on the hidden layer.
            ("rock", "##./.-."),
            ("ore", "##./.-."),
            ("ore=4", "##./.-."),
            ("collision", ".../.-#"),
            ("ghost", ".../.-."),
        ] {
            assert_eq!(closed(&map, name), expected, "{name} in {map}");
        }
        assert_eq!(plan(&read(&map, None).unwrap()), ".../.-.");
    }
}

#[test]
fn a_name_that_nothing_has_is_an_error_that_lists_what_could_be_meant() {
    for map in town() {
        for name in ["lit", "made_of", "ore=5", "Things/Gates", ""] {
            assert!(closed(&map, name).starts_with("nothing on the map has the name"));
        }
        let expected = "nothing on the map has the name `gate`; \
            its layers are `Gates`, `Built`, `Fences`, `Floor`, `Things`, `Town`, `Under`; \
            its objects are `Crate`, `Loot`; its classes of tiles are `ghost`, `Rock`; \
            its properties are `collision`, `heavy`, `height`, `lit=false`, `made_of=Oak`, `ore`";
        assert_eq!(closed(&map, "gate"), expected);
    }
    let many: String = (0..500).map(|n| csv_layer(&format!("a{n}"), "")).collect();
    let message = closed(&tmx(&(many + &csv_layer("Zones", ""))), "zone");
    assert!(message.contains("are `Zones`, `a0`") && message.ends_with("and more"));
    assert!(message.len() < 300, "{message}");
}

#[test]
fn a_matching_tile_keeps_its_name_and_data_and_other_walls_take_the_first_name() {
    for map in town() {
        let reader = TiledReader::new().blocked_by("gates").blocked_by("Under");
        let reader = reader.blocked_by("town").blocked_by("ore");
        let grid = reader.read(map.as_bytes(), "").unwrap();
        assert_eq!(names(&grid), "Rock,gates,town / 1,gates,Under");
        assert_eq!(plan(&grid), "###/.##");
        assert_eq!(grid.to_rows().unwrap(), "r#t\nT#u\n");
        let rock = grid.get(0, 0).unwrap().to_id();
        assert_eq!(grid.data::<toml::Table>().unwrap()[rock]["ore"], 4.into());
    }
}

#[test]
fn a_picked_layer_gives_the_terrains_and_the_visible_ones_still_give_walls() {
    for map in town() {
        let picked = |layer| {
            let reader = TiledReader::new()
                .layer(layer)
                .blocked_by("rock")
                .no_walls();
            names(&reader.read(map.as_bytes(), "").unwrap())
        };
        assert_eq!(picked("Floor"), "Rock,rock,1 / 1,-,1");
        assert_eq!(picked("Gates"), "Rock,rock,- / -,Rock,-");
    }
}

#[test]
fn with_a_legend_every_wall_is_called_by_the_name_and_needs_no_number() {
    let legend = legend(
        "terrain = [{ name = 'floor', cost = 2, tiles = [1], symbol = '#' },
                    { name = 'gates', blocked = true, symbol = 'X', color = 'red' }]",
    );
    for map in town() {
        let reader = TiledReader::new()
            .legend(&legend)
            .blocked_by("ore")
            .no_walls();
        let grid = reader.blocked_by("gates").read(map.as_bytes(), "").unwrap();
        assert_eq!(names(&grid), "ore,ore,floor / floor,gates,floor");
        assert_eq!(
            (&*plan(&grid), &*grid.to_rows().unwrap()),
            ("##./.#.", "oo#\n#X#\n")
        );
    }
}

#[test]
fn a_map_of_nothing_but_objects_gets_its_ground_from_the_legend() {
    let legend = legend("terrain = [{ name = 'floor', cost = 1, tiles = 'empty' }]");
    let map = tmx(r#"<objectgroup name="a"><object width="10" height="20"/></objectgroup>"#);
    assert!(closed(&map, "a").starts_with("no tile layer is visible"));
    let reader = TiledReader::new().legend(&legend).blocked_by("a");
    assert_eq!(plan(&reader.read(map.as_bytes(), "").unwrap()), "#../#..");
}

#[test]
fn with_a_legend_a_missing_tileset_matters_only_if_walls_are_named() {
    let legend = legend("terrain = [{ name = 'floor', cost = 1, tiles = 'rest' }]");
    let tilesets =
        r#"<tileset firstgid="1" source="a.tsx"/><tileset firstgid="9" source="unused"/>"#;
    let map = tmx(&format!(
        "{tilesets}{FLOOR}{}",
        csv_layer("Walls", "2,0,0,0,0,0")
    ));
    let folder = TempDir::new().unwrap();
    let outcome = |reader: TiledReader| match reader.read(map.as_bytes(), &folder) {
        Ok(grid) => plan(&grid),
        Err(error) => error.to_string(),
    };
    let with_legend = |name| outcome(TiledReader::new().legend(&legend).blocked_by(name));
    assert_eq!(outcome(TiledReader::new().legend(&legend)), ".../...");
    assert!(with_legend("walls").contains("a.tsx: "));
    assert!(with_legend("rock").contains("a.tsx: "));
    assert!(outcome(TiledReader::new().blocked_by("walls")).contains("a.tsx: "));

    let tileset = folder.path().join("a.tsx");
    fs::write(&tileset, r#"<tileset><tile id="1" type="rock"/></tileset>"#).unwrap();
    assert_eq!(with_legend("rock"), "#../...");
    assert!(with_legend("tree").contains("unused: "));
    fs::write(&tileset, "<tileset>").unwrap();
    assert!(with_legend("walls").contains("a.tsx: line 1: the file ends"));
}

fn with_properties(properties: Value) -> String {
    let layers = json!([{"type": "tilelayer", "data": [1, 2, 2, 2, 2, 2]}]);
    tmj(layers, json!([{"id": 0, "properties": properties}]))
}

/// The first tile's cost, whether it is blocked, and the keys of its data.
fn facts(reader: &TiledReader, properties: Value) -> Result<(u32, bool, String), String> {
    let grid = reader.read(with_properties(properties).as_bytes(), "");
    let grid = grid.map_err(|error| error.to_string())?;
    let id = grid.get(0, 0).unwrap().to_id();
    let data = grid.data::<toml::Table>().unwrap();
    let keys: Vec<_> = data[id].keys().cloned().collect();
    Ok((
        grid.terrains()[id].cost(),
        grid.is_blocked(id),
        keys.join(" "),
    ))
}

#[test]
fn cost_and_blocked_count_in_any_letter_case() {
    let facts = |properties| facts(&TiledReader::new().no_walls(), properties);
    assert_eq!(
        facts(json!({"Cost": 3, "BLOCKED": "true"})),
        Ok((3, true, "".into()))
    );
    let dear = facts(json!({"Cost": "dear"})).unwrap_err();
    assert!(dear.ends_with("`Cost` must be a whole number from 0 to 4294967295, not `dear`"));
    let seven = facts(json!({"Blocked": 7})).unwrap_err();
    assert!(seven.ends_with("`Blocked` must be true or false, not `7`"));
    let empty = facts(json!({"cost": null, "blocked": ""}));
    assert_eq!(empty, Ok((1, false, "".into())));
    assert_eq!(
        facts(json!({"Cost": 3, "cost": 5})),
        Ok((5, false, "Cost".into()))
    );
}

#[test]
fn another_property_may_give_the_cost() {
    let reader = TiledReader::new().no_walls().cost_property("move_cost");
    let found = facts(&reader, json!({"Move_Cost": 4, "cost": "12 gold"}));
    assert_eq!(found, Ok((4, false, "cost".into())));
    let useless = facts(&reader, json!({"Move_Cost": 1.5})).unwrap_err();
    assert!(
        useless.contains("`Move_Cost` must be a whole number"),
        "{useless}"
    );
    let absent = "no tile has the cost property `move_cost`; the tiles have `moves`";
    assert_eq!(facts(&reader, json!({"moves": 2})), Err(absent.into()));
}

#[test]
fn the_properties_of_a_tiles_group_of_shapes_are_the_tiles() {
    let xml = tmx(&format!(
        "<tileset firstgid='1'><tile id='0'>
           <properties><property name='cost' value='2'/></properties>
           <objectgroup><properties><property name='blocked' value='true'/><property name='cost' value='9'/>
             <property name='height' type='int' value='3'/></properties></objectgroup>
         </tile></tileset>{FLOOR}"
    ));
    let group = json!({
        "properties": {"blocked": "true", "cost": "9", "height": "3"}, "propertytypes": {"height": "int"},
    });
    let layers = json!([{"type": "tilelayer", "data": [1, 1, 1, 1, 1, 1]}]);
    let listed = tmj(
        layers.clone(),
        json!([{"id": 0, "properties": {"cost": 2}, "objectgroup": group}]),
    );
    let apart = json!([{"firstgid": 1, "tiles": {"0": {"objectgroup": group}}, "tileproperties": {"0": {"cost": 2}}}]);
    for map in [xml, listed, super::tmj(layers, apart)] {
        let grid = TiledReader::new().read(map.as_bytes(), "").unwrap();
        let tile = grid.get(0, 0).unwrap();
        assert_eq!((&*plan(&grid), tile.cost()), ("###/###", 2));
        assert_eq!(
            grid.data::<toml::Table>().unwrap()[tile.to_id()]["height"],
            3.into()
        );
    }
}
