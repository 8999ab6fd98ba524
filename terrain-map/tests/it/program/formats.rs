use std::fs::File;

use super::{Folder, Outcome};
use crate::entry;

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
fn rows_load_under_any_name() {
    let legend = entry("a", 1, "1") + &entry("b", 1, ",");
    let files = [
        ("m.csv", "1,1"),
        ("m.json", "..~"),
        ("m.png", "..~"),
        ("l", &legend),
    ];
    let folder = Folder::with(&files);
    for args in ["m.csv --legend l", "m.json", "m.png"] {
        assert_eq!(
            folder.run(&format!("show {args} --json")).json()["width"],
            3
        );
    }
}
