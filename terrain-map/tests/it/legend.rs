use std::io;

use terrain_map::{Grid, Legend};

use crate::{as_saved, assert_printable, damaged, entry, legend};

const LEGEND: &str = r##"[[terrain]]
name = "forêt"
cost = 4
symbol = "🌲"
color = "green"

[[terrain]]
name = "wall"
cost = 0
symbol = "#"
blocked = true
color = "#0a141e"
"##;

#[test]
fn a_legend_reads_the_same_however_it_was_saved() {
    for saved in as_saved(LEGEND) {
        let legend = Legend::read(&saved[..]).unwrap();
        let grid = Grid::read("🌲#".as_bytes(), Some(&legend)).unwrap();
        let [forest, wall] = [0, 1].map(|x| grid.get(x, 0).unwrap());
        assert_eq!((forest.name(), forest.cost()), ("forêt", 4));
        let details =
            [forest, wall].map(|it| (grid.is_blocked(it.to_id()), grid.color(it.to_id())));
        let expected = [(false, Some([0, 128, 0])), (true, Some([10, 20, 30]))];
        assert_eq!(details, expected);
    }
}

#[test]
fn a_legend_replaces_the_built_in_one() {
    let legend = Legend::read(entry("taiga", 7, "T").as_bytes()).unwrap();
    let map = "type octile\nheight 1\nwidth 1\nmap\nT";
    let grid = Grid::read(map.as_bytes(), Some(&legend)).unwrap();
    let taiga = grid.get(0, 0).unwrap();
    assert_eq!((taiga.cost(), grid.is_blocked(taiga.to_id())), (7, false));
    assert_eq!(grid.terrains().count(), 1);
}

#[test]
fn a_fault_is_reported_with_its_line_and_cause() {
    #[rustfmt::skip]
    let edits = [
        ("\"#\"", "\"🌲\"", "line 10: symbol '🌲' is given twice, first on line 4"),
        ("\"#\"", "\"##\"", "line 10: symbol must be one character, but \"##\" has 2"),
        ("\"#\"", "\"\"", "line 10: symbol must be one character"),
        ("\"#\"", "\"\\u001b\"", "line 10: symbol '\\u{1b}' is a control character"),
        ("\"#\"", "\"∅\"", "line 10: symbol '∅' is a control character or marks empty tiles"),
        ("blocked", "bloked", "line 11: unknown field `bloked`"),
        ("blocked", "\"\\u001b[2J\"", "line 11: unknown field `\\u{1b}[2J`"),
        ("[[terrain]]", "[[terrains]]", "line 1: unknown field `terrains`"),
        ("cost = 4\n", "", "line 1: missing field `cost`"),
        ("symbol = \"#\"\n", "", "line 7: missing field `symbol`, or else `tiles`"),
        ("cost = 0", "cost = 99999999999999999999", "line 9: cost must be a whole number"),
        ("\"wall\"", "99999999999999999999", "line 8: invalid type: integer `99999999999999999999`, "),
        ("cost = 0", "tiles = 3", "line 9: tiles must be a list such as [3, 4]"),
        ("cost = 0", "tiles = [-1]", "line 9: tiles must be a list"),
        ("cost = 0", "tiles = [268435456]", "line 9: tiles must be a list"),
        ("cost = ", "tiles = [7]\ncost = ", "line 10: tile 7 is given twice, first on line 3"),
        ("cost = 0", "data = 3", "line 9: invalid type: integer `3`, expected a map"),
        ("cost = 0", "cost = -1", "line 9: cost must be a whole number from 0 to 4294967295"),
        ("cost = 0", "cost = 1.5", "line 9: cost must be a whole number"),
        ("cost = 0", "cost = '0'", "line 9: cost must be a number, written without quotes"),
        (LEGEND, "[terrain]", "line 1: invalid type: map, expected tables headed [[terrain]]"),
        ("green", "grean", "line 5: color \"grean\" is not a CSS colour"),
        ("\"wall\"", "\"wall", "line 8: "),
        (LEGEND, "", "line 1: the legend has no [[terrain]] table"),
    ];
    for (old, new, expected) in edits {
        let error = Legend::read(LEGEND.replace(old, new).as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}

#[test]
fn an_exact_repeat_of_an_entry_is_refused_too() {
    let error = Legend::read(entry("a", 1, ".").repeat(2).as_bytes()).unwrap_err();
    let expected = "line 8: symbol '.' is given twice, first on line 4";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn other_encodings_and_endless_input_are_refused() {
    let latin1 = Legend::read(&b"[[terrain]]\nname = \"for\xeat\""[..]).unwrap_err();
    assert!(latin1.to_string().starts_with("line 2: this is not UTF-8"));
    let endless = Legend::read(io::repeat(b'#')).unwrap_err();
    assert!(endless.to_string().ends_with("over the limit of 8 MiB"));
}

#[test]
fn a_damaged_legend_never_panics() {
    let pieces = ["\n", "\"", "[", "=", "é", "(", "\u{202e}", "\\u001b"];
    let mut rng = fastrand::Rng::with_seed(3);
    let results = (0..3000).map(|_| Legend::read(&damaged(LEGEND, &pieces, &mut rng)[..]));
    let errors: Vec<_> = results.filter_map(Result::err).collect();
    assert!((1000..2990).contains(&errors.len()), "{}", errors.len());
    for error in errors {
        assert_printable(&error.to_string());
    }
}

fn error(toml: &str) -> String {
    Legend::read(toml.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_blocked_terrain_needs_no_cost_and_transparent_is_no_color() {
    let toml = LEGEND
        .replace("cost = 0\n", "")
        .replace("#0a141e", "transparent");
    let grid = Grid::read("#".as_bytes(), Some(&legend(&toml))).unwrap();
    let wall = grid.get(0, 0).unwrap();
    assert_eq!((wall.cost(), grid.color(wall.to_id())), (1, None));
}

#[test]
fn chosen_symbols_differ_from_each_other_and_from_those_given() {
    let numbered = (0..500).map(|n| format!("[[terrain]]\nname='a'\ncost=1\ntiles=[{n}]\n"));
    let legend = legend(&(numbered.collect::<String>() + &entry("last", 1, "a")));
    let row: Vec<_> = (0..500).map(|n| n.to_string()).collect();
    let grid = Grid::read_csv(row.join(",").as_bytes(), Some(&legend)).unwrap();
    assert_eq!(grid.terrains().count(), 501);
    let rows = grid.to_rows().unwrap();
    assert!(!rows.contains('a'));
    assert_eq!(Grid::read(rows.as_bytes(), Some(&legend)).unwrap(), grid);
}

#[test]
fn terrains_may_be_inline_tables_or_arrays() {
    for toml in [
        "terrain = [{ name = 'a', cost = 2, symbol = '.' }]",
        "terrain = [['a', 2, '.', false, 'red']]",
    ] {
        let grid = Grid::read(".".as_bytes(), Some(&legend(toml))).unwrap();
        assert_eq!(grid.get(0, 0).unwrap().cost(), 2);
    }
}

#[test]
fn errors_quote_little_of_a_long_input() {
    let long = "x\u{202e}".repeat(50_000);
    for (old, quotes) in [("🌲", ""), ("green", ""), ("blocked", "'"), ("true", "'")] {
        let message = error(&LEGEND.replace(old, &format!("{quotes}{long}{quotes}")));
        assert!(
            message.contains("x\\u{202e}x") && message.len() < 200,
            "{message}"
        );
    }
}

#[test]
fn the_limit_on_nesting_is_exact() {
    // The header takes two levels.
    let data = |line: String| format!("{}[terrain.data]\nratio = 1.5\n{line}", entry("a", 1, "."));
    let shapes: [fn(usize) -> String; 3] = [
        |n| format!("{}z = 0.5", "a.".repeat(n)),
        |n| format!("a = {}0.5, 0.5{}", "[".repeat(n), "]".repeat(n)),
        |n| format!("a = {}0.5{}", "{ b = 0.5, a = ".repeat(n), "}".repeat(n)),
    ];
    for shape in shapes {
        legend(&data(shape(14)));
        let expected = "line 7: keys and values are nested deeper than the limit of 16 levels";
        assert_eq!(error(&data(shape(15))), expected);
    }
}

#[test]
fn a_legend_of_countless_tables_is_refused_before_it_is_parsed() {
    let lines = |count, rest: &str| (0..count).map(|n| format!("k{n}{rest}\n")).collect();
    let cases: [(String, _); 4] = [
        (
            "x = 1 [\n".to_owned() + &"[a.b.c.d]\n".repeat(99_999),
            "limit of 65536",
        ),
        (lines(6000, &(".a".repeat(78) + "=1")), "limit of 16 levels"),
        (lines(40_000, ".a.a.a.a.a.a.a.a=1"), "limit of 65536"),
        (lines(500_001, "={}"), "limit of 500000"),
    ];
    for (toml, limit) in cases {
        let heap = allocation_counter::measure(|| assert!(error(&toml).ends_with(limit)));
        assert!(heap.bytes_max < 4 * toml.len() as u64, "{heap:?}");
    }
}

#[test]
fn the_legend_and_the_table_in_the_docs_load() {
    let page = include_str!("../../docs/formats.md");
    let block = |kind: &str| {
        page.split(kind)
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap()
    };
    let grid = Grid::read_csv("3,4,7".as_bytes(), Some(&legend(block("```toml")))).unwrap();
    assert_eq!(grid.to_rows().unwrap(), "ffw\n");
    let grid = Grid::read_csv(block("```text").as_bytes(), None).unwrap();
    assert_eq!(crate::names(&grid), "0,0,12,- / 0,7,12,12");
}
