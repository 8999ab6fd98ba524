//! The program on maps as games have them.

use serde_json::json;
use terrain_map::Moves;

use super::{Folder, Outcome};
use crate::tiled::games::{FOLDER, GAMES};

/// Two rows of 300 different tiles, and a hidden layer that closes the second tile.
fn real_looking_map() -> String {
    let floor: Vec<_> = (1..=600).collect();
    let walls: Vec<_> = (0..600).map(|it| u32::from(it == 1)).collect();
    let tiles = json!([
        {"id": 2, "properties": {"toll": 5}},
        {"id": 598, "properties": {"lava": true}},
        {"id": 599, "type": "Bridge"},
    ]);
    let map = json!({"width": 300, "height": 2, "tilesets": [{"firstgid": 1, "tiles": tiles}], "layers": [
        {"type": "tilelayer", "data": floor},
        {"type": "tilelayer", "name": "Collision", "visible": false, "data": walls},
    ]});
    map.to_string()
}

#[test]
fn the_advice_comes_after_the_map() {
    let folder = Folder::with(&[("m.tmj", &real_looking_map())]);
    let mut command = folder.command("show m.tmj");
    let path = command.get_current_dir().unwrap().join("both");
    let both = std::fs::File::create(&path).unwrap();
    command.stdout(both.try_clone().unwrap()).stderr(both);
    assert!(command.status().unwrap().success());
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.starts_with("...") && text.ends_with("`blocked` tiles\n"));
}

#[test]
fn without_a_flag_it_draws_the_map_but_does_not_route() {
    let folder = Folder::with(&[("m.tmj", &real_looking_map())]);
    let advice = "m.tmj: the walls are unknown; choose one or more:
  --blocked-by Collision      hidden layer, 1 tile
  --blocked-by lava           property, 1 tile
  --blocked-by NAME           any layer, class or property; the layers are:
      Collision
  --no-walls                  if it has none but its `blocked` tiles
";
    for args in ["route m.tmj 0,0 2,0 --json", "reach m.tmj 0,0 2"] {
        let Outcome {
            code,
            stdout,
            stderr,
        } = folder.run(args);
        assert_eq!(
            (code, &*stdout, stderr),
            (2, "", format!("error: {advice}"))
        );
    }
    let Outcome {
        code,
        stdout,
        stderr,
    } = folder.run("show m.tmj");
    assert_eq!(
        (code, &stdout[..3], stderr),
        (0, "...", format!("warning: {advice}"))
    );
    assert_eq!(
        folder.run("route m.tmj 0,0 2,0 --json --no-walls").json()["cost"],
        2.0
    );
    let around =
        folder.run("route m.tmj 0,0 2,0 --json --blocked-by collision --cost-property toll");
    assert_eq!((&around.json()["cost"], &*around.stderr), (&json!(8.0), ""));
}

#[test]
fn one_name_for_the_walls_is_refused_beside_others_unless_it_is_said_to_be_all() {
    let layer = |name, data| json!({"type": "tilelayer", "name": name, "data": data});
    let layers = [
        layer("Walkable", [1, 1, 1, 1]),
        layer("collisions", [1, 0, 0, 0]),
        layer("-Bob's blocks", [0, 1, 0, 0]),
        layer("water_nonblocking", [0, 0, 1, 0]),
    ];
    let map = json!({"width": 4, "height": 1, "layers": layers});
    let folder = Folder::with(&[("m.tmj", &map.to_string())]);
    let advice = r"error: m.tmj: some walls may be left out, since other names would close more; add one or more:
  --blocked-by collisions --blocked-by='-Bob'\''s blocks'
                              with every name that speaks of collisions or blocking
  --blocked-by='-Bob'\''s blocks'  tile layer, 1 tile
  --blocked-by NAME           any layer, class or property; the layers are:
      Walkable  collisions  '-Bob'\''s blocks'  water_nonblocking
  --no-walls                  beside the names given, if it has no others
";
    let refused = folder.run("route m.tmj 1,0 3,0 --blocked-by collisions");
    assert_eq!((refused.code, &*refused.stderr), (2, advice));
    let routed = folder.run("route m.tmj 1,0 3,0 --blocked-by collisions --no-walls --json");
    assert_eq!((&routed.json()["cost"], &*routed.stderr), (&json!(2.0), ""));

    let offers = folder.run("show m.tmj").stderr;
    assert_eq!(offers.lines().nth(1), advice.lines().nth(1));
    let mut pasted = folder.command("show m.tmj --blocked-by collisions");
    let shown = Outcome::of(pasted.arg("--blocked-by=-Bob's blocks"));
    assert_eq!((&shown.stdout[..5], &*shown.stderr), ("##..\n", ""));
}

#[cfg(target_os = "linux")]
#[test]
fn the_first_offer_can_be_pasted_into_a_shell_whatever_the_names() {
    let tabs = "\t".repeat(90) + "block";
    let names = [
        "-Bob's \"blocks\"",
        "$HOME `block` *",
        "=block",
        r"block\n",
        "block\n",
        "-\u{1b}[31m'é\\1 block\u{85}7\u{202e}",
        &tabs,
    ];
    let width = names.len();
    let mut layers = vec![json!({"type": "tilelayer", "data": vec![1; width]})];
    for (place, name) in names.iter().enumerate() {
        let data: Vec<_> = (0..width).map(|it| u32::from(it == place)).collect();
        layers.push(json!({"type": "tilelayer", "name": name, "data": data}));
    }
    let map = json!({"width": width, "height": 1, "layers": layers});
    let folder = Folder::with(&[("m.tmj", &map.to_string())]);
    let advice = folder.run("show m.tmj").stderr;
    advice.lines().for_each(crate::assert_printable);
    let offer = advice.lines().nth(1).unwrap();
    assert!(offer.contains(" '=block'"), "{offer}");

    let mut bash = std::process::Command::new("bash");
    bash.arg("-c")
        .arg(format!(r#""$0" show m.tmj --json {offer}"#));
    bash.arg(env!("CARGO_BIN_EXE_terrain-map"));
    let shown = Outcome::of(bash.current_dir(&folder.0).env_remove("CLICOLOR_FORCE"));
    assert_eq!(shown.stderr, "");
    let shown = shown.json();
    let terrains = shown["terrains"].as_array().unwrap();
    assert_eq!(terrains.len(), names.len());
    assert!(terrains.iter().all(|it| it["blocked"] == true));
}

#[test]
fn every_doubt_names_flags_and_lets_the_map_be_drawn() {
    let map = |lower: &str, is_visible: bool| {
        let tiles = json!([{"id": 0, "properties": {"blocked": true}}]);
        json!({"width": 3, "height": 1, "tilesets": [{"firstgid": 1, "tiles": tiles}], "layers": [
            {"type": "tilelayer", "name": lower, "visible": is_visible, "data": [1, 2, 2]},
            {"type": "tilelayer", "data": [2, 0, 0]},
        ]})
        .to_string()
    };
    let folder = Folder::with(&[
        ("a.tmj", &map("Lake", true)),
        ("b.tmj", &map("Bob's\n\x1b", false)),
    ]);
    for (file, advice) in [
        ("a.tmj", "\n  --layer Lake "),
        ("b.tmj", "\n  --layer $'Bob\\047s\\012\\033' "),
    ] {
        let refused = folder.run(&format!("route {file} 1,0 2,0 --no-walls"));
        assert!(
            refused.code == 2 && refused.stderr.contains(advice),
            "{}",
            refused.stderr
        );
        let shown = folder.run(&format!("show {file} --no-walls"));
        assert_eq!(
            (shown.code, shown.stderr),
            (0, refused.stderr.replace("error", "warning"))
        );
    }
}

#[test]
fn a_thin_wall_survives_sampling_for_a_picture() {
    for wall in 8..12 {
        let row = format!("{}#{}\n", ".".repeat(wall), ".".repeat(16_383 - wall));
        let (_, pixels) = Folder::with(&[("m", &row.repeat(4))]).picture("show m");
        assert!(pixels[1] == pixels[3] && pixels[2] != pixels[1], "{wall}");
    }
}

#[test]
fn tile_numbers_are_drawn_as_open_and_closed() {
    let folder = Folder::with(&[("m.tmj", &real_looking_map())]);
    let args = "--blocked-by collision show m.tmj --blocked-by lava --cost-property toll";
    let expected = format!(".#:{}\n{}#b\n", ".".repeat(297), ".".repeat(298));
    assert!(folder.run(args).stdout.starts_with(&expected));

    let (width, pixels) = folder.picture(args);
    let scale = width as usize / 300;
    for (y, row) in expected.lines().enumerate() {
        for (x, symbol) in row.chars().enumerate() {
            let pixel = pixels[(y * width as usize + x) * scale];
            let range = if symbol == '#' { 0..90 } else { 150..255 };
            assert!(pixel.iter().all(|it| range.contains(it)), "{x},{y}");
        }
    }
}

#[test]
fn a_few_tile_numbers_with_no_wall_keep_their_letters() {
    let row = |count| (0..count).map(|it| format!("{it},")).collect::<String>();
    let folder = Folder::with(&[("few.csv", &row(16)), ("many.csv", &row(17))]);
    assert!(
        folder
            .run("show few.csv")
            .stdout
            .starts_with("tTabcdefghijklmn\n")
    );
    assert!(
        folder
            .run("show many.csv")
            .stdout
            .starts_with(".................\n")
    );
}

#[test]
fn show_gives_media_and_the_origin_and_no_ratio_of_nothing() {
    let chunk = json!({"x": -4, "y": 9, "width": 1, "height": 1, "data": [1]});
    let map = json!({"infinite": true, "layers": [{"type": "tilelayer", "chunks": [chunk]}]});
    let legend = "terrain = [{ name = 'lake', cost = 1, tiles = [1], medium = \"wet\\u001b\" }]";
    let folder = Folder::with(&[("m.tmj", &map.to_string()), ("l", legend)]);
    let shown = folder.run("show m.tmj --legend l").stdout;
    for part in [
        "cells  medium\n",
        "1  wet\\u{1b}\n",
        "Origin: 0,0 is -4,9 in Tiled",
        "sharing to pay)",
    ] {
        assert!(shown.contains(part), "{shown}");
    }
    let shown = folder.run("show m.tmj --legend l --json").json();
    assert_eq!(shown["origin"], json!([-4, 9]));
    assert_eq!(shown["terrains"][0]["medium"], "wet\x1b");
}

#[test]
fn nearest_goes_as_near_as_it_can() {
    let folder = Folder::with(&[("m", "..#.")]);
    let Outcome { code, stdout, .. } = folder.run("route m 0,0 3,0 --nearest");
    let expected =
        "AB#.\n\nRoute (*) from 0,0 (A) to 1,0 (B)\nThat is the nearest it gets to 3,0\n";
    assert!(code == 0 && stdout.starts_with(expected), "{stdout}");
    assert_eq!(folder.run("route m 2,0 3,0 --nearest").code, 1);
}

#[test]
fn a_flag_that_is_mistyped_or_of_no_use_is_named() {
    let folder = Folder::with(&[
        ("m", ".."),
        ("m.tmj", &real_looking_map()),
        ("rows.tmx", ".."),
    ]);
    for (args, cause) in [
        ("route m --jsno 0,0 1,0", "unexpected argument '--jsno'"),
        (
            "route m -1,0 --neares 1,0",
            "a similar argument exists: '--nearest'",
        ),
        ("reach m 0,0 -x", "unexpected argument '-x'"),
        ("show m --blocked-by a", "--blocked-by: only a Tiled map"),
        (
            "show m --cost-property a",
            "--cost-property: only a Tiled map",
        ),
        (
            "show rows.tmx --blocked-by a",
            "neither Tiled's XML nor its JSON",
        ),
        (
            "show m.tmj --blocked-by colision",
            "its layers are `Collision`",
        ),
    ] {
        let Outcome { code, stderr, .. } = folder.run(args);
        assert!(code == 2 && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_picture_under_another_formats_name_is_refused() {
    let folder = Folder::with(&[]);
    let Outcome { code, stderr, .. } = folder.run("show --png map.jpg");
    assert!(code == 2 && stderr.contains("end its name in .png"));
    assert!(!folder.0.path().join("map.jpg").exists());
    assert_eq!(folder.run("show --png map.PNG").stderr, "");
}

#[test]
#[ignore = "needs ../shared/data"]
fn real_games_are_offered_their_flags_and_give_their_known_routes() {
    let folder = Folder::with(&[]);
    for game in GAMES {
        let run = |command: &str, rest: &str| {
            let mut command = folder.command(command);
            command.arg(format!("{FOLDER}/{}", game.file));
            Outcome::of(command.args(rest.split_whitespace()))
        };
        let offers = run("show", "").stderr;
        assert!(
            offers.contains(&format!("--blocked-by {} ", game.names[0])),
            "{offers}"
        );

        let flags: String = game
            .names
            .iter()
            .map(|it| format!(" --blocked-by {it}"))
            .collect();
        let layer = game
            .layer
            .map_or(String::new(), |it| format!(" --layer {it}"));
        assert!(offers.contains(&layer), "{offers}");
        let flags = flags + &layer;
        let shown = run("show", &flags).stdout;
        let plan = shown.split("\n\n").next().unwrap();
        assert_eq!(plan.matches('#').count(), game.closed);
        assert!(plan.chars().all(|it| "#.∅\n".contains(it)));
        let mut ends = game.ends.map(|(x, y)| format!("{x},{y}")).join(" ");
        if game.moves == Moves::Four {
            ends += " --moves 4";
        }
        assert!(
            run("route", &(ends + &flags))
                .stdout
                .ends_with(&format!("Cost: {}\n", game.cost))
        );
    }
}

#[test]
fn the_plan_in_the_docs_is_what_the_program_draws() {
    let page = include_str!("../../../docs/program.md");
    let (_, rest) = page.split_once("This is `terrain-map ").unwrap();
    let (args, rest) = rest.split_once("`:\n\n```text\n").unwrap();
    let (plan, _) = rest.split_once("```").unwrap();
    let folder = Folder::with(&[("cellar.tmx", include_str!("../../../maps/cellar.tmx"))]);
    let shown = folder.run(&args.replace("terrain-map/maps/", "")).stdout;
    assert!(shown.starts_with(&format!("{plan}\n")), "{shown}");
}
