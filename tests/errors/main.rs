//! Programs that must not compile, and the messages that their authors read. Each folder beside
//! this file holds cases, and each case has a snapshot of its messages.
//!
//! rustc rewords its own messages, so they are compared only on the release that wrote the
//! snapshots. On any other, each case must still fail to compile.
//!
//! After a change, write new snapshots with `TRYBUILD=overwrite`, on that release without `rust-src`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const RELEASE_OF_SNAPSHOTS: &str = "1.95.0";

/// Set when this program runs itself, to the folder of the cases that it is to compile.
const COPIES: &str = "FLYWEIGHT_COPIED_CASES";

#[test]
fn each_mistake_gets_its_message() {
    if let Some(folder) = env::var_os(COPIES) {
        return compile_fail(&cases_in(folder.as_ref()));
    }
    let is_release = rustc("--version").split(' ').nth(1) == Some(RELEASE_OF_SNAPSHOTS);
    // With `rust-src`, a message that points into the standard library quotes it too.
    let sysroot = PathBuf::from(rustc("--print=sysroot"));
    let quotes_std = sysroot.join("lib/rustlib/src/rust/library").exists();
    let (exact, others): (Vec<_>, Vec<_>) = cases_in("errors".as_ref())
        .into_iter()
        .partition(|case| is_release && !(quotes_std && snapshot(case).contains("$RUST")));

    compile_fail(&exact);
    let messages = messages_of(&others);
    if is_release {
        for (case, actual) in others.iter().zip(messages) {
            assert_eq!(headlines(&actual), headlines(&snapshot(case)), "{case:?}");
        }
    }
}

fn compile_fail(cases: &[PathBuf]) {
    if !cases.is_empty() {
        let runner = trybuild::TestCases::new();
        cases.iter().for_each(|case| runner.compile_fail(case));
    }
}

/// What this compiler says to each case, which must fail. trybuild tells that only by writing a
/// snapshot, and only if the environment asks for it. So a child process runs it on copies.
fn messages_of(cases: &[PathBuf]) -> Vec<String> {
    if cases.is_empty() {
        return Vec::new();
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("errors");
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    let copy_of = |case: &PathBuf| folder.join(case.strip_prefix("errors").unwrap());
    for case in cases {
        fs::create_dir_all(copy_of(case).parent().unwrap()).unwrap();
        fs::copy(case, copy_of(case)).unwrap();
    }
    let child = Command::new(env::current_exe().unwrap())
        .env(COPIES, &folder)
        .env("TRYBUILD", "overwrite")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&child.stderr);
    assert!(child.status.success(), "{report}");
    cases.iter().map(|case| snapshot(&copy_of(case))).collect()
}

fn cases_in(root: &Path) -> Vec<PathBuf> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let folders = entries(root).filter(|entry| entry.is_dir());
    let mut cases: Vec<_> = folders.flat_map(|folder| entries(&folder)).collect();
    cases.retain(|file| file.extension().is_some_and(|it| it == "rs"));
    cases.sort();
    assert!(!cases.is_empty(), "no cases in {root:?}");
    cases
}

fn snapshot(case: &Path) -> String {
    let path = case.with_extension("stderr");
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"))
}

fn headlines(messages: &str) -> Vec<&str> {
    let lines = messages.lines();
    lines.filter(|line| line.starts_with("error")).collect()
}

/// Asks the compiler that cargo, and so trybuild, would run.
fn rustc(argument: &str) -> String {
    let program = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let output = Command::new(program).arg(argument).output().unwrap();
    assert!(output.status.success(), "rustc {argument}: {output:?}");
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}
