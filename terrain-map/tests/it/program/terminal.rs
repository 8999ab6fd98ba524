//! The program on a pseudo-terminal.

use std::{fs::File, io::Read};

use rustix::{
    pty::{self, OpenptFlags},
    termios::{Winsize, tcsetwinsize},
};

use super::Folder;

/// What a terminal of 100 x 60 is sent, with no variables set but these.
fn on_terminal(args: &str, variables: &[(&str, &str)]) -> String {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let screen = pty::openpt(flags).unwrap();
    pty::unlockpt(&screen).unwrap();
    let size = Winsize {
        ws_col: 100,
        ws_row: 60,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    tcsetwinsize(&screen, size).unwrap();
    let folder = Folder::with(&[("m", &format!("{}\n", ".".repeat(90)).repeat(200))]);
    let mut command = folder.command(args);
    command.env_clear().envs(variables.iter().copied());
    command.stdout(pty::ioctl_tiocgptpeer(&screen, flags).unwrap());
    let mut child = command.spawn().unwrap();
    drop(command);
    // Linux ends the output with an error once the program has closed its side.
    let mut sent = Vec::new();
    File::from(screen).read_to_end(&mut sent).unwrap_err();
    assert!(child.wait().unwrap().success());
    String::from_utf8(sent).unwrap()
}

#[test]
fn a_route_fits_the_terminal_or_the_size_that_variables_give() {
    for (variables, columns, rows) in [
        (&[][..], 100, 60),
        (&[("COLUMNS", "40"), ("LINES", "24")], 40, 24),
    ] {
        let sent = on_terminal("route m 0,0 89,199", variables);
        assert!(sent.lines().all(|line| line.len() <= columns), "{sent}");
        assert!((rows / 2..rows).contains(&sent.lines().count()), "{sent}");
    }
    let widest = |variables| on_terminal("show", variables).lines().map(str::len).max();
    assert_eq!(
        [widest(&[]), widest(&[("COLUMNS", "60")])].map(|it| it > Some(60)),
        [true, false]
    );
}

#[test]
fn the_map_comes_last_when_the_facts_do_not_fit_beside_it() {
    assert!(on_terminal("show", &[]).starts_with("   0         10"));
    assert!(on_terminal("show", &[("LINES", "40")]).starts_with("id name"));
}

#[test]
fn it_uses_the_colors_that_the_terminal_has() {
    let kinds = |variables: &[_]| {
        let sent = on_terminal("show", variables);
        ["\x1b[42m", "\x1b[48;5;", "\x1b[48;2;"].map(|code| sent.contains(code))
    };
    let xterm = ("TERM", "xterm-256color");
    assert_eq!(kinds(&[("TERM", "linux")]), [true, false, false]);
    assert_eq!(kinds(&[xterm]), [false, true, false]);
    assert_eq!(
        kinds(&[xterm, ("COLORTERM", "truecolor")]),
        [false, false, true]
    );
    assert_eq!(kinds(&[xterm, ("NO_COLOR", "1")]), [false; 3]);
    assert_eq!(kinds(&[("TERM", "dumb")]), [false; 3]);
}

#[test]
fn a_long_table_keeps_its_commonest_rows() {
    let numbers: Vec<_> = (0..300).chain([250; 9]).map(|it| it.to_string()).collect();
    let folder = Folder::with(&[("m.csv", &numbers.join(","))]);
    let sent = on_terminal(
        &format!("show {}", folder.0.path().join("m.csv").display()),
        &[],
    );
    let rows: Vec<_> = sent.lines().filter(|it| it.contains(" tile ")).collect();
    assert!(rows.len() == 15 && rows[0].contains("tile 250"), "{sent}");
    assert!(sent.contains("and 285 rarer"));
    assert_eq!(
        folder.run("show m.csv").stdout.matches(" tile ").count(),
        300
    );
}
