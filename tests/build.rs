//! Writes a `symbols!` declaration that is too long to keep in the source.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let preset = |number| format!("WORD_{number} = \"word {number}\",\n");
    let presets: String = (0..3000).map(preset).collect();
    let directory = env::var_os("OUT_DIR").expect("cargo sets it");
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(
        Path::new(&directory).join("many_presets.rs"),
        format!("flyweight::symbols!(pub struct Many {{ {presets} }});"),
    )
}
