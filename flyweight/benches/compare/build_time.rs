//! How long a crate of 100 derived types takes to build.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use flyweight_benches::row::{Case, Role, Row};

use crate::turn::output_of;

const TYPES: usize = 100;

#[derive(Clone, Copy)]
pub enum Build {
    /// The dependencies too.
    Clean,
    /// The crate alone.
    Rebuild,
}

pub struct Derive {
    library: &'static str,
    /// What stands in the `derive` attribute.
    derives: &'static str,
    /// The library's entry in a manifest.
    dependency: String,
}

pub fn rows() -> [Row<Build, Derive>; 2] {
    let case = |library, derives, role, dependency| Case {
        contender: library,
        role,
        run: Derive {
            library,
            derives,
            dependency,
        },
    };
    let ours = format!("path = {:?}", concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let serde = r#"version = "1", features = ["derive"]"#;
    let row = |name: &str, input, rounds| Row {
        name: name.to_owned(),
        unit: "s",
        rounds,
        input,
        cases: vec![
            case(
                "flyweight",
                "flyweight::Flyweight",
                Role::Ours(None),
                ours.clone(),
            ),
            case(
                "serde",
                "serde::Serialize, serde::Deserialize",
                Role::Peer,
                serde.to_owned(),
            ),
        ],
    };
    [
        row("build/clean", Build::Clean, 1),
        row("build/rebuild", Build::Rebuild, 3),
    ]
}

pub fn seconds(build: Build, derive: &Derive) -> Result<f64> {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(derive.library);
    write_crate(&directory, derive)?;
    let cargo = |arguments: &[&str]| {
        output_of(
            Command::new(env!("CARGO"))
                .args(arguments)
                .args(["--quiet", "--offline", "--target-dir", "target"])
                .env("CARGO_INCREMENTAL", "0")
                .current_dir(&directory),
        )
    };
    match build {
        Build::Clean => cargo(&["clean"])?,
        Build::Rebuild => {
            cargo(&["build"])?;
            cargo(&["clean", "--package", "derived"])?
        }
    };
    let start = Instant::now();
    cargo(&["build"])?;
    Ok(start.elapsed().as_secs_f64())
}

fn write_crate(directory: &Path, derive: &Derive) -> Result<()> {
    let Derive {
        library,
        derives,
        dependency,
    } = derive;
    let manifest = format!(
        "[package]\nname = \"derived\"\nedition = \"2024\"\n[workspace]\n\
         [dependencies]\n{library} = {{ {dependency} }}\n"
    );
    let record = |number| {
        format!(
            "#[derive({derives})]\n\
             pub struct Record{number} {{ pub name: String, pub cost: u32, pub symbol: char }}\n"
        )
    };
    fs::create_dir_all(directory.join("src"))?;
    fs::write(directory.join("Cargo.toml"), manifest)?;
    // The same versions as this package, which are therefore downloaded already.
    fs::write(directory.join("Cargo.lock"), include_str!("../Cargo.lock"))?;
    fs::write(
        directory.join("src/lib.rs"),
        (0..TYPES).map(record).collect::<String>(),
    )?;
    Ok(())
}
