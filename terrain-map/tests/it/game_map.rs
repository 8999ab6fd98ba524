use terrain_map::{Cell, ConcreteTerrain, GameMap, Terrain, TerrainFactory};

#[test]
fn painting_renders_each_cell_and_shares_its_terrain() {
    let mut map = GameMap::new();
    let painted = [
        map.paint("grass", 1, '.', 0, 0),
        map.paint("grass", 1, '.', 1, 0),
        map.paint("water", 3, '~', 2, 0),
    ];
    let expected = [
        "[grass, cost 1] '.' at (0,0)",
        "[grass, cost 1] '.' at (1,0)",
        "[water, cost 3] '~' at (2,0)",
    ];
    assert_eq!(painted, expected);
    assert_eq!([0, 1, 2].map(|index| map.rendered(index)), expected);
    assert_eq!((map.terrain_count(), map.cell_count()), (2, 3));
    assert_eq!(map.total_cost(), 5);

    let cells: Vec<_> = map.cells().collect();
    assert!(std::ptr::eq(&**cells[0].terrain(), &**cells[1].terrain()));
    let names: Vec<_> = map.terrains().map(|it| it.name().to_owned()).collect();
    assert_eq!(names, ["grass", "water"]);
}

#[test]
fn terrain_ids_count_from_one_and_add_no_cell() {
    let mut map = GameMap::new();
    assert_eq!(map.terrain_id("grass", 1, '.'), 1);
    assert_eq!(map.terrain_id("water", 3, '~'), 2);
    assert_eq!(map.terrain_id("grass", 1, '.'), 1);
    assert_eq!(map.cell_count(), 0);
    map.paint("water", 3, '~', 0, 0);
    assert_eq!(map.terrain_count(), 2);

    let other = GameMap::new();
    assert_eq!((other.terrain_count(), other.total_cost()), (0, 0));
    assert_eq!(other.terrain_id("water", 3, '~'), 1);
}

#[test]
fn any_one_difference_makes_another_terrain() {
    let factory = TerrainFactory::new();
    factory.get("grass", 1, '.');
    factory.get("Grass", 1, '.');
    factory.get("grass", 2, '.');
    factory.get("grass", 1, ',');
    assert_eq!(factory.count(), 4);
    let id = |terrain| factory.id_of(&terrain).map(|id| id.get());
    assert_eq!(id(ConcreteTerrain::new("grass", 2, '.')), Some(3));
    assert_eq!(id(ConcreteTerrain::new("grass", 2, ',')), None);
}

#[test]
fn an_invalid_index_of_any_integer_type_renders_none() {
    let mut map = GameMap::new();
    map.add_cell("quote", 0, '\'', -3, i32::MAX);
    assert_eq!(map.rendered(0u8), "[quote, cost 0] ''' at (-3,2147483647)");
    assert_eq!(map.rendered(-1), "NONE");
    assert_eq!(map.rendered(map.cell_count()), "NONE");
    assert_eq!(map.rendered(1u128 << 64), "NONE");
    assert_eq!(map.rendered(i64::MIN), "NONE");
}

#[test]
fn repainting_adds_a_cell_and_the_total_outgrows_u32() {
    let mut map = GameMap::new();
    map.paint("abyss", u32::MAX, ' ', 4, 4);
    map.paint("abyss", u32::MAX, ' ', 4, 4);
    assert_eq!(map.cell_count(), 2);
    assert_eq!(map.total_cost(), 2 * u64::from(u32::MAX));
}

#[test]
fn a_cell_takes_a_ref_or_a_trait_object() {
    let factory = TerrainFactory::new();
    let sand = factory.get("sand", 2, ':');
    assert_eq!(Cell::new(sand, 1, 2).cost(), 2);
    for terrain in [&*sand as &dyn Terrain, &sand] {
        let cell = Cell::new(terrain, 1, 2);
        assert_eq!(cell.render(), "[sand, cost 2] ':' at (1,2)");
        assert_eq!((cell.cost(), cell.x(), cell.y()), (2, 1, 2));
    }
}

#[test]
fn a_cell_takes_twelve_bytes() {
    let mut map = GameMap::new();
    map.terrain_id("grass", 1, '.');
    let heap = allocation_counter::measure(|| {
        for x in 0..4096 {
            map.add_cell("grass", 1, '.', x, 0);
        }
    });
    assert_eq!(heap.bytes_current, 4096 * 12);
}
