use terrain_map::GameMap;

const JSON: &str = include_str!("../samples/game-map.json");
const POSTCARD: &[u8] = include_bytes!("../samples/game-map.postcard");

fn sample() -> GameMap {
    let mut map = GameMap::new();
    map.paint("grass", 1, '.', 0, 0);
    map.paint("water", 3, '≈', -1, 2);
    map.paint("grass", 1, '.', 300, 0);
    map
}

fn json_error(old: &str, new: &str) -> String {
    let loaded = serde_json::from_str::<GameMap>(&JSON.replace(old, new));
    loaded.unwrap_err().to_string()
}

#[test]
fn maps_are_saved_as_the_samples_were() {
    assert_eq!(serde_json::to_string(&sample()).unwrap(), JSON.trim_end());
    assert_eq!(postcard::to_stdvec(&sample()).unwrap(), POSTCARD);
}

#[test]
fn the_samples_load_and_carry_on() {
    let renderings = |map: &GameMap| map.cells().map(|cell| cell.render()).collect::<Vec<_>>();
    let from_json: GameMap = serde_json::from_str(JSON).unwrap();
    for map in [from_json, postcard::from_bytes(POSTCARD).unwrap()] {
        assert_eq!(renderings(&map), renderings(&sample()));
        assert_eq!(map.terrain_id("water", 3, '≈'), 2);
        assert_eq!(map.terrain_id("lava", 9, '^'), 3);
    }
}

#[test]
fn every_truncation_is_an_error() {
    for end in 0..JSON.trim_end().len() {
        assert!(serde_json::from_slice::<GameMap>(&JSON.as_bytes()[..end]).is_err());
    }
    for end in 0..POSTCARD.len() {
        assert!(postcard::from_bytes::<GameMap>(&POSTCARD[..end]).is_err());
    }
}

#[test]
fn json_with_a_bad_id_or_a_repeated_terrain_is_an_error() {
    let unknown = json_error(r#""terrain":2"#, r#""terrain":3"#);
    assert!(unknown.starts_with("cell 1 names unknown terrain 3"));
    assert!(json_error(r#""terrain":2"#, r#""terrain":0"#).contains("`0`"));
    let water = r#""water","cost":3,"symbol":"≈""#;
    let repeated = json_error(water, r#""grass","cost":1,"symbol":".""#);
    assert!(repeated.contains("duplicate"), "{repeated}");
}

#[test]
fn postcard_with_a_bad_id_or_a_repeated_terrain_is_an_error() {
    let loads = |names: &[&str], id: u32| {
        let terrains: Vec<_> = names.iter().map(|name| (name, 1u32, '.')).collect();
        let bytes = postcard::to_stdvec(&(terrains, vec![(id, 0i32, 0i32)])).unwrap();
        postcard::from_bytes::<GameMap>(&bytes).is_ok()
    };
    assert!(loads(&["a", "b"], 2));
    assert!(!loads(&["a", "b"], 0));
    assert!(!loads(&["a", "b"], 3));
    assert!(!loads(&["a", "a"], 1));
}

#[test]
fn a_huge_claimed_length_is_an_error_and_allocates_little() {
    let terrains = postcard::to_stdvec(&u32::MAX).unwrap();
    let cells = postcard::to_stdvec(&(0u32, u32::MAX)).unwrap();
    for claim in [terrains, cells] {
        let heap = allocation_counter::measure(|| {
            assert!(postcard::from_bytes::<GameMap>(&claim).is_err());
        });
        assert!(heap.bytes_max < 2 << 20, "{heap:?}");
    }
}
