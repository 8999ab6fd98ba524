//! How strongly a name suggests walls.

/// Games give such names to what stops a walker.
const STRONG_STEMS: [&str; 3] = ["collision", "collid", "block"];
/// Games give such names to walls, but also to mere pictures of them.
const WEAK_STEMS: [&str; 3] = ["wall", "solid", "obstacle"];
/// As in `nonblocking` and `no_collision`.
const DENIALS_BEFORE: [&str; 8] = [
    "no", "non", "not", "un", "without", "ignore", "disable", "dont",
];
/// As in `collisionless` and `collision=none`.
const DENIALS_AFTER: [&str; 6] = ["less", "free", "no", "none", "off", "disabled"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    None,
    Weak,
    /// The name speaks of collisions or blocking.
    Strong,
}

impl Hint {
    pub fn of(name: &str) -> Self {
        let words = words_of(name);
        let affirms = |stem: &&str| {
            let mut found = words.match_indices(stem);
            found.any(|(start, _)| !is_denied(&words[..start], &words[start + stem.len()..]))
        };
        if STRONG_STEMS.iter().any(affirms) {
            Self::Strong
        } else if WEAK_STEMS.iter().any(affirms) {
            Self::Weak
        } else {
            Self::None
        }
    }
}

/// The name in lower case, with a space before each word: `noCollide_2` is ` no collide 2`.
fn words_of(name: &str) -> String {
    let mut words = String::new();
    let mut last = ' ';
    for c in name.chars() {
        if c.is_alphanumeric() {
            if !last.is_alphanumeric() || last.is_lowercase() && c.is_uppercase() {
                words.push(' ');
            }
            words.push(c.to_ascii_lowercase());
        }
        last = c;
    }
    words
}

/// Whether a denial stands just before a stem, or ends the name just after the stem's word. It
/// must be a word of its own there, since `piano_collision` denies nothing.
fn is_denied(before: &str, after: &str) -> bool {
    let before = before.trim_end();
    let precedes = |it: &&str| before.strip_suffix(it).is_some_and(|it| it.ends_with(' '));
    let is_ending =
        |rest: &str| matches!(rest.trim_end(), "" | "s" | "e" | "es" | "ed" | "er" | "ing");
    let follows = |it: &&str| after.strip_suffix(it).is_some_and(is_ending);
    DENIALS_BEFORE.iter().any(precedes) || DENIALS_AFTER.iter().any(follows)
}
