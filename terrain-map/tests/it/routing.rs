use std::{collections::HashMap, f64::consts::SQRT_2};

use terrain_map::{Grid, Moves, RouteError, TerrainRef};

use crate::grid;

type Tile = (u32, u32);

/// The cost of each open tile, for checking routes without the library's help.
struct Model {
    costs: HashMap<Tile, u32>,
    moves: Moves,
}

impl Model {
    fn step(&self, from: Tile, to: Tile) -> Option<f64> {
        let cost = f64::from(*self.costs.get(&to)?);
        let is_open = |tile| self.costs.contains_key(&tile);
        match (from.0.abs_diff(to.0), from.1.abs_diff(to.1), self.moves) {
            (0, 1, _) | (1, 0, _) => Some(cost),
            (1, 1, Moves::Eight) if is_open((from.0, to.1)) && is_open((to.0, from.1)) => {
                Some(cost * SQRT_2)
            }
            _ => None,
        }
    }

    fn dijkstra(&self, start: Tile, goal: Tile) -> Result<f64, RouteError> {
        self.costs.get(&start).ok_or(RouteError::StartClosed)?;
        self.costs.get(&goal).ok_or(RouteError::GoalClosed)?;
        let distance = |tile| if tile == start { 0.0 } else { f64::INFINITY };
        let mut open: Vec<_> = self.costs.keys().map(|&it| (it, distance(it))).collect();
        loop {
            open.sort_by(|a, b| b.1.total_cmp(&a.1));
            let nearest = open.pop().filter(|(_, distance)| distance.is_finite());
            let (tile, distance) = nearest.ok_or(RouteError::Unreachable)?;
            if tile == goal {
                return Ok(distance);
            }
            for (next, best) in &mut open {
                if let Some(step) = self.step(tile, *next) {
                    *best = best.min(distance + step);
                }
            }
        }
    }
}

#[test]
fn weighted_routes_agree_with_dijkstra() {
    const COSTS: [u32; 8] = [0, 1, 1, 2, 3, 9, 1000, u32::MAX];
    let mut rng = fastrand::Rng::with_seed(4);
    let (mut found, mut unreachable) = (0, 0);
    for moves in [Moves::Four, Moves::Eight].repeat(500) {
        let (width, height) = (rng.u32(1..10), rng.u32(1..10));
        let mut grid = Grid::new(width, height).unwrap();
        let terrains = ['a', 'b', 'c', '#'].map(|symbol| {
            let cost = rng.choice(COSTS).unwrap();
            (grid.terrains().get("land", cost, symbol).to_id(), cost)
        });
        grid.set_blocked(terrains[3].0, true).unwrap();
        let mut costs = HashMap::new();
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            let pick = rng.usize(..8);
            let (id, cost) = terrains[pick / 2];
            grid.set(x, y, (pick < 7).then_some(id)).unwrap();
            costs.extend((pick < 6).then_some(((x, y), cost)));
        }
        let model = Model { costs, moves };
        let [start, goal] = [(); 2].map(|()| (rng.u32(..width), rng.u32(..height)));

        match (grid.route(start, goal, moves), model.dijkstra(start, goal)) {
            (Ok(route), Ok(cheapest)) => {
                found += 1;
                let path = route.path();
                assert_eq!((path[0], path[path.len() - 1]), (start, goal));
                let steps = path.windows(2).map(|it| model.step(it[0], it[1]).unwrap());
                for cost in [route.cost(), steps.sum()] {
                    assert!((cost - cheapest).abs() <= cheapest * 1e-13, "{route:?}");
                }
            }
            (ours, expected) => {
                unreachable += usize::from(expected == Err(RouteError::Unreachable));
                assert_eq!(ours.err(), expected.err());
            }
        }
    }
    assert!(found > 300 && unreachable > 30, "{found} {unreachable}");
}

#[test]
fn finding_no_route_takes_less_memory_than_the_grid() {
    let grid = grid(&format!("{}#.\n", ".".repeat(510)).repeat(512));
    let heap = allocation_counter::measure(|| {
        let route = grid.route((0, 0), (511, 511), Moves::Eight);
        assert_eq!(route, Err(RouteError::Unreachable));
    });
    assert!(heap.bytes_max < 512 * 512 * 4, "{heap:?}");
}

#[test]
fn a_free_road_is_worth_any_detour() {
    let grid = grid("=..=\n=##=\n=##=\n====");
    let toll_free = |terrain: TerrainRef| match terrain.symbol() {
        '=' => Some(0),
        '.' => Some(1),
        _ => None,
    };
    let route = grid.route_with((0, 0), (3, 0), Moves::Eight, toll_free);
    let route = route.unwrap();
    assert_eq!((route.cost(), route.path().len()), (0.0, 10));
}

#[test]
fn a_boat_and_a_walker_share_one_map() {
    let grid = grid("~ww~\n~..~");
    let walker = grid.route((0, 0), (3, 0), Moves::Eight).unwrap();
    assert_eq!(walker.cost(), 11.0);
    let afloat = |terrain: TerrainRef| "~w".contains(terrain.symbol()).then_some(2);
    let boat = grid.route_with((0, 0), (3, 0), Moves::Eight, afloat);
    assert_eq!(boat.unwrap().cost(), 6.0);
}

#[test]
fn a_route_to_its_own_start_is_free() {
    let route = grid("^").route((0, 0), (0, 0), Moves::Four).unwrap();
    assert_eq!((route.cost(), route.path()), (0.0, &[(0, 0)][..]));
}

#[test]
fn an_end_off_the_grid_is_not_taken_for_a_closed_one() {
    let route = grid("#.").route((0, 0), (0, 1), Moves::Eight);
    assert_eq!(route, Err(RouteError::OffGrid { x: 0, y: 1 }));
}
