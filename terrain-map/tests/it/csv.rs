use std::io;

use terrain_map::Grid;

use crate::{as_saved, assert_printable, damaged, legend, names};

const TABLE: &str = "0,12,-1\n-1,7,0\n";

fn read(text: impl AsRef<[u8]>) -> Grid {
    Grid::read_csv(text.as_ref(), None).unwrap()
}

fn error(input: impl io::Read) -> String {
    Grid::read_csv(input, None).unwrap_err().to_string()
}

#[test]
fn without_a_legend_each_number_is_a_terrain() {
    let grid = read(TABLE);
    assert_eq!(names(&grid), "0,12,- / -,7,0");
    let terrain = grid.get(1, 0).unwrap();
    assert_eq!((terrain.name(), terrain.cost()), ("tile 12", 1));
    assert_eq!(grid.to_rows().unwrap(), "tT∅\n∅at\n");
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let forms = [
        "0;12;-1\n;7;0",
        "0;12;\u{2212}1\n;7;0",
        "0\t12\t\n\t7\t0",
        "0 12 -1\n -1  7  0 ",
        "\"0\",\"12\",\"\"\n\"-1\",\"7\",\"0\"",
        " 0 , \"12\" , -1 \n\t,\t7,\t0",
        "0,12,,\n,7,0,\n",
        "0,12,-1,\n-1,7,0\n",
        "0,12,-1\n-1,7,0,\n",
        "0,12,-1\r\r\n-1,7,0\r\r\n",
        "0,12,-1\r-1,7,0\r",
        "sep=;\n0,0;12,00;-1\n;7;0",
        "0.0,12.0,\n,7.0,0.0",
        // Flipped, as Tiled exports them and as it stores them.
        "-2147483648,1073741836,-1\n-1,4026531847,-268435456",
    ];
    for saved in forms.map(Vec::from).into_iter().chain(as_saved(TABLE)) {
        assert_eq!(read(&saved), read(TABLE), "{:?}", str::from_utf8(&saved));
    }
}

#[test]
fn empty_cells_keep_their_places() {
    assert_eq!(names(&read("1,-1\n2,-1")), "1,- / 2,-");
    assert_eq!(names(&read(",,\n,1,2\n,,")), "-,-,- / -,1,2 / -,-,-");
    assert_eq!(names(&read("\t\n1\t2\n\t\n")), "-,- / 1,2 / -,-");
    assert_eq!(names(&read("\n1\n\n\"\"\n2\n\n")), "1 / - / - / 2");
}

#[test]
fn a_legend_says_what_each_number_is() {
    let legend = legend(
        "terrain = [
            { name = 'wall', blocked = true, tiles = [7] },
            { name = 'grass', cost = 2, tiles = [0, 12] },
        ]",
    );
    let grid = Grid::read_csv(TABLE.as_bytes(), Some(&legend)).unwrap();
    assert_eq!(names(&grid), "grass,grass,- / -,wall,grass");
    assert!(grid.is_blocked(grid.get(1, 1).unwrap().to_id()));
    let error = Grid::read_csv("0,0\n7,8".as_bytes(), Some(&legend)).unwrap_err();
    let expected = "line 2: tile 8 at 1,1 is in no terrain's `tiles` in the legend";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn a_fault_is_reported_with_its_line_and_cause() {
    #[rustfmt::skip]
    let cases = [
        ("1,2\n3", "line 2: this row has width 1, but the rows above have width 2"),
        ("1,2\n\n3,4,5", "line 3: this row has width 3, but the rows above have width 2"),
        ("1,2,\n3,4\n5,6,7", "line 3: this row has width 3, but the rows above have width 2"),
        ("1,2,\n5,6,7\n3,4", "line 3: this row has width 2, but the rows above have width 3"),
        ("a,b\n1,2", "line 1: `a` in column 1 is not a tile number, -1 or an empty cell; a map has no"),
        ("1,2\n3,-2", "line 2: `-2` in column 2 is not a tile number"),
        ("1,4294967296", "line 1: `4294967296` in column 2 is not"),
        ("1;1.000", "line 1: `1.000` in column 2 is not"),
        ("1,2\n3,\"4\n5,6", "line 2: a quote is opened and not closed"),
        (" \n", "line 1: the map is empty"),
        ("<map/>", "line 1: this looks like a Tiled map"),
    ];
    for (text, expected) in cases {
        let message = error(text.as_bytes());
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn the_limits_are_exact() {
    assert_eq!(read("\"-2147483645\", ".repeat(16_384)).width(), 16_384);
    assert_eq!(read("1\n".repeat(16_384)).height(), 16_384);
    assert!(error("1,".repeat(16_385).as_bytes()).starts_with("line 1: the row is too wide"));
    assert!(error("1\n".repeat(16_385).as_bytes()).starts_with("line 16385: the map has too many"));
    assert!(error(io::repeat(b'"')).ends_with("the limit is 263168 bytes"));
    let cells =
        |count: u32| (0..count).map(|n| format!("{n}{}", if n % 8 == 7 { '\n' } else { ',' }));
    let distinct = |count| cells(count).collect::<String>();
    assert_eq!(read(distinct(65_536)).terrains().count(), 65_536);
    assert!(error(distinct(65_544).as_bytes()).ends_with("no symbol: the limit is 65536"));
}

#[test]
fn a_damaged_table_never_panics() {
    let pieces = [
        "\n", "\r", ",", ";", "\t", " ", "\"", "-", "9", "\u{202e}", "\u{feff}",
    ];
    let mut rng = fastrand::Rng::with_seed(7);
    let mut accepted = 0;
    for text in [TABLE, "1;2;\n\"3\";;\n", "1\n2\n"].repeat(1500) {
        match Grid::read_csv(&damaged(text, &pieces, &mut rng)[..], None) {
            Ok(grid) => accepted += usize::from(grid.to_rows().is_ok()),
            Err(error) => assert_printable(&error.to_string()),
        }
    }
    assert!((500..4000).contains(&accepted), "{accepted}");
}
