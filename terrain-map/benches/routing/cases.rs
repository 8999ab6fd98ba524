//! The maps, and the trips across them.

use std::fs;

use terrain_map::Grid;

use crate::Tile;

const MAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/maps");
const SIDE: u32 = 2048;
const FAR_CORNER: Tile = (SIDE - 1, SIDE - 1);

pub struct Case {
    pub grid: Grid,
    pub trips: Vec<(Tile, Tile)>,
    /// The trips share a goal, and the library makes one flow for them all.
    pub is_flow: bool,
}

/// Gives `None` without the outside data that the case needs.
type Make = fn() -> Option<Case>;

pub const CASES: [(&str, Make); 8] = [
    ("Berlin_0_256, 910 scenarios", || scenarios("Berlin_0_256")),
    ("gnollwood, 1,186 scenarios", || scenarios("gnollwood")),
    ("random costs, corner to corner", || {
        Some(Case::of(random_costs(), vec![((0, 0), FAR_CORNER)]))
    }),
    ("random costs, 10,000 short trips", || Some(short_trips())),
    ("open ground, corner to far edge", || {
        Some(Case::of(random(&[1]), vec![((0, 0), (SIDE - 1, 1100))]))
    }),
    ("trees, no route: goal walled in", || Some(walled(true))),
    ("trees, no route: map cut in two", || Some(walled(false))),
    ("gnollwood, 300 units to one goal", units),
];

impl Case {
    fn of(grid: Grid, trips: Vec<(Tile, Tile)>) -> Self {
        Self {
            grid,
            trips,
            is_flow: false,
        }
    }
}

fn scenarios(name: &str) -> Option<Case> {
    let text = fs::read_to_string(format!("{MAPS}/{name}.map.scen")).ok()?;
    let trips = text.trim().lines().skip(1).map(|line| {
        let fields: Vec<_> = line.split_whitespace().collect();
        let tile = |i: usize| (fields[i].parse().unwrap(), fields[i + 1].parse().unwrap());
        (tile(4), tile(6))
    });
    let grid = Grid::open(format!("{MAPS}/{name}.map"), None).unwrap();
    Some(Case::of(grid, trips.collect()))
}

fn units() -> Option<Case> {
    let mut case = scenarios("gnollwood")?;
    let (_, goal) = case.trips[600];
    let starts = case.trips.iter().step_by(3).take(300);
    case.trips = starts.map(|&(start, _)| (start, goal)).collect();
    case.is_flow = true;
    Some(case)
}

/// Each tile has one of these costs, where 0 stands for no tile. The corners are open.
fn random(costs: &[u32]) -> Grid {
    let mut grid = Grid::new(SIDE, SIDE).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let terrain = |&cost| (cost > 0).then(|| grid.terrains().get("land", cost, '.').to_id());
    let terrains: Vec<_> = costs.iter().map(terrain).collect();
    for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
        grid.set(x, y, *rng.choice(&terrains).unwrap()).unwrap();
    }
    for corner in [0..3, SIDE - 3..SIDE] {
        grid.fill(corner.clone(), corner, terrains[0]).unwrap();
    }
    grid
}

fn random_costs() -> Grid {
    random(&[1, 2, 3, 4])
}

fn short_trips() -> Case {
    let mut rng = fastrand::Rng::with_seed(2);
    let trips = (0..10_000).map(|_| {
        let x = rng.u32(..SIDE - 8);
        let y = rng.u32(..SIDE - 8);
        ((x, y), (x + rng.u32(..8), y + rng.u32(..8)))
    });
    Case::of(random_costs(), trips.collect())
}

fn walled(is_goal_alone: bool) -> Case {
    let mut grid = random(&[1, 1, 1, 1, 1, 1, 1, 1, 1, 0]);
    let wall = if is_goal_alone { SIDE - 9 } else { SIDE / 2 };
    let top = if is_goal_alone { wall } else { 0 };
    grid.fill(wall..wall + 1, top..SIDE, None).unwrap();
    grid.fill(wall..SIDE, top..top + 1, None).unwrap();
    Case::of(grid, vec![((0, 0), FAR_CORNER)])
}
