//! The Moving AI grid benchmarks (N. R. Sturtevant, "Benchmarks for Grid-Based Pathfinding", IEEE
//! TCIAIG 4(2), 2012), which are kept beside the checkout in `../shared/data/maps`.

use std::{collections::BTreeMap, fs};

use terrain_map::{Grid, Moves, RouteError};

const MAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/maps");

/// Checks the tile counts, and that so many scenarios are solved, unreachable and closed.
fn check(name: &str, tiles: &[(char, usize)], expected: [usize; 3]) {
    let grid = Grid::open(format!("{MAPS}/{name}.map"), None).unwrap();
    let mut counts = BTreeMap::new();
    for (.., terrain) in grid.iter() {
        *counts.entry(terrain.unwrap().symbol()).or_insert(0) += 1;
    }
    assert_eq!(counts, tiles.iter().copied().collect());

    let scenarios = fs::read_to_string(format!("{MAPS}/{name}.map.scen")).unwrap();
    let [mut solved, mut unreachable, mut closed] = [0; 3];
    let mut worst = 0f64;
    for line in scenarios.lines().skip(1).filter(|line| !line.is_empty()) {
        let fields: Vec<_> = line.split_whitespace().collect();
        let point = |i: usize| (fields[i].parse().unwrap(), fields[i + 1].parse().unwrap());
        let start = point(4);
        let goal = point(6);
        let published: f64 = fields[8].parse().unwrap();

        match grid.route(start, goal, Moves::Eight) {
            Ok(route) => {
                let deviation = (route.cost() - published).abs();
                assert!(deviation <= 0.00501, "{line}: {}", route.cost());
                worst = worst.max(deviation);
                solved += 1;
            }
            Err(RouteError::Unreachable) if published == 0.0 => unreachable += 1,
            Err(RouteError::StartClosed) => closed += 1,
            Err(error) => panic!("{line}: {error}"),
        }
    }
    println!("{name}: the worst deviation is {worst:.7}");
    assert_eq!([solved, unreachable, closed], expected);
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_small_maps_match_their_published_lengths() {
    check("arena", &[('.', 2054), ('T', 347)], [160, 0, 0]);
    let lake = [('.', 3331), ('T', 1225), ('@', 11_796)];
    check("lak203d", &lake, [330, 10, 0]);
    check("Berlin_0_256", &[('.', 48_147), ('@', 17_389)], [910, 0, 0]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn gnollwood_matches_its_published_lengths_on_land_and_water() {
    let counts = [74_150, 27_229, 17_132, 59_596, 84_037];
    let tiles: Vec<_> = ".SWT@".chars().zip(counts).collect();
    check("gnollwood", &tiles, [1168, 0, 18]);
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_corner_map_is_refused_by_name() {
    let error = Grid::open(format!("{MAPS}/adrenaline.octile-corner.map"), None).unwrap_err();
    let expected = "line 1: map type `octile-corner` is not supported";
    assert!(error.to_string().contains(expected), "{error}");
}
