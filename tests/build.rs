//! Writes declarations of symbols and of atoms that are too long to keep in the source.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let preset = |number| format!("WORD_{number} = \"word {number}\",\n");
    let presets: String = (0..3000).map(preset).collect();
    let directory = env::var_os("OUT_DIR").expect("cargo sets it");
    println!("cargo::rerun-if-changed=build.rs");
    for (file, name) in [("many_presets.rs", "symbols"), ("many_atoms.rs", "atoms")] {
        let declaration = format!("flyweight::{name}!(pub struct Many {{ {presets} }});");
        fs::write(Path::new(&directory).join(file), declaration)?;
    }
    Ok(())
}
