//! What must be checked before TOML is parsed, and how the parser's errors are worded.
//!
//! The parser takes about a kilobyte for each table, and `a.b.c` makes one for every two bytes.

use toml_parser::{Source, lexer::TokenKind};

use crate::{memory, printable::abridged};

/// The tables that are not terrains. Each dot in a key counts as one.
const MAX_INNER_TABLES: usize = 65_536;
/// Brackets, braces and dots. The parser carries on past an error, and may then make a table of
/// any of them. A legend of the greatest size with nothing but terrains has fewer.
const MAX_OPENERS: usize = 500_000;

/// Generous shares of what parsing takes.
const BYTES_PER_OPENER: usize = 1280;
const BYTES_PER_TOKEN: usize = 128;
const BYTES_PER_BYTE: usize = 12;

pub enum Refusal {
    OverLimit { offset: usize, message: String },
    OutOfMemory,
}

/// Refuses a document that would take the parser too much memory.
///
/// Each bracket and brace that is open is one level of depth, and so is each dot in the keys and
/// the table header that lead there.
pub fn check(text: &str, max_depth: usize) -> Result<(), Refusal> {
    let mut shape = Shape::default();
    let mut tokens = 0_usize;
    for token in Source::new(text).lex() {
        tokens += 1;
        shape.take(token.kind());
        let message = if shape.depth > max_depth {
            format!("keys and values are nested deeper than the limit of {max_depth} levels")
        } else if shape.inner_tables > MAX_INNER_TABLES {
            format!("nested tables and dots in keys are over the limit of {MAX_INNER_TABLES}")
        } else if shape.openers > MAX_OPENERS {
            format!("opening brackets, braces and dots are over the limit of {MAX_OPENERS}")
        } else {
            continue;
        };
        let offset = token.span().start();
        return Err(Refusal::OverLimit { offset, message });
    }
    let bytes = shape.openers * BYTES_PER_OPENER + BYTES_PER_BYTE * text.len();
    let bytes = bytes.saturating_add(tokens.saturating_mul(BYTES_PER_TOKEN));
    memory::check_room(bytes).map_err(|_| Refusal::OutOfMemory)
}

/// What the tokens so far say of a document.
#[derive(Default)]
struct Shape {
    depth: usize,
    openers: usize,
    inner_tables: usize,
    /// The depth of the last header's table, from which each line starts.
    line_depth: usize,
    /// For each open array or inline table: the depth inside it, and whether it is an array.
    open: Vec<(usize, bool)>,
    is_in_header: bool,
    is_in_value: bool,
    /// One dot in a value belongs to a number. More mean broken text, and may be a key's.
    has_point: bool,
}

impl Shape {
    fn take(&mut self, token: TokenKind) {
        self.openers += usize::from(matches!(
            token,
            TokenKind::Dot | TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket
        ));
        match token {
            TokenKind::Equals => self.is_in_value = true,
            TokenKind::Dot if self.is_in_value && !self.has_point => self.has_point = true,
            TokenKind::Dot => {
                self.depth += 1;
                self.inner_tables += 1;
            }
            TokenKind::LeftSquareBracket if !self.is_in_value && self.open.is_empty() => {
                if !self.is_in_header {
                    (self.is_in_header, self.depth) = (true, 0);
                }
                self.depth += 1;
            }
            TokenKind::LeftSquareBracket => self.enter(true),
            TokenKind::LeftCurlyBracket => {
                // `terrain = [{ .. }]` is a list of terrains, and all else is inside one.
                self.inner_tables += usize::from(self.depth > 1);
                self.enter(false);
            }
            TokenKind::RightSquareBracket if self.is_in_header => {
                (self.is_in_header, self.line_depth) = (false, self.depth);
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                if let Some((depth, _)) = self.open.pop() {
                    self.depth = depth - 1;
                }
            }
            TokenKind::Comma => self.start_item(),
            TokenKind::Newline if self.open.is_empty() => {
                self.is_in_header = false;
                self.start_item();
            }
            _ => {}
        }
    }

    fn enter(&mut self, is_array: bool) {
        self.depth += 1;
        self.open.push((self.depth, is_array));
        self.is_in_value = is_array;
    }

    fn start_item(&mut self) {
        self.has_point = false;
        let outermost = (self.line_depth, false);
        (self.depth, self.is_in_value) = self.open.last().copied().unwrap_or(outermost);
    }
}

/// The cause of an error, without the long quotations or the Rust types that serde puts in.
pub fn cause(error: &toml::de::Error) -> String {
    let message = abridged(error.message());
    message.replace("` as i128", "`").replace("` as u128", "`")
}
