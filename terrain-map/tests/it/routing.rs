use terrain_map::{Grid, Legend, Moves, RouteError, TerrainRef};

use crate::grid;

/// The most bytes that `run` holds at once.
fn peak<T>(run: impl FnOnce() -> T) -> u64 {
    allocation_counter::measure(|| drop(run())).bytes_max
}

fn meadow(width: u32, height: u32, cost: u32) -> Grid {
    let mut grid = Grid::new(width, height).unwrap();
    let grass = grid.terrains().get("grass", cost, '.').to_id();
    grid.fill(0..width, 0..height, grass).unwrap();
    grid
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

#[test]
fn avoided_tiles_that_bar_the_way_are_found_as_cheaply() {
    let grid = meadow(512, 512, 1);
    let mut search = grid.search().avoid(|(x, _)| x == 500);
    let bytes = peak(|| assert_eq!(search.route((0, 0), (511, 0)), Err(RouteError::Unreachable)));
    assert!(bytes < 512 * 512 * 2, "{bytes}");
}

#[test]
fn no_route_crosses_the_shore_of_a_moving_ai_map() {
    let route = |rows: &str, goal| {
        let grid = Grid::read(rows.as_bytes(), Some(Legend::moving_ai())).unwrap();
        grid.route((0, 0), goal, Moves::Eight).map(|it| it.cost())
    };
    assert_eq!(route(".W.", (2, 0)), Err(RouteError::Unreachable));
    assert_eq!(route(".W.", (1, 0)), Err(RouteError::GoalClosed));
    assert_eq!(route("WW.", (1, 0)), Ok(1.0));
    assert_eq!(route(".W\nS.", (1, 1)), Ok(2.0));
}

#[test]
fn a_small_search_takes_no_more_memory_on_a_huge_map() {
    let [small, huge] = [64, 4096].map(|side| {
        let grid = meadow(side, side, 1);
        let free = || grid.search().costs(|_| Some(0));
        [
            peak(|| grid.route((30, 30), (40, 35), Moves::Eight).unwrap()),
            peak(|| free().route((30, 30), (33, 31)).unwrap()),
            peak(|| grid.search().within((30, 30), 6.0).unwrap()),
        ]
    });
    for (small, huge) in small.into_iter().zip(huge) {
        assert!(huge < small + 1024 && huge < 50_000, "{small} {huge}");
    }
}

#[test]
fn a_cheaper_terrain_on_no_tile_does_not_widen_the_search() {
    let mut grid = meadow(300, 300, 5);
    let tiles_met = |grid: &Grid| {
        let mut met = 0;
        let mut search = grid.search().avoid(|_| {
            met += 1;
            false
        });
        search.route((0, 0), (299, 200)).unwrap();
        drop(search);
        met
    };
    let few = tiles_met(&grid);
    let road = grid.terrains().get("road", 1, '=').to_id();
    assert_eq!(tiles_met(&grid), few);
    grid.set(0, 299, road).unwrap();
    assert!(tiles_met(&grid) > 20 * few);
    grid.set(0, 299, None).unwrap();
    assert_eq!(tiles_met(&grid), few);
}

#[test]
fn a_search_used_again_allocates_only_its_path() {
    let grid = grid(&format!("{}\n", "..f.~".repeat(20)).repeat(100));
    let mut search = grid.search();
    for _ in 0..2 {
        search.route((0, 0), (99, 99)).unwrap();
    }
    let heap = allocation_counter::measure(|| {
        let mut search = search.avoid(|tile| tile == (99, 0));
        search.route((0, 0), (99, 99)).unwrap();
    });
    assert_eq!(heap.count_total, 1, "{heap:?}");
}

#[test]
fn a_free_terrain_is_crossed_by_the_fewest_steps() {
    let route = meadow(40, 40, 0).route((5, 5), (30, 20), Moves::Four);
    assert_eq!(route.unwrap().path().len(), 41);
}

#[test]
fn bad_requests_are_errors() {
    let grid = grid(".#");
    let mut search = grid.search();
    for budget in [-0.5, f64::NAN, f64::NEG_INFINITY] {
        assert_eq!(
            search.within((0, 0), budget).err(),
            Some(RouteError::InvalidBudget)
        );
    }
    let off_grid = Some(RouteError::OffGrid { x: 2, y: 0 });
    assert_eq!(search.within((2, 0), 1.0).err(), off_grid);
    assert_eq!(search.toward([(0, 0), (2, 0)]).err(), off_grid);
    assert_eq!(
        search.within((1, 0), 1.0).err(),
        Some(RouteError::StartClosed)
    );
    assert_eq!(
        search.toward([(0, 0), (1, 0)]).err(),
        Some(RouteError::GoalClosed)
    );
    assert_eq!(search.toward([]).unwrap().cost((0, 0)), None);
    assert_eq!(search.within((0, 0), -0.0).unwrap().iter().len(), 1);
    assert_eq!(
        Grid::new(0, 0)
            .unwrap()
            .search()
            .toward([])
            .unwrap()
            .next((0, 0)),
        None
    );
}

#[test]
fn a_reach_and_a_flow_outlive_the_grid_and_know_its_edges() {
    let grid = meadow(512, 600, 1);
    let reach = grid.search().within((0, 512), 2.0).unwrap();
    let flow = grid.search().toward([(0, 0)]).unwrap();
    drop(grid);
    assert_eq!(
        (reach.cost((0, 511)), flow.cost((0, 599))),
        (Some(1.0), Some(599.0))
    );
    for off_grid in [(512, 0), (0, 600), (u32::MAX, u32::MAX)] {
        assert_eq!((reach.cost(off_grid), reach.route(off_grid)), (None, None));
        assert_eq!((flow.cost(off_grid), flow.next(off_grid)), (None, None));
    }
}
