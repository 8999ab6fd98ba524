//! Routes, reaches and flows on random maps, against Dijkstra's search from the `pathfinding` crate.

use std::collections::{HashMap, HashSet};

use pathfinding::directed::dijkstra::{dijkstra, dijkstra_all};
use terrain_map::{Grid, Moves, Route, RouteError, Search};

type Tile = (u32, u32);

const STRAIGHT: u128 = 1 << 60;
const DIAGONAL: u128 = (2 * STRAIGHT * STRAIGHT).isqrt();

fn to_f64(cost: u128) -> f64 {
    cost as f64 / STRAIGHT as f64
}

/// A random map, and the rules written out again without the library's help.
struct World {
    grid: Grid,
    moves: Moves,
    /// If there is one, the mover's own cost for every terrain.
    own_cost: Option<u32>,
    /// The cost and the medium of each open tile.
    open: HashMap<Tile, (u32, bool)>,
    avoided: HashSet<Tile>,
}

impl World {
    fn new(rng: &mut fastrand::Rng) -> Self {
        const COSTS: [u32; 9] = [0, 1, 1, 1, 2, 3, 9, 1000, u32::MAX];
        let costs = [(); 4].map(|()| rng.choice(COSTS).unwrap());
        let [a, b, water, wall] = costs;
        let toml = format!(
            "terrain = [
                {{ name = 'a', symbol = 'a', cost = {a} }},
                {{ name = 'b', symbol = 'b', cost = {b} }},
                {{ name = 'w', symbol = 'w', cost = {water}, medium = 'water' }},
                {{ name = 'x', symbol = 'x', cost = {wall}, blocked = true }},
            ]"
        );
        let most = rng.choice([6, 12, 12, 40]).unwrap();
        let width = rng.u32(1..2 * most);
        let height = rng.u32(1..most);
        let mix = rng
            .choice(["aaaabbbbwx∅", "aabwwwwwwwx", "aaaaaax", "aabx"])
            .unwrap();
        let mix: Vec<_> = mix.chars().collect();
        let own_cost = (rng.u8(..5) == 0).then_some(a);
        let crowd = rng.choice([0, 1, 4]).unwrap();
        let mut rows = String::new();
        let mut open = HashMap::new();
        let mut avoided = HashSet::new();
        for y in 0..height {
            for x in 0..width {
                let symbol = *rng.choice(&mix).unwrap();
                let ground = match ("abwx".find(symbol), own_cost) {
                    (Some(_), Some(cost)) => Some((cost, false)),
                    (Some(index @ 0..3), None) => Some((costs[index], symbol == 'w')),
                    _ => None,
                };
                open.extend(ground.map(|it| ((x, y), it)));
                avoided.extend((rng.u8(..10) < crowd).then_some((x, y)));
                rows.push(symbol);
            }
            rows.push('\n');
        }
        let legend = crate::legend(&toml);
        Self {
            grid: Grid::read(rows.as_bytes(), Some(&legend)).unwrap(),
            moves: rng.choice([Moves::Four, Moves::Eight]).unwrap(),
            own_cost,
            open,
            avoided,
        }
    }

    fn search(&self) -> Search<'_, impl FnMut(Tile) -> bool> {
        let mut search = self.grid.search().moves(self.moves);
        if let Some(cost) = self.own_cost {
            search = search.costs(|_| Some(cost));
        }
        search.avoid(|tile| self.avoided.contains(&tile))
    }

    fn any_tile(&self, rng: &mut fastrand::Rng) -> Tile {
        (rng.u32(..self.grid.width()), rng.u32(..self.grid.height()))
    }

    fn step(&self, from: Tile, to: Tile) -> Option<u128> {
        let &(_, medium) = self.open.get(&from)?;
        let &(cost, _) = self.open.get(&to)?;
        let is_open = |tile| self.open.get(&tile).is_some_and(|it| it.1 == medium);
        let length = match (from.0.abs_diff(to.0), from.1.abs_diff(to.1), self.moves) {
            (0, 1, _) | (1, 0, _) => STRAIGHT,
            (1, 1, Moves::Eight) if is_open((from.0, to.1)) && is_open((to.0, from.1)) => DIAGONAL,
            _ => return None,
        };
        is_open(to).then(|| u128::from(cost) * length)
    }

    /// The steps from a tile, which enter an avoided one only if it is among the goals.
    fn steps(&self, from @ (x, y): Tile, goals: &[Tile]) -> Vec<(Tile, u128)> {
        let near = |n: u32| n.saturating_sub(1)..n + 2;
        let around = near(x).flat_map(|x| near(y).map(move |y| (x, y)));
        let allowed = around.filter(|to| !self.avoided.contains(to) || goals.contains(to));
        allowed
            .filter_map(|to| Some((to, self.step(from, to)?)))
            .collect()
    }

    fn cheapest(&self, start: Tile, goals: &[Tile]) -> Option<f64> {
        let found = dijkstra(&start, |&it| self.steps(it, goals), |it| goals.contains(it));
        found.map(|(_, cost)| to_f64(cost))
    }

    /// Checks that the route can be walked, for exactly the cost it states.
    fn check(&self, route: &Route, start: Tile, goals: &[Tile]) {
        let path = route.path();
        assert!(
            path[0] == start && goals.contains(&path[path.len() - 1]),
            "{route:?}"
        );
        let mut inner = path.iter().skip(1).rev().skip(1);
        assert!(inner.all(|it| !self.avoided.contains(it)), "{route:?}");
        let steps = path.windows(2).map(|it| self.step(it[0], it[1]).unwrap());
        assert_eq!(route.cost(), to_f64(steps.sum()));
    }
}

#[test]
fn routes_agree_with_the_oracle() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut outcomes = HashMap::<String, usize>::new();
    for _ in 0..400 {
        let world = World::new(&mut rng);
        let mut search = world.search();
        for _ in 0..8 {
            let [start, goal] = [(); 2].map(|()| world.any_tile(&mut rng));
            let expected = match [start, goal].map(|it| world.open.get(&it).map(|it| it.1)) {
                [None, _] => Err(RouteError::StartClosed),
                [ours, theirs] if ours != theirs => Err(RouteError::GoalClosed),
                _ => world
                    .cheapest(start, &[goal])
                    .ok_or(RouteError::Unreachable),
            };
            let found = search.route(start, goal);
            found.iter().for_each(|it| world.check(it, start, &[goal]));
            assert_eq!(found.map(|it| it.cost()), expected);
            *outcomes.entry(format!("{:?}", expected.err())).or_default() += 1;
        }
    }
    let is_each_common = outcomes.values().all(|&count| count > 200);
    assert!(outcomes.len() == 4 && is_each_common, "{outcomes:?}");
}

#[test]
fn reaches_agree_with_the_oracle() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut cut_short = 0;
    for _ in 0..400 {
        let world = World::new(&mut rng);
        let start = world.any_tile(&mut rng);
        if !world.open.contains_key(&start) {
            continue;
        }
        let all = dijkstra_all(&start, |&it| world.steps(it, &[]));
        let all = all
            .into_iter()
            .map(|(tile, (_, cost))| (tile, to_f64(cost)));
        let all: HashMap<_, _> = all.chain([(start, 0.0)]).collect();
        // The budget is some tile's very cost, or the least bit less.
        let exact = all.get(&world.any_tile(&mut rng)).unwrap_or(&f64::INFINITY);
        for budget in [*exact, exact.next_down().max(0.0)] {
            let mut expected = all.clone();
            expected.retain(|_, cost| *cost <= budget);
            cut_short += usize::from(expected.len() < all.len());
            let reach = world.search().within(start, budget).unwrap();
            assert_eq!(reach.iter().collect::<HashMap<_, _>>(), expected);
            assert_eq!(reach.iter().len(), expected.len());
            assert!(reach.iter().is_sorted_by_key(|(_, cost)| cost));
            for tile in [(); 10].map(|()| world.any_tile(&mut rng)) {
                let route = reach.route(tile);
                route.iter().for_each(|it| world.check(it, start, &[tile]));
                assert_eq!(reach.cost(tile), expected.get(&tile).copied());
                assert_eq!(route.map(|it| it.cost()), reach.cost(tile));
            }
        }
    }
    assert!(cut_short > 100, "{cut_short}");
}

#[test]
fn flows_agree_with_the_oracle() {
    let mut rng = fastrand::Rng::with_seed(6);
    let mut from_avoided = 0;
    for _ in 0..300 {
        let world = World::new(&mut rng);
        let mut goals = [(); 3].map(|()| world.any_tile(&mut rng)).to_vec();
        goals.retain(|it| world.open.contains_key(it));
        let flow = world.search().toward(goals.iter().copied()).unwrap();
        for start in [(); 8].map(|()| world.any_tile(&mut rng)) {
            let route = flow.route(start);
            route.iter().for_each(|it| world.check(it, start, &goals));
            assert_eq!(flow.cost(start), world.cheapest(start, &goals));
            assert_eq!(flow.cost(start), route.as_ref().map(Route::cost));
            let second = route.as_ref().and_then(|it| it.path().get(1).copied());
            assert_eq!(flow.next(start), second);
            from_avoided += usize::from(second.is_some() && world.avoided.contains(&start));
        }
        assert!(goals.iter().all(|&goal| flow.next(goal).is_none()));
    }
    assert!(from_avoided > 50, "{from_avoided}");
}

#[test]
fn a_route_near_a_goal_ends_on_the_nearest_reachable_tile_and_the_cheapest_of_those() {
    let mut rng = fastrand::Rng::with_seed(20);
    let [mut reached, mut cut_off, mut tied] = [0; 3];
    for _ in 0..400 {
        let world = World::new(&mut rng);
        let mut search = world.search();
        for _ in 0..6 {
            let start = world.any_tile(&mut rng);
            let goal = world.any_tile(&mut rng);
            let found = search.route_near(start, goal);
            if !world.open.contains_key(&start) {
                assert_eq!(found, Err(RouteError::StartClosed));
                continue;
            }
            let distance = |(x, y): Tile| x.abs_diff(goal.0).pow(2) + y.abs_diff(goal.1).pow(2);
            let reachable = dijkstra_all(&start, |&it| world.steps(it, &[goal]));
            let ends = reachable
                .iter()
                .map(|(&tile, &(_, cost))| (distance(tile), cost));
            let mut ends: Vec<_> = ends.chain([(distance(start), 0)]).collect();
            ends.sort_unstable();

            let route = found.unwrap();
            let end = *route.path().last().unwrap();
            assert_eq!(
                (distance(end), route.cost()),
                (ends[0].0, to_f64(ends[0].1))
            );
            world.check(&route, start, &[end]);
            reached += usize::from(end == goal);
            cut_off += usize::from(search.route(start, goal) == Err(RouteError::Unreachable));
            tied += usize::from(
                ends.get(1)
                    .is_some_and(|it| it.0 == ends[0].0 && it.1 > ends[0].1),
            );
        }
        let off_grid = Err(RouteError::OffGrid { x: 99, y: 0 });
        assert_eq!(search.route_near((0, 0), (99, 0)), off_grid);
    }
    assert!(
        reached.min(cut_off).min(tied) > 100,
        "{reached} {cut_off} {tied}"
    );
}
