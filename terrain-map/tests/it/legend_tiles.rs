//! Ranges, `"rest"` and `"empty"` in a legend's `tiles`.

use terrain_map::{Grid, Legend};

use crate::{legend, names};

/// Terrains `a`, `b` and so on, one to a line.
fn toml(tiles: &[&str]) -> String {
    let entry = |(name, tiles)| format!("{{ name = '{name}', cost = 1, tiles = {tiles} }},\n");
    let entries: String = ('a'..).zip(tiles).map(entry).collect();
    format!("terrain = [{entries}]")
}

fn read(table: &str, tiles: &[&str]) -> Grid {
    Grid::read_csv(table.as_bytes(), Some(&legend(&toml(tiles)))).unwrap()
}

#[test]
fn ranges_include_both_ends_and_the_rest_takes_what_is_left() {
    let grid = read("0,3,9,10,19,20,-1", &["'rest'", "[3, '10-19']"]);
    assert_eq!(names(&grid), "a,b,a,b,b,a,-");
    assert_eq!(
        names(&read("0,268435455,-1", &["'0 - 268435455'"])),
        "a,a,-"
    );
}

#[test]
fn empty_is_a_terrain_that_is_numbered_where_it_first_appears() {
    let tiles = ["['empty', 7]", "['rest']", "[2]"];
    let grid = read("1,2\n-1,7\n", &tiles);
    assert_eq!(names(&grid), "b,c / a,a");
    assert_eq!(read("1,2,\n,7,\n", &tiles), grid);
    assert_eq!(
        read("-1,1", &tiles)
            .terrains()
            .iter()
            .next()
            .unwrap()
            .name(),
        "a"
    );
}

#[test]
fn a_claim_that_is_malformed_or_made_twice_is_refused() {
    #[rustfmt::skip]
    let cases = [
        (["['10-19']", "['19-30']"], "line 2: tile 19 is given twice, first on line 1"),
        (["[15]", "['10-19']"], "line 2: tile 15 is given twice, first on line 1"),
        (["'rest'", "['rest']"], "line 2: \"rest\" is given twice, first on line 1"),
        (["'empty'", "'empty'"], "line 2: \"empty\" is given twice, first on line 1"),
        (["[1]", "['9-3']"], "line 2: the range `9-3` runs backwards"),
        (["[1]", "['3-268435456']"], "line 2: tiles must be a list"),
        (["[1]", "['others']"], "line 2: tiles must be a list"),
    ];
    for (tiles, expected) in cases {
        let message = Legend::read(toml(&tiles).as_bytes())
            .unwrap_err()
            .to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
