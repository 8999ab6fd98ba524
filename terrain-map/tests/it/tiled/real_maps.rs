//! Maps saved by the editor itself, which are kept beside the checkout in `../shared/data/tiled`.

use terrain_map::TiledReader;

const MAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/tiled");

#[test]
#[ignore = "needs ../shared/data"]
fn the_editors_own_maps_have_their_known_counts() {
    #[rustfmt::skip]
    let maps = [
        ("tiled_flipped.tmx", (2, 2), (0, 0), 4, 1, ("tile 3", 4)),
        ("tiled_base64_gzip.tmx", (100, 100), (0, 0), 161, 7, ("tile 35", 65)),
        ("tiled_base64_zlib_infinite.tmx", (48, 48), (-16, 0), 2304, 41, ("tile 18", 2031)),
        ("map.json", (8, 6), (0, 0), 48, 48, ("tile 48", 1)),
    ];
    for (file, size, origin, tiles, distinct, (commonest, count)) in maps {
        let grid = TiledReader::new()
            .no_walls()
            .open(format!("{MAPS}/{file}"))
            .unwrap();
        assert_eq!(
            ((grid.width(), grid.height()), grid.origin()),
            (size, origin)
        );
        assert_eq!(grid.iter().filter(|(.., it)| it.is_some()).count(), tiles);
        assert_eq!(grid.terrains().count(), distinct);
        assert_eq!(
            grid.tile_count(grid.terrain_named(commonest).unwrap().to_id()),
            count
        );
    }
}
