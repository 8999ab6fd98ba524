//! A lexer that matches on keywords, and counts a source file's identifiers from several threads.
//!
//! `cargo run -p flyweight --example lexer -- FILE`, or without a file on its own source. It knows
//! nothing of comments and string literals, so their words count too.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::PathBuf;
use std::{fs, thread};

use anyhow::{Context, Result};
use clap::Parser;
use flyweight::IdMap;

flyweight::symbols! {
    /// A word of the source. Those that the lexer treats specially are presets.
    struct Word {
        FN = "fn", LET = "let", STRUCT = "struct", IF = "if", ELSE = "else", FOR = "for", MATCH = "match",
    }
}

/// Counts the keywords and identifiers of a source file.
#[derive(Parser)]
struct Options {
    /// The file to read; without one, this example's source
    file: Option<PathBuf>,
}

#[derive(Debug, Default, PartialEq)]
struct Counts {
    definitions: usize,
    branches: usize,
    identifiers: IdMap<Word, usize>,
}

impl Counts {
    fn of_lines(lines: &[&str]) -> Self {
        let is_separator = |it: char| !it.is_alphanumeric() && it != '_';
        let words = lines.iter().flat_map(|line| line.split(is_separator));
        let mut counts = Self::default();
        for text in words.filter(|text| text.starts_with(|it: char| !it.is_numeric())) {
            match Word::new(text) {
                Word::FN | Word::LET | Word::STRUCT => counts.definitions += 1,
                Word::IF | Word::ELSE | Word::FOR | Word::MATCH => counts.branches += 1,
                word => *counts.identifiers.get_or_insert_with(word.to_id(), || 0) += 1,
            }
        }
        counts
    }

    /// Every thread interns into one pool, so their ids agree and their counts can be added.
    fn of_source(source: &str, threads: usize) -> Self {
        let lines: Vec<&str> = source.lines().collect();
        let parts = lines.chunks(lines.len().div_ceil(threads).max(1));
        thread::scope(|scope| {
            let lexers: Vec<_> = parts
                .map(|part| scope.spawn(|| Self::of_lines(part)))
                .collect();
            let counts = lexers
                .into_iter()
                .map(|it| it.join().expect("a lexer panicked"));
            counts.fold(Self::default(), Self::add)
        })
    }

    fn add(mut self, other: Self) -> Self {
        self.definitions += other.definitions;
        self.branches += other.branches;
        for (id, count) in other.identifiers {
            *self.identifiers.get_or_insert_with(id, || 0) += count;
        }
        self
    }

    /// Words order by their text, so ties do not depend on which thread came first.
    fn commonest_first(&self) -> Vec<(Word, usize)> {
        let entry = |(id, &count)| Some((Word::from_id(id)?, count));
        let mut ranked: Vec<_> = self.identifiers.iter().filter_map(entry).collect();
        ranked.sort_by_key(|&(word, count)| (Reverse(count), word));
        ranked
    }
}

fn main() -> Result<()> {
    let source = match Options::parse().file {
        Some(path) => fs::read_to_string(&path).with_context(|| format!("cannot read {path:?}"))?,
        None => include_str!("lexer.rs").to_owned(),
    };
    let counts = Counts::of_source(&source, 4);
    let mut out = io::stdout();
    writeln!(out, "{:6} keywords that define", counts.definitions)?;
    writeln!(out, "{:6} keywords that branch", counts.branches)?;
    writeln!(
        out,
        "{:6} distinct identifiers, led by",
        counts.identifiers.len()
    )?;
    for (word, count) in counts.commonest_first().into_iter().take(10) {
        writeln!(out, "{count:6} {word}")?;
    }
    Ok(())
}

#[test]
fn keywords_are_told_from_identifiers() {
    let counts = Counts::of_source("fn iffy(é: u8) {\r\n if é > 10 { iffy(é) }\n else {} }", 2);
    assert_eq!((counts.definitions, counts.branches), (1, 2));
    let expected = [("é", 3), ("iffy", 2), ("u8", 1)];
    assert_eq!(
        counts.commonest_first(),
        expected.map(|(text, count)| (Word::new(text), count))
    );
    assert_eq!(Counts::of_source("", 4), Counts::default());
}

#[test]
fn any_number_of_threads_count_alike() {
    let [many, one] = [8, 1].map(|threads| Counts::of_source(include_str!("lexer.rs"), threads));
    assert!(one.identifiers.len() > 100);
    assert_eq!(many, one);
}
