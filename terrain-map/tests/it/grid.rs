use terrain_map::{GameMap, Grid, GridError, Moves, RouteError, TerrainId};

use crate::{entry, grid, legend, legend_of, tiles};

#[test]
fn tiles_are_set_filled_and_emptied() {
    let mut grid = grid("....\n....\n....");
    let water = grid.terrains().get("water", 3, '~').to_id();
    grid.fill(1..4, 1..3, water).unwrap();
    grid.fill(9..9, 0..3, water).unwrap();
    grid.set(0, 0, water).unwrap();
    grid.set(3, 2, None).unwrap();
    assert_eq!(grid.to_rows().unwrap(), "~...\n.~~~\n.~~∅\n");
    assert_eq!(grid.get(3, 1).unwrap().to_id(), water);
    assert_eq!([grid.get(3, 2), grid.get(4, 0), grid.get(0, 3)], [None; 3]);
}

#[test]
fn iteration_goes_row_by_row() {
    let grid = grid(".~\n∅#");
    let tiles = grid.iter().map(|(x, y, it)| (x, y, it.map(|t| t.symbol())));
    let expected = [
        (0, 0, Some('.')),
        (1, 0, Some('~')),
        (0, 1, None),
        (1, 1, Some('#')),
    ];
    assert_eq!(tiles.collect::<Vec<_>>(), expected);
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut grid = grid("..\n..");
    let foreign = TerrainId::new(99).unwrap();
    let unknown = Err(GridError::UnknownTerrain(foreign));
    assert_eq!(grid.set(0, 0, foreign), unknown);
    assert_eq!(grid.fill(0..1, 0..1, foreign), unknown);
    assert_eq!(grid.set_blocked(foreign, true), unknown);
    let off_grid = Err(GridError::OffGrid { x: 1, y: 2 });
    assert_eq!(grid.fill(0..2, 0..3, None), off_grid);
    assert_eq!(grid.set(1, 2, None), off_grid);
    assert_eq!(grid.to_rows().unwrap(), "..\n..\n");
}

#[test]
fn the_last_paint_wins_and_unpainted_tiles_are_impassable() {
    let mut map = GameMap::new();
    map.paint("water", 3, '~', 2, 0);
    map.paint("grass", 1, '.', 0, 0);
    map.paint("sand", 2, ':', 2, 0);
    let grid = Grid::try_from(&map).unwrap();
    assert_eq!(grid.to_rows().unwrap(), ".∅:\n");
    let route = grid.route((0, 0), (2, 0), Moves::Eight);
    assert_eq!(route, Err(RouteError::Unreachable));

    let back = GameMap::from(&grid);
    assert_eq!(back.cell_count(), 2);
    assert_eq!(back.rendered(1), "[sand, cost 2] ':' at (2,0)");
    assert_eq!(back.terrain_id("sand", 2, ':'), 3);
}

#[test]
fn a_game_map_must_fit_a_grid() {
    let convert = |x, y| {
        let mut map = GameMap::new();
        map.add_cell("grass", 1, '.', x, y);
        Grid::try_from(&map).map(|grid| (grid.width(), grid.height()))
    };
    assert_eq!(convert(16_383, 0), Ok((16_384, 1)));
    assert_eq!(convert(3, -1), Err(GridError::NegativeCell { x: 3, y: -1 }));
    let width = 1 << 31;
    let height = 1;
    let too_large = GridError::TooLarge { width, height };
    assert_eq!(convert(i32::MAX, 0), Err(too_large));
    let empty = Grid::try_from(&GameMap::new()).unwrap();
    assert_eq!((empty.width(), empty.height()), (0, 0));
}

#[test]
fn rows_that_would_read_back_differently_are_refused() {
    let rows = |terrains: &[(&str, char)]| {
        let mut map = GameMap::new();
        map.terrain_id("on no tile", 1, '.');
        for (x, &(name, symbol)) in (0..).zip(terrains) {
            map.add_cell(name, 1, symbol, x, 0);
        }
        Grid::try_from(&map).unwrap().to_rows()
    };
    assert_eq!(rows(&[("a", '.')]).unwrap(), ".\n");
    let shared = rows(&[("a", '.'), ("b", '.')]);
    assert_eq!(shared, Err(GridError::SharedSymbol('.')));
    assert_eq!(rows(&[("a", '\n')]), Err(GridError::ReservedSymbol('\n')));
    assert_eq!(rows(&[]), Err(GridError::NotRows));
    let header: Vec<_> = "type x".chars().map(|symbol| ("a", symbol)).collect();
    assert_eq!(rows(&header), Err(GridError::NotRows));
}

#[test]
fn writing_then_reading_gives_the_same_grid() {
    const SYMBOLS: &str = " .#é≈🌲\u{3000}";
    let legend = legend_of(SYMBOLS);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let width = rng.u32(1..7);
        let height = rng.u32(1..7);
        let mut grid = Grid::new(width, height).unwrap();
        let id = |symbol| Some(grid.terrains().get("land", 1, symbol).to_id());
        let choices: Vec<_> = SYMBOLS.chars().map(id).chain([None]).collect();
        for _ in 0..rng.u8(..12) {
            let columns = rng.u32(..width)..width;
            let rows = 0..rng.u32(..=height);
            let tile = *rng.choice(&choices).unwrap();
            grid.fill(columns, rows, tile).unwrap();
        }
        let rows = grid.to_rows().unwrap();
        let read = Grid::read(rows.as_bytes(), Some(&legend)).unwrap();
        assert_eq!(tiles(&read), tiles(&grid), "{rows:?}");
    }
}

#[test]
fn tile_counts_follow_every_change() {
    let mut grid = grid("..~\n.∅~");
    let lava = grid.terrains().get("lava", 9, '!').to_id();
    let [grass, water] = ["grass", "water"].map(|it| grid.terrain_named(it).unwrap().to_id());
    let counts = |grid: &Grid| [grass, water, lava].map(|id| grid.tile_count(id));
    assert_eq!(counts(&grid), [3, 2, 0]);
    grid.fill(1..3, 0..2, lava).unwrap();
    grid.set(0, 0, None).unwrap();
    grid.set(2, 1, lava).unwrap();
    assert_eq!(counts(&grid), [1, 0, 4]);
}

#[test]
fn the_first_terrain_of_a_name_is_found() {
    let grid = Grid::read("ba".as_bytes(), Some(&legend_of("ab"))).unwrap();
    assert_eq!(grid.terrain_named("land").unwrap().symbol(), 'b');
    assert_eq!(grid.terrain_named("Land"), None);
}

#[test]
fn grids_are_equal_only_if_nothing_tells_them_apart() {
    let read = |rows: &str, more: &str| {
        let legend = legend(&(entry("a", 1, ".") + more));
        Grid::read(rows.as_bytes(), Some(&legend)).unwrap()
    };
    let different = [
        read("..", ""),
        read(".\n.", ""),
        read(".∅", ""),
        read("..", "blocked = true"),
        read("..", "color = 'red'"),
        read("..", "medium = 'air'"),
        read("..", "data.x = 1"),
        read("..", "data.x = nan"),
        read("..", &entry("b", 1, "b")),
        read("..", &entry("b", 2, "b")),
    ];
    for (index, grid) in different.iter().enumerate() {
        let first_equal = different.iter().position(|it| *it == grid.clone());
        assert_eq!(first_equal, Some(index));
    }
    let [mut reopened, untouched] = [(); 2].map(|()| Grid::new(1, 1).unwrap());
    let [id, _] = [&reopened, &untouched].map(|it| it.terrains().get("a", 1, '.').to_id());
    reopened.set_blocked(id, false).unwrap();
    assert_eq!(reopened, untouched);
}
