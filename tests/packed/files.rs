//! The names in the Unicode Character Database (© Unicode, Inc.), from one process to another.

use std::collections::HashMap;
use std::env;
use std::fs::{self, File};
use std::process::{self, Command};

use flyweight::{PackedStrPool, StrPool};

/// Set for the second process, to the file that the first has packed.
const PACKED_FILE: &str = "FLYWEIGHT_TEST_PACKED_FILE";

#[test]
#[ignore = "needs ../shared/data"]
fn unicode_names_are_packed_by_one_process_and_mapped_by_another() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../shared/data/tables/UnicodeData.txt"
    );
    let table = fs::read_to_string(path).unwrap();
    let names = table.lines().map(|line| line.split(';').nth(1).unwrap());
    match env::var(PACKED_FILE) {
        Ok(path) => map_and_check(&path, names),
        Err(_) => pack_and_start_again(names.collect()),
    }
}

fn pack_and_start_again(names: StrPool) {
    let path = format!("{}/{}.packed", env!("CARGO_TARGET_TMPDIR"), process::id());
    names.pack().write_to(File::create(&path).unwrap()).unwrap();

    let this_test = "files::unicode_names_are_packed_by_one_process_and_mapped_by_another";
    let output = Command::new(env::current_exe().unwrap())
        .args([this_test, "--exact", "--ignored", "--nocapture"])
        .env(PACKED_FILE, &path)
        .output()
        .unwrap();
    fs::remove_file(path).unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("34860 ids are the same"), "{output:?}");
}

fn map_and_check<'t>(path: &str, names: impl Iterator<Item = &'t str>) {
    let file = File::open(path).unwrap();
    #[allow(unsafe_code, reason = "there is no safe way to map a file")]
    // SAFETY: the process that wrote the file leaves it alone until this one has ended.
    let map = unsafe { memmap2::Mmap::map(&file) }.unwrap();
    let packed = PackedStrPool::from_bytes(&map).unwrap();

    let mut plain = HashMap::new();
    for name in names {
        let next = plain.len();
        let id = packed.id_of(name).unwrap();
        assert_eq!(id.index(), *plain.entry(name).or_insert(next));
        assert_eq!(&packed[id], name);
    }
    println!("{} ids are the same", packed.len());
}
