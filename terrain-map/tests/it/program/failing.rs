//! The program when memory or the disk runs out.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    process::Command,
};

use super::{Folder, Outcome};

impl Folder {
    /// Runs a shell's command line, in which `$0` is the program.
    fn shell(&self, line: &str) -> Outcome {
        let mut shell = Command::new("sh");
        shell.args(["-c", line, env!("CARGO_BIN_EXE_terrain-map")]);
        Outcome::of(shell.current_dir(&self.0))
    }
}

#[test]
fn without_enough_memory_it_exits_2() {
    let rows = format!("{}\n", "..f~".repeat(512)).repeat(2048);
    let legend: String = (0..40_000).map(|n| format!("[t{n}]\na=1\n")).collect();
    let folder = Folder::with(&[("m", &rows), ("l", &legend)]);
    let capped = |line: &str| folder.shell(&format!("ulimit -v 45000; {line}"));
    assert_eq!(capped(r#""$0" route m 0,0 9,9 --json"#).code, 0);
    let row = ".".repeat(16_384);
    let cells = "1,".repeat(16_384);
    for line in [
        format!(r#"yes {row} | "$0" show -"#),
        format!(r#"yes {cells} | "$0" show - --format csv"#),
        r#"yes "<map>" | "$0" show - --format tiled"#.to_owned(),
        r#"seq 65536 | xargs -n 256 | (ulimit -v 30000; "$0" show - --format csv)"#.to_owned(),
        r#""$0" show --legend l"#.to_owned(),
        r#""$0" route m 0,0 2047,2047"#.to_owned(),
        r#""$0" reach m 0,0 inf"#.to_owned(),
    ] {
        let Outcome { code, stderr, .. } = capped(&line);
        assert!(
            code == 2 && stderr.contains("not enough memory"),
            "{code} {stderr}"
        );
    }
}

#[test]
fn a_map_loads_where_there_is_no_room_to_double_it() {
    let folder = Folder::with(&[("m", &format!("{}\n", ".".repeat(4096)).repeat(4097))]);
    let shown = folder.shell(r#"ulimit -v 110000; "$0" show m --json"#);
    assert_eq!(shown.json()["cells"], 4096 * 4097);
    let drawn = folder.shell(r#"ulimit -v 110000; head -4096 m | "$0" show - --png out.png"#);
    assert!(drawn.code == 2 && drawn.stderr.contains("not enough memory to draw"));
}

#[test]
fn a_failed_write_leaves_the_old_picture() {
    let folder = Folder::with(&[("m", ".")]);
    let old = folder.picture("show m");
    let failed = folder.shell(r#"trap "" XFSZ; ulimit -f 1; "$0" show --png out.png"#);
    assert!(failed.code == 2 && failed.stderr.contains("out.png: "));
    assert!(super::decode(&fs::read(folder.0.path().join("out.png")).unwrap()) == old);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

#[test]
fn a_replaced_picture_keeps_its_link_and_its_permissions() {
    let folder = Folder::with(&[("real.png", "")]);
    let [link, real] = ["out.png", "real.png"].map(|it| folder.0.path().join(it));
    symlink("real.png", &link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    folder.picture("show");
    assert!(link.is_symlink());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn output_into_a_full_device_exits_2() {
    let folder = Folder::with(&[]);
    for args in ["--help", "--version", "route --help", "show"] {
        assert_eq!(folder.run(args).code, 0);
        let Outcome { code, stderr, .. } = folder.shell(&format!(r#""$0" {args} >/dev/full"#));
        assert!(
            code == 2 && stderr.contains("standard output: "),
            "{stderr}"
        );
    }
}

#[test]
fn a_large_part_of_a_tiled_map_is_ignored_or_refused_under_a_cap() {
    let zeros = "0,".repeat(4_200_000);
    let json = format!(
        r#"{{"width": 1, "height": 1, "layers": [{{"type": "tilelayer", "data": [1]}}],
            "tilesets": [{{"firstgid": 1, "tiles": [{{"id": 0, "unknown": [{zeros}0]}}]}}]}}"#
    );
    let value = "a".repeat(60_000_000);
    let xml = format!(
        "<map width='1' height='1'><layer><data encoding='csv'>1</data></layer><tileset firstgid='1'>
         <tile id='0'><properties><property name='a' value='{value}'/></properties></tile></tileset></map>"
    );
    let folder = Folder::with(&[("m.tmj", &json), ("m.tmx", &xml)]);
    let capped = |map| folder.shell(&format!(r#"ulimit -v 262144; "$0" show {map} --json"#));
    assert_eq!(capped("m.tmj").json()["cells"], 1);
    let Outcome { code, stderr, .. } = capped("m.tmx");
    assert!(code == 2 && stderr.contains("limit of 4 MiB"), "{stderr}");
}

#[test]
fn long_json_of_the_wrong_type_exits_2_under_a_cap() {
    let zeros = format!("[{}0]", "0,".repeat(10_000_000));
    let keyed = |value| {
        let members: Vec<_> = (0..1_500_000)
            .map(|n| format!(r#""{n}":{value}"#))
            .collect();
        format!("{{{}}}", members.join(","))
    };
    let in_tileset =
        |members| format!(r#""layers": [], "tilesets": [{{"firstgid": 1, {members}}}]"#);
    for members in [
        format!(r#""layers": "{}""#, "\x7f".repeat(20_000_000)),
        format!(r#""layers": [{{"type": "objectgroup", "objects": {zeros}}}]"#),
        in_tileset(format!(r#""tiles": {zeros}"#)),
        in_tileset(format!(
            r#""tiles": [{{"id": 0, "objectgroup": {{"objects": {zeros}}}}}]"#
        )),
        in_tileset(format!(r#""tiles": {}"#, keyed("0"))),
        in_tileset(format!(
            r#""tiles": [{{"id": 0, "properties": {{}}, "propertytypes": {}}}]"#,
            keyed(r#""a""#)
        )),
    ] {
        let folder = Folder::with(&[(
            "m.tmj",
            &format!(r#"{{"width": 1, "height": 1, {members}}}"#),
        )]);
        let Outcome { code, stderr, .. } = folder.shell(r#"ulimit -v 200000; "$0" show m.tmj"#);
        let is_explained =
            stderr.contains("limit of 1048576 items") || stderr.contains("not enough memory");
        assert!(code == 2 && is_explained, "{code} {stderr}");
    }
}
