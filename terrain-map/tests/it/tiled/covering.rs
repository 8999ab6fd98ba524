//! Which tiles a shape covers.

use std::f64::consts::TAU;

use serde_json::{Value, json};
use terrain_map::TiledReader;

use super::walls::{closed, plan};

/// A map of 4 x 3 tiles of 10 pixels, with these objects in a layer `a`.
fn with_objects(objects: &str) -> String {
    let floor = ["1"; 12].join(",");
    format!(
        r#"<map width="4" height="3" tilewidth="10" tileheight="10">
           <layer><data encoding="csv">{floor}</data></layer>
           <objectgroup name="a">{objects}</objectgroup></map>"#
    )
}

fn covered(attributes: &str, shape: &str) -> String {
    closed(
        &with_objects(&format!("<object {attributes}>{shape}</object>")),
        "a",
    )
}

fn in_box([x, y, width, height]: [f64; 4], shape: &str) -> String {
    covered(
        &format!("x='{x}' y='{y}' width='{width}' height='{height}'"),
        shape,
    )
}

#[test]
fn a_rectangle_covers_by_the_three_rules() {
    for (rectangle, expected) in [
        // Centres, with the top and left edges.
        ([10.0, 10.0, 20.0, 10.0], "..../.##./...."),
        ([5.0, 5.0, 20.0, 20.0], "##../##../...."),
        ([30.0, 20.0, -20.0, -10.0], "..../.##./...."),
        ([8.0, 8.0, 14.0, 14.0], "..../.#../...."),
        // No centre, so the tiles that it passes through.
        ([8.0, 8.0, 4.0, 4.0], "##../##../...."),
        ([10.0, 0.0, 4.0, 20.0], ".#../.#../...."),
        // On a border, the right or the lower tile.
        ([20.0, 0.0, 0.0, 20.0], "..#./..#./...."),
        ([0.0, 10.0, 20.0, 0.0], "..../##../...."),
        // A point.
        ([15.0, 15.0, 0.0, 0.0], "..../..../...."),
        // It holds centres beside the map, so grazing the map closes nothing.
        ([-10.0, 0.0, 12.0, 30.0], "..../..../...."),
    ] {
        assert_eq!(in_box(rectangle, ""), expected, "{rectangle:?}");
    }
    let turned = covered("x='25' y='5' width='20' height='20' rotation='90'", "");
    assert_eq!(turned, "##../##../....");
}

#[test]
fn other_shapes_cover_less_than_their_boxes() {
    assert_eq!(
        in_box([0.0, 0.0, 40.0, 30.0], "<ellipse/>"),
        ".##./####/.##."
    );
    assert_eq!(
        in_box([0.0, 0.0, 40.0, 30.0], "<capsule/>"),
        "####/####/####"
    );
    assert_eq!(
        in_box([2.0, 2.0, 36.0, 26.0], "<capsule/>"),
        ".##./####/.##."
    );
    assert_eq!(
        in_box([0.0, 0.0, 40.0, 30.0], "<text>a</text>"),
        "..../..../...."
    );
    assert_eq!(
        covered("", "<polyline points='0,0 30,30'/>"),
        "#.../.#../..#."
    );
    assert_eq!(
        covered("", "<polygon points='5,5 25,5 25,25'/>"),
        "##../.#../...."
    );
    // The thin arm holds no centre, and must not leak.
    let with_arm = "<polygon points='0,0 10,0 10,7 40,7 40,9 0,9'/>";
    assert_eq!(covered("", with_arm), "####/..../....");
}

#[test]
fn a_tile_object_lies_by_its_tilesets_alignment() {
    let aligned = |tileset: &str, size: &str| {
        let map = with_objects(&format!("<object gid='2' x='20' y='15' {size}/>"));
        let tileset = format!("<tileset firstgid='1' {tileset}</tileset><layer>");
        closed(&map.replace("<layer>", &tileset), "a")
    };
    let size = "width='20' height='12'";
    for (alignment, expected) in [
        ("unspecified", "..##/..../...."),
        ("topleft", "..../..##/..##"),
        ("top", "..../.##./.##."),
        ("topright", "..../##../##.."),
        ("left", "..../..##/...."),
        ("center", "..../.##./...."),
        ("right", "..../##../...."),
        ("bottomleft", "..##/..../...."),
        ("bottom", ".##./..../...."),
        ("bottomright", "##../..../...."),
    ] {
        assert_eq!(
            aligned(&format!("objectalignment='{alignment}'>"), size),
            expected
        );
    }
    assert!(aligned("objectalignment='middle'>", size).ends_with("`objectalignment` `middle`"));
    assert_eq!(
        aligned("tilewidth='20' tileheight='10'>", ""),
        "..##/..../...."
    );
    let own_image =
        "tilewidth='20' tileheight='10'><tile id='1'><image width='10' height='10'/></tile>";
    assert_eq!(aligned(own_image, ""), "..#./..../....");
}

#[test]
fn size_and_place_take_no_time() {
    for far in [1e9, 1e18, 1e300] {
        for shape in ["", "<ellipse/>", "<capsule/>"] {
            assert_eq!(
                in_box([-far, -far, 2.0 * far, 2.0 * far], shape),
                "####/####/####"
            );
            assert_eq!(in_box([far, -far, far, 2.0 * far], shape), "..../..../....");
        }
        assert_eq!(in_box([-far, 11.0, 2.0 * far, 2.0], ""), "..../####/....");
        let diagonal = format!("<polyline points='0,0 {far},{far}'/>");
        assert_eq!(covered("", &diagonal), "#.../.#../..#.");
    }
}

/// A map of one column and the most rows, with these objects in a layer `a`.
fn tall(objects: &str) -> String {
    let map = with_objects(objects).replace(&["1"; 12].join(","), "");
    map.replace(r#"width="4" height="3""#, r#"width="1" height="16384""#)
}

#[test]
fn the_limits_are_stated() {
    let points = |count| format!("<polyline points='{}'/>", "1,1 ".repeat(count));
    assert_eq!(covered("", &points(1 << 20)), "..../..../....");
    assert!(covered("", &points((1 << 20) + 1)).ends_with("limit of 1048576 points"));
    let objects = "<object/>".repeat((1 << 20) + 1);
    assert!(closed(&with_objects(&objects), "a").ends_with("limit of 1048576 objects"));

    let objects = format!("[{}{{}}]", "{},".repeat(1 << 20));
    assert!(closed(&format!("{{\"layers\": {objects}"), "a").contains("limit of 1048576 objects"));

    let zigzag = |x| {
        let points = format!("{x},0 {x},163840 ").repeat(2100);
        closed(
            &tall(&format!("<object><polygon points='{points}'/></object>")),
            "a",
        )
    };
    assert!(zigzag(2).ends_with("outlines over the limit of 67108864 tiles"));
    // Beside the map, the same outline is no work.
    assert!(zigzag(-900).starts_with("-/-/"));

    let whole = "<object width='1e9' height='1e9'/>".repeat(257);
    let large = tall(&whole)
        .replace("16384", "4096")
        .replace(r#""1""#, r#""4096""#);
    assert!(closed(&large, "a").ends_with("limit of 4294967296 tiles"));
}

#[test]
fn a_coordinate_that_is_no_finite_number_is_an_error() {
    let expected = "line 3: an object in layer `a` has a coordinate that is not a finite number";
    for attributes in [
        "x='NaN'",
        "y='1e999'",
        "width='wide'",
        "height='-inf'",
        "rotation='a'",
    ] {
        assert_eq!(covered(attributes, ""), expected);
    }
    for points in ["0,0 nan,1", "0,0 1", "0,0 1,2,3"] {
        assert_eq!(
            covered("", &format!("<polygon points='{points}'/>")),
            expected
        );
    }
    let offset = with_objects("<object/>").replace("name=", "offsetx='inf' name=");
    assert_eq!(closed(&offset, "a"), expected);
    let huge = with_objects("<object x='1e308' width='1e308' height='1'/>");
    assert!(closed(&huge.replace("\"10\"", "\"1\""), "a").starts_with(expected));
    assert!(
        closed(&huge.replace("tilewidth", "x"), "a").ends_with("`tilewidth` and a `tileheight`")
    );

    for object in [json!({"x": "5"}), json!({"polygon": [{"x": 1}]})] {
        let layers = json!([
            {"type": "tilelayer"},
            {"type": "objectgroup", "name": "a", "objects": [object]},
        ]);
        assert!(
            closed(&super::walls::tmj(layers, json!([])), "a").contains("not as Tiled writes it")
        );
    }
}

type Point = (f64, f64);

const SIDE: i32 = 8;
const TILE: Point = (24.0, 14.0);
const SKEW: Point = (5.0, -3.0);

/// One object at random, as Tiled would save it and as a polygon in tiles.
struct Case {
    map: Value,
    outline: Vec<Point>,
    is_closed: bool,
}

impl Case {
    fn new(rng: &mut fastrand::Rng) -> Self {
        let mut between = |low: f64, high: f64| low + rng.f64() * (high - low);
        let position = (between(0.0, 110.0), between(0.0, 110.0));
        let offset = (between(-20.0, 20.0), between(-20.0, 20.0));
        let width = between(1.0, 11.0).powi(2);
        let height = between(1.0, 8.0).powi(2);
        let rotation = between(-360.0, 360.0) * between(0.0, 3.0).floor().min(1.0);
        let points = [(); 4].map(|()| (between(-width, width), between(-height, height)));
        let kinds = [
            "rectangle",
            "ellipse",
            "capsule",
            "polygon",
            "polyline",
            "gid",
        ];
        let kind = rng.choice(kinds).unwrap();
        let orientation = rng.choice(["orthogonal", "isometric", "oblique"]).unwrap();
        let origin = rng.choice([(0, 0), (-3, 2)]).unwrap();

        let mut object = json!({
            "x": position.0, "y": position.1, "width": width, "height": height, "rotation": rotation,
        });
        object[kind] = match kind {
            "polygon" | "polyline" => points
                .iter()
                .map(|it| json!({"x": it.0, "y": it.1}))
                .collect(),
            "gid" => json!(1),
            _ => json!(true),
        };
        let left = if orientation == "isometric" {
            -width / 2.0
        } else {
            0.0
        };
        let corners = |x, y| {
            vec![
                (x, y),
                (x + width, y),
                (x + width, y + height),
                (x, y + height),
            ]
        };
        let local = match kind {
            "rectangle" => corners(0.0, 0.0),
            "gid" => corners(left, -height),
            "ellipse" => rounded((width, height), (width / 2.0, height / 2.0)),
            "capsule" => rounded(
                (width, height),
                (width.min(height) / 2.0, width.min(height) / 2.0),
            ),
            _ => points.to_vec(),
        };
        let anchor = to_screen(orientation, position);
        let (sin, cos) = rotation.to_radians().sin_cos();
        let in_tiles = |point| {
            let (x, y) = if kind == "gid" {
                point
            } else {
                to_screen(orientation, point)
            };
            let turned = (x * cos - y * sin, x * sin + y * cos);
            let screen = (
                anchor.0 + offset.0 + turned.0,
                anchor.1 + offset.1 + turned.1,
            );
            let (x, y) = to_tiles(orientation, screen);
            (x - f64::from(origin.0), y - f64::from(origin.1))
        };
        let chunk = json!({"x": origin.0, "y": origin.1, "width": SIDE, "height": SIDE, "data": vec![1; 64]});
        let objects = json!({"type": "objectgroup", "offsety": offset.1, "objects": [object]});
        Self {
            map: json!({
                "orientation": orientation, "infinite": true, "tilewidth": TILE.0, "tileheight": TILE.1,
                "skewx": SKEW.0, "skewy": SKEW.1,
                "layers": [
                    {"type": "tilelayer", "chunks": [chunk]},
                    {"type": "group", "name": "a", "offsetx": offset.0, "layers": [objects]},
                ],
            }),
            outline: local.into_iter().map(in_tiles).collect(),
            is_closed: kind != "polyline",
        }
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        let next = self.outline.iter().cycle().skip(1);
        let count = self.outline.len() - usize::from(!self.is_closed);
        self.outline.iter().copied().zip(next.copied()).take(count)
    }

    /// Where the outline crosses a row, or with `is_column` a column.
    fn crossings(&self, at: f64, is_column: bool) -> Vec<f64> {
        let turned = |(x, y): Point| if is_column { (y, x) } else { (x, y) };
        let edges = self.edges().map(|(a, b)| (turned(a), turned(b)));
        let crossing = edges.filter(|(a, b)| (a.1 < at) != (b.1 < at));
        crossing
            .map(|(a, b)| a.0 + (at - a.1) / (b.1 - a.1) * (b.0 - a.0))
            .collect()
    }

    /// The rules, tile by tile: the plan, and the number of the rule that closes each tile.
    fn expected(&self) -> (String, Vec<usize>) {
        const AROUND: i32 = 16;
        let centre = |n: i32| f64::from(n) + 0.5;
        let lines = || -AROUND..SIDE + AROUND;
        let rows: Vec<_> = lines().map(|y| self.crossings(centre(y), false)).collect();
        let holds = |x: i32, y: i32| {
            let before = rows[(y + AROUND) as usize]
                .iter()
                .filter(|&&it| it < centre(x));
            self.is_closed && before.count() % 2 == 1
        };
        let holds_any = lines().any(|y| lines().any(|x| holds(x, y)));
        let rule = |x: i32, y: i32| {
            let is_in = |at: f64, tile: i32| at.floor() == f64::from(tile);
            let crosses = |at, is_column, tile| {
                self.crossings(at, is_column)
                    .into_iter()
                    .filter(move |&it| is_in(it, tile))
            };
            let is_passed = || {
                self.outline
                    .iter()
                    .any(|it| is_in(it.0, x) && is_in(it.1, y))
                    || [y, y + 1]
                        .iter()
                        .any(|&it| crosses(it.into(), false, x).count() > 0)
                    || [x, x + 1]
                        .iter()
                        .any(|&it| crosses(it.into(), true, y).count() > 0)
            };
            let toward = |at: f64, tile| {
                if at < centre(tile) {
                    tile - 1
                } else {
                    tile + 1
                }
            };
            let leaks = || {
                crosses(centre(y), false, x).any(|it| !holds(toward(it, x), y))
                    || crosses(centre(x), true, y).any(|it| !holds(x, toward(it, y)))
            };
            [holds(x, y), !holds_any && is_passed(), leaks()]
                .iter()
                .position(|&it| it)
        };
        let rules: Vec<_> = (0..SIDE * SIDE)
            .map(|it| rule(it % SIDE, it / SIDE))
            .collect();
        let row =
            |rules: &[Option<usize>]| rules.iter().map(|it| it.map_or('.', |_| '#')).collect();
        let rows: Vec<String> = rules.chunks(SIDE as usize).map(row).collect();
        (rows.join("/"), rules.into_iter().flatten().collect())
    }
}

fn rounded(size: Point, radii: Point) -> Vec<Point> {
    const POINTS: u32 = 1000;
    let point = |step| {
        let (sin, cos) = ((f64::from(step) + 0.5) / f64::from(POINTS) * TAU).sin_cos();
        let x = if cos < 0.0 { radii.0 } else { size.0 - radii.0 };
        let y = if sin < 0.0 { radii.1 } else { size.1 - radii.1 };
        (x + radii.0 * cos, y + radii.1 * sin)
    };
    (0..POINTS).map(point).collect()
}

fn to_screen(orientation: &str, (x, y): Point) -> Point {
    match orientation {
        "isometric" => ((x - y) * TILE.0 / TILE.1 / 2.0, (x + y) / 2.0),
        "oblique" => (x + y * SKEW.0 / TILE.1, y + x * SKEW.1 / TILE.0),
        _ => (x, y),
    }
}

fn to_tiles(orientation: &str, (x, y): Point) -> Point {
    let area = TILE.0 * TILE.1 - SKEW.0 * SKEW.1;
    match orientation {
        "isometric" => (y / TILE.1 + x / TILE.0, y / TILE.1 - x / TILE.0),
        "oblique" => (
            (x * TILE.1 - y * SKEW.0) / area,
            (y * TILE.0 - x * SKEW.1) / area,
        ),
        _ => (x / TILE.0, y / TILE.1),
    }
}

#[test]
fn random_shapes_cover_what_the_rules_say_tile_by_tile() {
    let mut rng = fastrand::Rng::with_seed(20);
    let mut tiles_by_rule = [0; 3];
    let reader = TiledReader::new().blocked_by("a");
    for _ in 0..1500 {
        let case = Case::new(&mut rng);
        let (expected, rules) = case.expected();
        let grid = reader.read(case.map.to_string().as_bytes(), "").unwrap();
        assert_eq!(plan(&grid), expected, "{}", case.map);
        rules.into_iter().for_each(|rule| tiles_by_rule[rule] += 1);
    }
    assert!(
        tiles_by_rule.iter().all(|&it| it > 200),
        "{tiles_by_rule:?}"
    );
}

/// Here the corners lie on centres and borders, which random fractions never do.
#[test]
fn no_route_gets_through_a_wall_however_it_meets_the_grid() {
    let mut rng = fastrand::Rng::with_seed(21);
    let floor = vec![1; 64];
    for _ in 0..2000 {
        let mut y = -10;
        let mut line = vec![(rng.i32(4..=12) * 5, y)];
        while y < 90 {
            y += rng.i32(0..7) * 5;
            line.push((rng.i32(4..=12) * 5, y));
        }
        let thickness = rng.choice([0, 1, 5]).unwrap();
        let kind = rng.choice(["polyline", "polygon"]).unwrap();
        let back = line.iter().rev().map(|&(x, y)| (x + thickness, y));
        let is_lying = rng.bool();
        let point = |(x, y)| {
            if is_lying {
                json!({"x": y, "y": x})
            } else {
                json!({"x": x, "y": y})
            }
        };
        let points: Value = line.iter().copied().chain(back).map(point).collect();
        let map = json!({"width": 8, "height": 8, "tilewidth": 10, "tileheight": 10, "layers": [
            {"type": "tilelayer", "data": floor},
            {"type": "objectgroup", "name": "a", "objects": [{kind: points}]},
        ]});
        let grid = TiledReader::new()
            .blocked_by("a")
            .read(map.to_string().as_bytes(), "")
            .unwrap();
        let found = grid.search().route((0, 0), (7, 7));
        assert_eq!(found, Err(terrain_map::RouteError::Unreachable), "{map}");
    }
}
