#[cfg(target_os = "linux")]
mod failing;
mod formats;
mod reach;
#[cfg(target_os = "linux")]
mod terminal;
mod walls;

use std::{
    collections::HashSet,
    fs,
    io::Cursor,
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{assert_printable, entry};

const COAST: &str = "type octile\nheight 3\nwidth 5\nmap\n.WWW.\n.S.ST\nTTTW.\n";
const ROUTE_RED: [u8; 3] = [230, 20, 60];

/// A folder of files to run the program in.
struct Folder(TempDir);

struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_terrain-map"));
        command.args(args.split_whitespace()).current_dir(&self.0);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, args: &str) -> Outcome {
        Outcome::of(&mut self.command(args))
    }

    /// The width and the pixels of the picture that a command draws.
    fn picture(&self, args: &str) -> (u32, Vec<[u8; 3]>) {
        assert_eq!(self.run(&format!("{args} --png out.png")).code, 0);
        decode(&fs::read(self.0.path().join("out.png")).unwrap())
    }
}

fn decode(png: &[u8]) -> (u32, Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width;
    (width, bytes.as_chunks().0.to_vec())
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

#[test]
fn with_no_arguments_it_shows_the_embedded_map() {
    let folder = Folder::with(&[]);
    let shown = folder.run("").stdout;
    assert!(shown.starts_with(include_str!("../../../maps/island.txt")));
    assert_eq!(shown, folder.run("show").stdout);
    assert_eq!(folder.run("--json").json()["cells"], 72 * 26);
}

#[test]
fn show_lists_terrains_cost_and_memory() {
    let shown = Folder::with(&[("m", "..~\n#∅.")]).run("show m").stdout;
    let expected = "\
..~
#∅.

id  name   cost  symbol  cells
 1  grass     1   .          3
 2  water     3   ~          1
 3  wall      1   #          1  blocked

Size: 3 x 2, 5 cells
Total cost: 7
Memory with shared terrains: ";
    assert!(shown.starts_with(expected), "{shown}");
    let unshared = 5 * size_of::<terrain_map::ConcreteTerrain>() + 4 * 5 + 4;
    assert!(shown.contains(&format!("per cell: {unshared} bytes")));
}

#[test]
fn show_prints_json() {
    let shown = Folder::with(&[("m", "..~")]).run("show m --json");
    let terrains = json!([
        {"id": 1, "name": "grass", "cost": 1, "symbol": ".", "cells": 2,
         "blocked": false, "color": "#8fc262"},
        {"id": 2, "name": "water", "cost": 3, "symbol": "~", "cells": 1,
         "blocked": false, "color": "#72bfe6"},
    ]);
    let expected =
        json!({"width": 3, "height": 1, "cells": 3, "total_cost": 5, "terrains": terrains});
    assert_eq!((shown.code, shown.json()), (0, expected));

    let legend = entry("wall", 1, "#") + "blocked = true";
    let shown = Folder::with(&[("m", "#"), ("l", &legend)]).run("show m --legend l --json");
    let wall = &shown.json()["terrains"][0];
    assert_eq!((&wall["blocked"], wall.get("color")), (&json!(true), None));
}

#[test]
fn route_draws_the_way_and_gives_its_cost() {
    let folder = Folder::with(&[("m", "...\n~~.\n~~.")]);
    let expected = "A*.\n~~*\n~~B\n\nRoute (*) from 0,0 (A) to 2,2 (B)\nSteps: 3\nCost: 3.414\n";
    assert_eq!(folder.run("route m 0,0 2,2").stdout, expected);
    assert_eq!(
        folder.run("route m 0,0 2,2 --moves 4 --json").json(),
        json!({"cost": 4.0, "path": [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]})
    );
}

#[test]
fn marks_avoid_the_symbols_of_the_map() {
    let legend = entry("a", 1, "A") + &entry("b", 1, "*");
    let folder = Folder::with(&[("m", "AAA*"), ("l", &legend)]);
    let drawn = folder.run("route m 0,0 2,0 --legend l").stdout;
    assert!(drawn.starts_with("<+B*\n"), "{drawn}");
}

#[test]
fn a_legends_media_keep_land_and_water_apart() {
    let legend = entry("water", 1, "W") + &[".", "S", "T"].map(|it| entry("a", 1, it)).concat();
    let built_in = include_str!("../../../maps/moving-ai.toml");
    let folder = Folder::with(&[("m", COAST), ("l", &legend), ("built-in", built_in)]);
    let cost = |args| folder.run(&format!("route m --json {args}")).json()["cost"].as_f64();
    assert_eq!(cost("1,0 3,0"), Some(2.0));
    assert_eq!(cost("0,0 3,1"), Some(4.0));
    assert_eq!(cost("0,0 4,0"), None);
    assert_eq!(cost("0,0 4,0 --legend built-in"), None);
    assert_eq!(cost("0,0 4,0 --legend l"), Some(4.0));
}

#[test]
fn without_a_route_it_says_why_and_exits_1() {
    let folder = Folder::with(&[("m", COAST)]);
    #[rustfmt::skip]
    let cases = [
        ("0,0 4,2", "4,2 is unreachable from 0,0; --nearest"),
        ("1,0 3,2", "3,2 is unreachable from 1,0"),
        ("0,2 0,0", "the start 0,2 is on a closed tile (trees); `show`"),
        ("0,0 0,2", "the goal 0,2 is on a closed tile (trees); --nearest"),
        ("0,0 1,0", "the goal 1,0 is on a closed tile (a route that starts on land"),
        ("1,0 0,0", "the goal 0,0 is on a closed tile (a route that starts on water"),
    ];
    for (ends, reason) in cases {
        let text = folder.run(&format!("route m {ends}"));
        assert!(text.stderr.contains(reason), "{}", text.stderr);
        let answer = folder.run(&format!("route m {ends} --json"));
        assert_eq!(answer.json(), json!({"cost": null, "path": []}));
        assert_eq!((text.code, answer.code), (1, 1));
    }
}

#[test]
fn bad_input_names_its_file_and_exits_2() {
    let short = COAST.replace("height 3", "height 9000");
    let folder = Folder::with(&[("m", COAST), ("short", &short), ("l", "[[terain]]")]);
    #[rustfmt::skip]
    let cases = [
        ("route m 0,0 5,0", "m: 5,0 is off the map, which runs from 0,0 to 4,2"),
        ("route m -1,0 0,0 --json", "m: -1,0 is off the map"),
        ("route m 0;0 0,0", "expected a column and a row"),
        ("route m 0,0 0,0 --moves 6", "possible values: 4, 8"),
        ("show short", "short: line 2: the header gives height 9000 and width 5, more tiles than"),
        ("show m --legend l", "l: line 1: unknown field `terain`"),
        ("show missing", "missing: "),
        ("show m --png missing/out.png", "missing/out.png: "),
    ];
    for (args, cause) in cases {
        let outcome = folder.run(args);
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
        assert_eq!((outcome.code, &*outcome.stdout), (2, ""));
    }
}

#[test]
fn control_characters_are_spelled_out() {
    let legend = entry("a\\u001b[2J\\u009b\\u202e", 1, ".") + "blocked = true";
    let folder = Folder::with(&[("m", "."), ("l", &legend)]);
    for args in [
        "show m --legend l",
        "show m --legend l --json",
        "route m 0,0 0,0 --legend l",
        "show \x1b[2J\u{202e}",
        "show m --png \x1b[2J\u{202e}/out.png",
        "route m \x07\u{202e} 0,0",
    ] {
        let Outcome { stdout, stderr, .. } = folder.run(args);
        let printed = stdout + &stderr;
        assert_printable(&printed);
        assert!(printed.contains("202e"), "{printed}");
    }
    let shown = folder.run("show m --legend l --json").json();
    assert_eq!(shown["terrains"][0]["name"], "a\x1b[2J\u{9b}\u{202e}");
}

#[test]
fn color_is_off_in_a_pipe_and_under_no_color() {
    let folder = Folder::with(&[]);
    let is_colored = |variables: &[&str]| {
        let set = variables.iter().map(|name| (name, "1"));
        let shown = Outcome::of(folder.command("show").envs(set));
        shown.stdout.contains('\x1b')
    };
    assert!(!is_colored(&[]));
    assert!(is_colored(&["CLICOLOR_FORCE"]));
    assert!(!is_colored(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    // More than a pipe holds, so the program cannot finish before the pipe is closed.
    let folder = Folder::with(&[("m", &format!("{}\n", ".".repeat(1000)).repeat(200))]);
    let mut command = folder.command("show m");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = child.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_picture_replaces_only_a_picture_or_an_empty_file() {
    let folder = Folder::with(&[("m", COAST), ("out.png", "")]);
    for args in ["show --png m", "route m 0,0 0,1 --png m"] {
        let outcome = folder.run(args);
        assert!(outcome.stderr.contains("m: this file is not a PNG"));
        assert_eq!(outcome.code, 2);
    }
    assert_eq!(
        fs::read(folder.0.path().join("m")).unwrap(),
        COAST.as_bytes()
    );
    assert_eq!(folder.picture("show m").0, 5 * 32);
    assert_eq!(folder.picture("show").0, 72 * 14);
}

#[test]
fn the_picture_in_the_docs_is_what_the_program_draws() {
    let folder = Folder::with(&[("m", include_str!("../../../maps/island.txt"))]);
    let in_docs = decode(include_bytes!("../../../docs/map.png"));
    assert!(folder.picture("route m 22,4 56,10") == in_docs);
}

#[test]
fn the_transcripts_in_the_docs_are_what_the_program_prints() {
    let folder = Folder::with(&[("coast.txt", "..ff~~ww\n.=====~w\n..#^^~~w\n")]);
    // Byte counts depend on the platform.
    let portable = |text: &str| -> Vec<String> {
        let lines = text.lines().filter(|line| !line.contains(" bytes"));
        lines.map(String::from).collect()
    };
    let page = include_str!("../../../docs/program.md");
    let transcripts: Vec<_> = page.split("$ terrain-map ").skip(1).collect();
    assert_eq!(transcripts.len(), 4);
    for transcript in transcripts {
        let (args, rest) = transcript.split_once('\n').unwrap();
        let expected = rest.split("```").next().unwrap();
        let Outcome { stdout, stderr, .. } = folder.run(args);
        assert_eq!(portable(&(stdout + &stderr)), portable(expected));
    }
}

#[test]
fn built_in_terrains_keep_their_hues_on_a_terminal() {
    let moving_ai = "type octile\nheight 1\nwidth 7\nmap\nT.GSW@O";
    for (map, terrains) in [("f.=:~%^w#", 9), (moving_ai, 7)] {
        let folder = Folder::with(&[("m", map)]);
        let shown = Outcome::of(folder.command("show m").env("CLICOLOR_FORCE", "1")).stdout;
        let backgrounds = shown.lines().next().unwrap().split("[48;5;").skip(1);
        let codes: Vec<_> = backgrounds.filter_map(|it| it.split('m').next()).collect();
        assert_eq!(codes[0], "28", "woods are xterm's green, not a grey");
        assert_eq!(codes.iter().collect::<HashSet<_>>().len(), terrains);
    }
}

#[test]
fn every_terrain_has_its_own_color_in_the_picture() {
    let symbols = || ('一'..).take(300);
    let mut legend: String = symbols().map(|c| entry("a", 1, &c.to_string())).collect();
    legend += "color = \"#010203\"";
    let folder = Folder::with(&[("m", &symbols().collect::<String>()), ("l", &legend)]);
    let (_, pixels) = folder.picture("show m --legend l");
    assert_eq!(pixels.last(), Some(&[1, 2, 3]));
    assert_eq!(pixels.iter().collect::<HashSet<_>>().len(), 300);
}

#[test]
fn the_route_stays_thick_at_any_map_size() {
    for (tiles, expected_width) in [(9, 189), (700, 700), (16_384, 4096)] {
        let folder = Folder::with(&[("m", &format!("{}\n", ".".repeat(tiles)).repeat(48))]);
        let (width, pixels) = folder.picture(&format!("route m 0,24 {},24", tiles - 1));
        let middle = pixels
            .iter()
            .skip(width as usize / 2)
            .step_by(width as usize);
        let thickness = middle.filter(|&&pixel| pixel == ROUTE_RED).count() as u32;
        assert!(thickness >= (width / 400).max(2), "{tiles}: {thickness}");
        assert_eq!(width, expected_width);
    }
}
