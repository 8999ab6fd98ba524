use std::io::{self, Read};

use terrain_map::Grid;

use crate::{as_saved, assert_printable, damaged, grid, legend_of, tiles};

const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GSW\nT@O.\n";

fn error(input: impl Read) -> String {
    Grid::read(input, None).unwrap_err().to_string()
}

#[test]
fn the_moving_ai_legend_costs_one_and_closes_trees_and_out_of_bounds() {
    let grid = grid(MOVING_AI);
    assert_eq!(grid.to_rows().unwrap(), ".GSW\nT@O.\n");
    assert!(grid.terrains().iter().all(|terrain| terrain.cost() == 1));
    let terrains = grid.terrains().iter();
    let blocked = terrains.filter(|terrain| grid.is_blocked(terrain.to_id()));
    assert_eq!(blocked.map(|it| it.symbol()).collect::<String>(), "T@O");
}

#[test]
fn ids_follow_the_map_and_unused_terrains_come_last() {
    let grid = grid("~f\n.~");
    let symbols: String = grid.terrains().iter().map(|it| it.symbol()).collect();
    assert_eq!(symbols, "~f.=:%^w#");
    assert!(grid.is_blocked(grid.terrains().get("wall", 1, '#').to_id()));
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let legend = legend_of("é≈🌲");
    for (text, legend) in [(MOVING_AI, None), ("é≈🌲\n🌲🌲é\n", Some(&legend))] {
        let clean = Grid::read(text.as_bytes(), legend).unwrap();
        assert_eq!(clean.height(), 2);
        let with_cr = text.replace('\n', "\r").into();
        for saved in as_saved(text).into_iter().chain([with_cr]) {
            let read = Grid::read(&saved[..], legend).unwrap();
            assert_eq!(tiles(&read), tiles(&clean), "{saved:?}");
        }
    }
}

#[test]
fn a_crlf_split_between_two_reads_is_one_line_ending() {
    let input = b"..~\r".chain(&b"\n#.x\r\n"[..]);
    assert!(error(input).starts_with("line 2: unknown symbol 'x'"));
}

#[test]
fn case_spacing_and_order_in_the_header_do_not_matter() {
    let loose = "  TYPE\tOctile \n\nWidth   4\nheight 02\n Map\n\n.GSW\nT@O.";
    assert_eq!(tiles(&grid(loose)), tiles(&grid(MOVING_AI)));
}

#[test]
fn a_fault_is_reported_with_its_line_and_cause() {
    #[rustfmt::skip]
    let edits = [
        ("T@O.", "T@O", "line 6: this row has width 3, but the header gives width 4"),
        ("T@O.", "T@O..", "line 6: this row has width 5, but the header gives width 4"),
        ("T@O.", "T@x.", "line 6: unknown symbol 'x' in column 3; the built-in Moving AI legend"),
        ("type", "typ", "line 1: unknown symbol 't' in column 1; the built-in legend for rows"),
        ("T@O.", "T\x1b", "line 6: unknown symbol '\\u{1b}' in column 2"),
        ("T@O.", "\nT@O.", "line 6: a blank line parts the map from line 7"),
        ("height 2", "height 1", "line 6: one row too many: the header gives height 1"),
        ("height 2", "height 3", "line 2: the header gives height 3, but the rows end at line 6"),
        ("height 2", "height 0", "line 2: height `0` is not a whole number above 0"),
        ("height 2", "height -2", "line 2: height `-2` is not a whole number above 0"),
        ("width 4", "width 16385", "line 3: width `16385` is too large: the limit is 16384 x"),
        ("width 4", "width 99999999999", "line 3: width `99999999999` is too large"),
        ("width 4", "height 2", "line 3: expected `width NUMBER` in the header, found `height 2`"),
        ("octile", "octile-corner", "line 1: map type `octile-corner` is not supported"),
        ("octile", "\x1b[2j\u{202e}", "line 1: map type `\\u{1b}[2j\\u{202e}` is not supported"),
        ("type octile\n", "", "line 3: expected `type octile` in the header, found `map`"),
        ("map\n", "", "line 4: expected `map` in the header, found `.GSW`"),
        ("map\n.GSW\nT@O.\n", "", "line 4: expected `map` in the header, found the end"),
        (MOVING_AI, " \n\n", "line 1: the map is empty"),
    ];
    for (old, new, expected) in edits {
        let message = error(MOVING_AI.replace(old, new).as_bytes());
        assert!(message.starts_with(expected), "{message}");
    }
    let unknown = Grid::read("x".as_bytes(), Some(&legend_of("ab"))).unwrap_err();
    assert!(unknown.to_string().ends_with("; the legend has a b"));
    assert!(error(&b"..\n.\xe9"[..]).starts_with("line 2: this is not UTF-8"));
}

#[test]
fn the_size_limit_is_exact() {
    assert_eq!(grid(&".".repeat(16_384)).width(), 16_384);
    assert_eq!(grid(&".\n".repeat(16_384)).height(), 16_384);
    let widest = "🌲".repeat(16_384) + "\r\n";
    let widest = Grid::read(widest.as_bytes(), Some(&legend_of("🌲")));
    assert_eq!(widest.unwrap().width(), 16_384);
    assert!(error(".".repeat(16_385).as_bytes()).starts_with("line 1: the row is too wide"));
    let tall = error(".\n".repeat(16_385).as_bytes());
    assert!(tall.starts_with("line 16385: the map has too many rows"));
}

#[test]
fn endless_input_is_refused() {
    let expected = "line 1: the line is too long: the limit is 66560 bytes";
    assert_eq!(error(io::repeat(0)), expected);
    let blank_lines = MOVING_AI.as_bytes().chain(io::repeat(b'\n'));
    assert!(error(blank_lines).ends_with("too many lines: the limit is 32768"));
}

#[test]
fn a_false_header_allocates_nothing_for_its_claim() {
    let text = "type octile\nheight 16384\nwidth 16384\nmap\n".to_owned() + &".".repeat(16_384);
    let heap = allocation_counter::measure(|| {
        assert!(error(text.as_bytes()).starts_with("line 2: the header gives height 16384"));
    });
    assert!(heap.bytes_max < 500_000, "{heap:?}");
}

#[test]
fn a_loaded_tile_takes_four_bytes() {
    let held = |rows: usize| {
        let text = format!("{}\n", ".".repeat(100)).repeat(rows);
        let mut kept = None;
        allocation_counter::measure(|| kept = Some(grid(&text))).bytes_current
    };
    // The first read also builds the built-in legend.
    held(1);
    assert_eq!(held(301) - held(1), 300 * 100 * 4);
}

#[test]
fn a_missing_file_is_named() {
    let error = Grid::open("no\x1bwhere.map", None).unwrap_err();
    assert!(error.to_string().starts_with("no\\u{1b}where.map: "));
    assert_eq!(error.io_error().unwrap().kind(), io::ErrorKind::NotFound);
    assert_eq!(error.line(), None);
}

#[test]
fn a_damaged_map_never_panics() {
    let pieces = ["\n", "\r", " ", ".", "9", "∅", "\u{202e}", "\x1b", "map\n"];
    let mut rng = fastrand::Rng::with_seed(2);
    let mut accepted = 0;
    for text in [MOVING_AI, "..~\n#f.\n"].repeat(5000) {
        match Grid::read(&damaged(text, &pieces, &mut rng)[..], None) {
            Ok(grid) => {
                accepted += 1;
                let rows = grid.to_rows().unwrap();
                assert_eq!(rows.lines().count(), grid.height() as usize);
            }
            Err(error) => {
                assert!(error.line().is_some_and(|line| line >= 1), "{error}");
                assert_printable(&error.to_string());
            }
        }
    }
    assert!((100..5000).contains(&accepted), "{accepted}");
}

#[test]
fn other_formats_are_refused_by_name() {
    let files: [(&[u8], _); 6] = [
        (b"<tileset name='land'/>", "this is a Tiled tileset; open"),
        (
            include_bytes!("../../docs/map.png"),
            "a PNG picture is not a map; export",
        ),
        (
            b"{\n\t\"__header__\": {\"app\": \"LDtk\"}}",
            "LDtk files are not supported; have",
        ),
        (
            include_bytes!("../../maps/skirmish.tmx"),
            "this looks like a Tiled map",
        ),
        (b"{ \"height\": 6,", "this looks like a Tiled map"),
        (b"1,2,-1\n", "this looks like CSV"),
    ];
    for (file, expected) in files {
        assert!(error(file).contains(expected), "{}", error(file));
    }
}

#[test]
fn rows_that_resemble_another_format_are_still_rows() {
    let legend = legend_of("{1,<map");
    for rows in ["1,1\n", "<map\n"] {
        let grid = Grid::read(rows.as_bytes(), Some(&legend)).unwrap();
        assert_eq!(grid.to_rows().unwrap(), rows);
    }
    let ragged = Grid::read("1,1\n1,".as_bytes(), Some(&legend)).unwrap_err();
    assert!(ragged.to_string().starts_with("line 2: this row has width"));
}
