use serde_json::{Value, json};
use terrain_map::{Grid, Moves, RouteError};

use crate::{damaged, grid, legend};

const JSON: &str = include_str!("../samples/grid.json");
const POSTCARD: &[u8] = include_bytes!("../samples/grid.postcard");

fn sample() -> Grid {
    let legend = legend(
        r#"
        [[terrain]]
        name = "wall"
        symbol = "X"
        blocked = true

        [[terrain]]
        name = "water"
        cost = 3
        symbol = "≈"
        medium = "water"
        color = "navy"
        data = { depth = -inf, odds = nan, since = 1979-05-27, fish = [{ kind = "pike" }] }

        [[terrain]]
        name = "unused"
        cost = 0
        symbol = "u"
        "#,
    );
    Grid::read("≈X≈≈∅\n∅∅∅∅∅".as_bytes(), Some(&legend)).unwrap()
}

fn reloaded(grid: &Grid) -> [Grid; 2] {
    let json = serde_json::to_vec(grid).unwrap();
    let postcard = postcard::to_stdvec(grid).unwrap();
    let from_json = serde_json::from_reader(&json[..]).unwrap();
    [from_json, postcard::from_bytes(&postcard).unwrap()]
}

#[test]
fn the_samples_load_with_all_that_the_legend_said() {
    let from_json: Grid = serde_json::from_str(JSON).unwrap();
    for loaded in [from_json, postcard::from_bytes(POSTCARD).unwrap()] {
        assert_eq!(loaded, sample());
        let water = loaded.get(0, 0).unwrap().to_id();
        assert_eq!(
            (loaded.medium(water), loaded.color(water)),
            (Some("water"), Some([0, 0, 128]))
        );
        assert_eq!(loaded.tile_count(water), 3);
        let data = &loaded.data::<toml::Table>().unwrap()[water];
        assert_eq!(data["depth"].as_float(), Some(f64::NEG_INFINITY));
        assert!(data["odds"].as_float().unwrap().is_nan() && data["since"].is_datetime());
    }
    assert_eq!(serde_json::to_string(&sample()).unwrap(), JSON.trim_end());
    assert_eq!(postcard::to_stdvec(&sample()).unwrap(), POSTCARD);
}

#[test]
fn a_saved_grid_keeps_its_walls_and_its_size() {
    for loaded in reloaded(&grid(".#.")) {
        assert_eq!(
            loaded.route((0, 0), (2, 0), Moves::Eight),
            Err(RouteError::Unreachable)
        );
    }
    let empty = [(0, 0), (0, 5), (3, 2)].map(|(width, height)| Grid::new(width, height).unwrap());
    for saved in empty.into_iter().chain([grid("..∅\n∅∅∅")]) {
        assert_eq!(reloaded(&saved), [saved.clone(), saved]);
    }
}

#[test]
fn the_deepest_data_that_a_legend_allows_is_saved_too() {
    let headers = (1..=13).map(|depth| format!("[[terrain.data{}]]\n", ".a".repeat(depth)));
    let legend = legend(&(crate::entry("a", 1, ".") + &headers.collect::<String>()));
    let saved = Grid::read(".".as_bytes(), Some(&legend)).unwrap();
    assert_eq!(reloaded(&saved), [saved.clone(), saved]);
}

#[test]
fn a_tile_takes_at_most_a_byte_and_a_run_next_to_nothing() {
    let mut rng = fastrand::Rng::with_seed(8);
    let row = |_| {
        (0..100)
            .map(|_| rng.choice(['.', '~', '∅']).unwrap())
            .chain(['\n'])
            .collect::<String>()
    };
    let noisy = grid(&(0..100).map(row).collect::<String>());
    let even = grid(&format!("{}\n", ".".repeat(100)).repeat(100));
    let bytes = |grid| postcard::to_stdvec(grid).unwrap().len();
    assert!(bytes(&even) < 200 && bytes(&noisy) < 10_200);
    assert_eq!(reloaded(&noisy), [noisy.clone(), noisy]);
}

#[test]
fn a_false_save_is_refused_before_memory_is_taken() {
    let largest = |tiles: Value| json!({"width": 16_384, "height": 16_384, "tiles": tiles});
    let wall = json!({"name": "a", "cost": 1, "symbol": "a", "blocked": true});
    let with_data = |data: &str| {
        let mut wall = wall.clone();
        wall["data"] = data.into();
        json!({"terrains": [wall], "width": 0, "tiles": []})
    };
    let all_but_one = 1 - 16_384 * 16_384;
    #[rustfmt::skip]
    let cases = [
        (json!({"version": 2}), "the grid was saved in version 2"),
        (json!({"width": 16_385}), "16385 x 2 is over the limit"),
        (largest(json!([1, -9])), "the grid is 16384 x 16384, but has 10 tiles"),
        (largest(json!([4, all_but_one])), "a tile names unknown terrain 4: the grid has 3"),
        (largest(json!([1, i32::MIN, i32::MIN])), "the tiles are over the limit"),
        (json!({"tiles": [-10]}), "the tiles begin with a repeat"),
        (json!({"tiles": [1_u64 << 32]}), "4294967296 is neither"),
        (json!({"terrains": [wall, wall]}), "terrain 2 is a duplicate of terrain 1"),
        (with_data("[1]"), "the data of terrain 1: invalid type"),
        (with_data(&"[".repeat(33)), "the data of terrain 1: keys and values are nested deeper"),
    ];
    for (changes, expected) in cases {
        let mut saved: Value = serde_json::from_str(JSON).unwrap();
        let fields = saved.as_object_mut().unwrap();
        fields.extend(changes.as_object().unwrap().clone());
        let heap = allocation_counter::measure(|| {
            let message = serde_json::from_value::<Grid>(saved)
                .unwrap_err()
                .to_string();
            assert!(message.starts_with(expected), "{message}");
        });
        assert!(heap.bytes_max < 100_000, "{heap:?}");
    }
}

#[test]
fn a_damaged_save_never_panics() {
    for end in 0..POSTCARD.len() {
        assert!(postcard::from_bytes::<Grid>(&POSTCARD[..end]).is_err());
    }
    let mut rng = fastrand::Rng::with_seed(9);
    let mut accepted = 0;
    for _ in 0..3000 {
        let json = damaged(JSON, &["-", "0", "9", ",", "null"], &mut rng);
        let mut bytes = POSTCARD.to_vec();
        bytes[rng.usize(..POSTCARD.len())] = rng.u8(..);
        let loaded = [
            serde_json::from_slice::<Grid>(&json).ok(),
            postcard::from_bytes(&bytes).ok(),
        ];
        for grid in loaded.into_iter().flatten() {
            assert!(grid.iter().count() == 10 && grid.data::<toml::Table>().is_ok());
            accepted += 1;
        }
    }
    assert!(accepted > 300, "{accepted}");
}
