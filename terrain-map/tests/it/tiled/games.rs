//! Maps of real games, which are kept beside the checkout in `../shared/data/tiled/games`.

use terrain_map::{Moves, TiledReader};

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/tiled/games");

pub struct Game {
    pub file: &'static str,
    pub names: &'static [&'static str],
    pub layer: Option<&'static str>,
    pub closed: usize,
    pub ends: [(u32, u32); 2],
    pub moves: Moves,
    pub cost: &'static str,
}

#[rustfmt::skip]
pub const GAMES: [Game; 7] = [
    Game { file: "level1.tmx", names: &["wall"], layer: None, closed: 190, ends: [(0, 0), (49, 29)], moves: Moves::Eight, cost: "63.941" },
    Game { file: "level1.tmx", names: &["wall", "Breakables"], layer: None, closed: 199, ends: [(0, 0), (49, 29)], moves: Moves::Eight, cost: "63.941" },
    Game { file: "office.tmj", names: &["collisions"], layer: None, closed: 285, ends: [(2, 3), (28, 17)], moves: Moves::Eight, cost: "44.142" },
    Game { file: "office.tmj", names: &["collides"], layer: None, closed: 285, ends: [(2, 3), (28, 17)], moves: Moves::Eight, cost: "44.142" },
    Game { file: "jungle-small.json", names: &["ge_collide"], layer: None, closed: 70, ends: [(0, 0), (19, 19)], moves: Moves::Eight, cost: "35.071" },
    Game { file: "arena-small.json", names: &["collisions"], layer: Some("ground"), closed: 93, ends: [(2, 2), (13, 13)], moves: Moves::Eight, cost: "17.899" },
    Game { file: "house.json", names: &["walls-collisions", "objects-collisions", "collisions-over-player", "walls-collisions-over-player"], layer: None, closed: 136, ends: [(22, 11), (22, 13)], moves: Moves::Four, cost: "4.000" },
];

#[test]
#[ignore = "needs ../shared/data"]
fn real_games_have_their_known_walls_and_routes() {
    for game in GAMES {
        let reader = game
            .names
            .iter()
            .fold(TiledReader::new(), TiledReader::blocked_by);
        let reader = game.layer.into_iter().fold(reader, TiledReader::layer);
        let path = format!("{FOLDER}/{}", game.file);
        if let [name] = game.names {
            let refusal = TiledReader::new().open(&path).unwrap_err();
            let mut first = refusal.wall_candidates().unwrap().iter().take(2);
            assert!(
                first.any(|it| (&&*it.name, it.tiles) == (name, game.closed)),
                "{refusal}"
            );
        }
        let grid = reader.open(path).unwrap();
        assert_eq!(super::walls::plan(&grid).matches('#').count(), game.closed);
        let route = grid.route(game.ends[0], game.ends[1], game.moves).unwrap();
        assert_eq!(format!("{:.3}", route.cost()), game.cost);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn one_of_a_houses_four_layers_of_walls_is_not_enough() {
    let path = format!("{FOLDER}/house.json");
    let reader = TiledReader::new().blocked_by("walls-collisions");
    assert_eq!(
        reader
            .open(&path)
            .unwrap_err()
            .wall_candidates()
            .unwrap()
            .len(),
        3
    );
    let grid = reader.no_walls().open(&path).unwrap();
    assert_eq!(
        grid.route((22, 11), (22, 13), Moves::Four).unwrap().cost(),
        2.0
    );
}
