//! Giving a terrain its medium, colour and data in play.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use terrain_map::{Grid, GridError, Moves, RouteError, TerrainId};

use crate::{entry, grid, legend};

#[derive(Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
struct Hazard {
    damage: u32,
    cure: Option<String>,
    odds: Vec<Option<f64>>,
}

fn first(grid: &Grid) -> TerrainId {
    grid.get(0, 0).unwrap().to_id()
}

#[test]
fn a_medium_and_a_color_are_set_and_taken_away() {
    let mut grid = grid("~.");
    let water = first(&grid);
    grid.set_medium(water, Some("water")).unwrap();
    grid.set_color(water, Some([1, 2, 3])).unwrap();
    assert_eq!(
        (grid.medium(water), grid.color(water)),
        (Some("water"), Some([1, 2, 3]))
    );
    assert_eq!(
        grid.route((0, 0), (1, 0), Moves::Four),
        Err(RouteError::GoalClosed)
    );
    grid.set_medium(water, None).unwrap();
    grid.set_color(water, None).unwrap();
    assert_eq!((grid.medium(water), grid.color(water)), (None, None));

    let unknown = TerrainId::new(99).unwrap();
    let refusal = Err(GridError::UnknownTerrain(unknown));
    assert_eq!(grid.set_medium(unknown, None), refusal);
    assert_eq!(grid.set_color(unknown, None), refusal);
    assert_eq!(grid.set_data(unknown, &Hazard::default()), refusal);
}

#[test]
fn data_comes_back_as_it_was_set_or_is_refused_whole() {
    let mut grid = grid("~");
    let water = first(&grid);
    let mut hazard = Hazard {
        damage: 5,
        cure: None,
        odds: vec![Some(0.5)],
    };
    grid.set_data(water, &hazard).unwrap();
    assert_eq!(grid.data::<Hazard>().unwrap()[water], hazard);

    let before = grid.clone();
    let nested =
        |depth| (0..depth).fold(serde_json::json!(1), |it, _| serde_json::json!({"a": it}));
    hazard.odds.push(None);
    for refused in [
        grid.set_data(water, &hazard),
        grid.set_data(water, &7),
        grid.set_data(water, "text"),
        grid.set_data(water, &BTreeMap::from([("a", u64::MAX)])),
        grid.set_data(water, &nested(33)),
    ] {
        assert!(
            matches!(refused, Err(GridError::InvalidData(_))),
            "{refused:?}"
        );
    }
    assert_eq!(grid, before);
    grid.set_data(water, &nested(32)).unwrap();
}

#[test]
fn the_order_of_keys_does_not_matter_even_if_toml_keeps_it() {
    let text = "b = 1\na = [{ d = 2026-01-01, c = 3 }]";
    let unsorted: toml::Table = text.parse().unwrap();
    assert!(
        unsorted.keys().eq(["b", "a"]),
        "the tests turn on preserve_order"
    );
    let with_data = |data: &str| {
        let legend = legend(&format!("{}[terrain.data]\n{data}", entry("a", 1, ".")));
        Grid::read(".".as_bytes(), Some(&legend)).unwrap()
    };
    let sorted = with_data("a = [{ c = 3, d = 2026-01-01 }]\nb = 1");
    assert_eq!(with_data(text), sorted);
    let mut grid = with_data("");
    grid.set_data(first(&grid), &unsorted).unwrap();
    assert_eq!(grid, sorted);

    #[cfg(feature = "serde")]
    {
        let mut saved = serde_json::json!(sorted);
        saved["terrains"][0]["data"] = "{ b = 1, a = [{ d = 2026-01-01, c = 3 }] }".into();
        assert_eq!(serde_json::from_value::<Grid>(saved).unwrap(), sorted);
    }
}
