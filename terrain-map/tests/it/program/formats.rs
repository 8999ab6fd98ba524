use std::fs::File;

use super::{Folder, Outcome};

const TMX: &str = include_str!("../../../maps/skirmish.tmx");

#[test]
fn the_format_goes_by_the_extension_or_the_flag() {
    let folder = Folder::with(&[("a.TMX", TMX), ("a", TMX), ("b.csv", "1,2"), ("b", "1,2")]);
    let cells = |args| folder.run(&format!("show {args} --json")).json()["cells"].clone();
    assert_eq!([cells("a.TMX"), cells("a --format tiled")], [84, 84]);
    assert_eq!([cells("b.csv"), cells("b --format csv")], [2, 2]);
    assert_eq!(cells("a.TMX --layer Works"), 8);
    for (args, cause) in [
        (
            "show a",
            "a: line 1: this looks like a Tiled map; read it with `--format tiled`",
        ),
        (
            "show b.csv --format rows",
            "b.csv: line 1: this looks like CSV",
        ),
        ("show b.csv --layer Works", "only a Tiled map has layers"),
        ("show --format csv", "name a map"),
        ("show none.csv", "none.csv: "),
    ] {
        let Outcome { code, stderr, .. } = folder.run(args);
        assert!(code == 2 && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::with(&[("rows", "..."), ("csv", "1,2"), ("tiled", TMX)]);
    let run = |file, args: &str| {
        let input = File::open(folder.0.path().join(file)).unwrap();
        Outcome::of(folder.command(args).stdin(input))
    };
    for (format, cells) in [("rows", 3), ("csv", 2), ("tiled", 84)] {
        let shown = run(format, &format!("show - --json --format {format}"));
        assert_eq!(shown.json()["cells"], cells);
    }
    assert!(
        run("rows", "route - 0,0 9,0")
            .stderr
            .contains("standard input: 9,0 is off")
    );
}

#[test]
fn a_file_that_is_not_what_its_name_says_is_not_tried_as_rows() {
    let folder = Folder::with(&[("m.csv", "..~"), ("m.json", "..~"), ("m.png", "..~")]);
    for (file, cause) in [
        ("m.csv", "is not a tile number"),
        ("m.json", "neither Tiled's XML"),
    ] {
        let Outcome { code, stderr, .. } = folder.run(&format!("show {file}"));
        assert!(
            code == 2 && stderr.contains(cause) && stderr.contains("give --format"),
            "{stderr}"
        );
        assert_eq!(folder.run(&format!("show {file} --format rows")).code, 0);
    }
    assert_eq!(folder.run("show m.png").code, 0);
}

#[test]
fn a_route_on_a_csv_table_needs_a_legend_or_no_walls() {
    let legend = "terrain = [{ name = 'a', cost = 1, tiles = 'rest' }]";
    let folder = Folder::with(&[("m.csv", "1,2"), ("l", legend)]);
    for (command, code) in [
        ("route m.csv 0,0 1,0", 2),
        ("reach m.csv 0,0 1", 2),
        ("show m.csv", 0),
    ] {
        let asked = folder.run(command);
        assert!(asked.code == code && asked.stderr.contains("--legend FILE, or give --no-walls"));
        for flag in ["--no-walls", "--legend l"] {
            let Outcome { code, stderr, .. } = folder.run(&format!("{command} {flag}"));
            assert_eq!((code, &*stderr), (0, ""));
        }
    }
}
