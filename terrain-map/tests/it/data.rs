use serde::Deserialize;
use terrain_map::Grid;

use crate::{entry, legend};

fn with_data(data: &str) -> Grid {
    let toml = entry("plain", 1, ".") + &entry("wood", 2, "f") + "[terrain.data]\n" + data;
    Grid::read(".f".as_bytes(), Some(&legend(&toml))).unwrap()
}

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(default)]
struct Cover {
    defence: u8,
    speed: f64,
    yields: Vec<Yield>,
    note: Option<String>,
}

#[derive(Debug, Deserialize, PartialEq)]
enum Yield {
    Game,
    Timber { logs: u32 },
}

#[test]
fn data_is_read_into_the_users_type_and_is_empty_where_absent() {
    let grid = with_data(
        "defence = 30\nspeed = 2\nyields = ['Game', { Timber.logs = 3 }]\nnote = '''a\n\"b\"'''",
    );
    let lava = grid.terrains().get("lava", 9, '!').to_id();
    let cover = grid.data::<Cover>().unwrap();
    let [plain, wood] = [0, 1].map(|x| grid.get(x, 0).unwrap().to_id());
    let expected = Cover {
        defence: 30,
        speed: 2.0,
        yields: vec![Yield::Game, Yield::Timber { logs: 3 }],
        note: Some("a\n\"b\"".to_owned()),
    };
    assert_eq!(cover[wood], expected);
    assert_eq!([&cover[plain], &cover[lava]], [&Cover::default(); 2]);
}

#[test]
fn data_that_does_not_fit_names_the_terrain_and_the_key() {
    let error = with_data("speed = 1\ndefence = 300")
        .data::<Cover>()
        .unwrap_err();
    let expected =
        "the data of terrain `wood`: `defence`: invalid value: integer `300`, expected u8";
    assert_eq!((error.terrain().get(), &*error.to_string()), (2, expected));
}
