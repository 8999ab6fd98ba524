//! Identifiers from real Rust source: that of the syn which this package locks.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use cargo_metadata::MetadataCommand;
use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

/// Saves the identifiers beside the executable, so that the source is not lexed in every turn.
pub fn extract() -> Result<()> {
    let metadata = MetadataCommand::new()
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .exec()?;
    let syn = metadata
        .packages
        .iter()
        .filter(|package| package.name == "syn");
    let syn = syn
        .max_by_key(|package| &package.version)
        .context("syn is not a dependency")?;

    let mut lines = String::new();
    for entry in WalkDir::new(syn.manifest_path.with_file_name("src")).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let tokens = fs::read_to_string(&path)?.parse();
            collect(
                tokens.map_err(|error| anyhow!("{}: {error}", path.display()))?,
                &mut lines,
            );
        }
    }
    Ok(fs::write(saved_path()?, lines)?)
}

/// What [`extract`] saved, one identifier a line.
pub(crate) fn load() -> Result<String> {
    if !saved_path()?.exists() {
        extract()?;
    }
    Ok(fs::read_to_string(saved_path()?)?)
}

fn collect(tokens: TokenStream, lines: &mut String) {
    for token in tokens {
        match token {
            // The lexer makes a `doc` of every line of a doc comment.
            TokenTree::Ident(name) if name != "doc" => *lines += &format!("{name}\n"),
            TokenTree::Group(group) => collect(group.stream(), lines),
            _ => {}
        }
    }
}

fn saved_path() -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name("identifiers.txt"))
}
