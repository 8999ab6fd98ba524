//! Keeps text from a file from steering the terminal.
//!
//! The library's messages are safe to print already. A terrain's name is as the map has it:
//!
//! ```
//! use terrain_map::printable::{printable, shortened};
//!
//! assert_eq!(printable("lava\x1b[2J"), r"lava\u{1b}[2J");
//! assert_eq!(shortened("the deep dark wood", 3, 4), "the...wood");
//! ```

/// Whether a character acts instead of showing: controls, bidirectional controls, line separators
/// and the byte-order mark.
pub fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with each control character spelled out, as in `\n` or `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The start of a text, printable and short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    shortened(text, 40, 0)
}

/// Another library's message, printable, and without the middle of any long text that it quotes.
pub(crate) fn abridged(message: &str) -> String {
    shortened(message, 60, 110)
}

/// The printable text, with `...` for all but its first `head` and last `tail` characters.
pub fn shortened(text: &str, head: usize, tail: usize) -> String {
    let kept = head.saturating_add(tail);
    let spelled = |text: &str| printable(text).chars().collect::<Vec<_>>();
    let start = text.char_indices().nth(kept.saturating_add(1));
    let start = spelled(&text[..start.map_or(text.len(), |(offset, _)| offset)]);
    if start.len() <= kept {
        return start.into_iter().collect();
    }
    let end = text.char_indices().nth_back(tail);
    let end = spelled(&text[end.map_or(0, |(offset, _)| offset)..]);
    let parts = [&start[..head], &['.'; 3], &end[end.len() - tail..]];
    parts.concat().into_iter().collect()
}
