//! Which characters may stand for a terrain, and choosing them for terrains that have none.

use std::{collections::HashSet, ops::RangeInclusive};

use crate::{Grid, printable::is_control};

/// The most terrains of a map or a legend that may lack a symbol.
const MAX_CHOSEN: usize = 65_536;

/// Letters and digits, narrow ones first. There are more than [`MAX_CHOSEN`].
const CANDIDATES: [RangeInclusive<char>; 11] = [
    'a'..='z',
    'C'..='Z', // The program marks a route's ends with A and B.
    '0'..='9',
    'à'..='ö',
    'α'..='ω',
    'Ā'..='ſ',
    'б'..='я',
    '\u{4e00}'..='\u{9fff}',
    '\u{ac00}'..='\u{d7a3}',
    '\u{3400}'..='\u{4dbf}',
    '\u{20000}'..='\u{2a6df}',
];

/// Whether a character cannot stand for a terrain in a file.
pub fn is_reserved(symbol: char) -> bool {
    is_control(symbol) || symbol == Grid::EMPTY_SYMBOL
}

/// Hands out symbols, none twice.
pub struct Symbols {
    taken: HashSet<char>,
    untried: std::iter::Flatten<std::array::IntoIter<RangeInclusive<char>, 11>>,
    chosen: usize,
}

impl Symbols {
    pub fn besides(taken: impl IntoIterator<Item = char>) -> Self {
        Self {
            taken: taken.into_iter().collect(),
            untried: CANDIDATES.into_iter().flatten(),
            chosen: 0,
        }
    }

    /// The first that is free of the preferred symbol, the name's first letter and the candidates.
    pub fn choose(&mut self, name: &str, preferred: Option<char>) -> Result<char, String> {
        self.chosen += 1;
        let initial = name.chars().next().filter(char::is_ascii_alphabetic);
        let cases = initial.map(|it| [it.to_ascii_lowercase(), it.to_ascii_uppercase()]);
        let initials = cases.into_iter().flatten().filter(|it| !"AB".contains(*it));
        let free = preferred
            .into_iter()
            .chain(initials)
            .chain(&mut self.untried)
            .find(|&it| self.taken.insert(it));
        free.filter(|_| self.chosen <= MAX_CHOSEN)
            .ok_or_else(|| format!("too many terrains have no symbol: the limit is {MAX_CHOSEN}"))
    }
}
