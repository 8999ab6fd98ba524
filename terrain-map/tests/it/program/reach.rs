use serde_json::json;

use super::{Folder, ROUTE_RED};

#[test]
fn reach_draws_the_range_and_lists_it() {
    let folder = Folder::with(&[("m", "..:.\n.#..")]);
    let expected = "A**.\n*#..\n\nReach (*) from 0,0 (A)\nBudget: 3.5\nTiles: 4\n";
    assert_eq!(folder.run("reach m 0,0 3.5").stdout, expected);
    let tiles = json!([{"x": 2, "y": 1, "cost": 0.0}, {"x": 3, "y": 1, "cost": 1.0}]);
    let listed = |moves| {
        folder
            .run(&format!("reach m 2,1 1.5 --json --moves {moves}"))
            .json()
    };
    assert_eq!(listed(4), json!({"tiles": tiles}));
    assert_eq!(listed(8)["tiles"][2]["cost"], 2f64.sqrt());
}

#[test]
fn a_closed_start_exits_1_and_a_bad_budget_2() {
    let folder = Folder::with(&[("m", ".#")]);
    let closed = folder.run("reach m 1,0 3 --json");
    assert_eq!((closed.code, closed.json()), (1, json!({"tiles": []})));
    assert!(
        closed
            .stderr
            .contains("the start 1,0 is on a closed tile (wall)")
    );
    for budget in ["-1", "NaN", "six"] {
        let refused = folder.run(&format!("reach m 0,0 {budget}"));
        assert!(refused.code == 2 && refused.stderr.contains("expected a number, 0 or more"));
    }
}

#[test]
fn the_picture_lightens_and_outlines_the_range() {
    let folder = Folder::with(&[("m", "....")]);
    let (width, pixels) = folder.picture("reach m 0,0 2");
    let middle_row = &pixels[16 * width as usize..];
    let lightened = [199, 224, 176];
    let grass = [0x8f, 0xc2, 0x62];
    assert_eq!(
        [64, 95, 96].map(|x| middle_row[x]),
        [lightened, ROUTE_RED, grass]
    );
}
