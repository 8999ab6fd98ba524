//! The reader's doubts, worded with the program's flags.

use terrain_map::printable::{is_control, shortened};
use terrain_map::{Choice, Doubt, Offer, ReadError};

/// The notes begin after this many columns of flags.
const FLAG_COLUMNS: usize = 26;
/// The list of layers is wrapped at about this width.
const LIST_COLUMNS: usize = 72;
/// No name that the reader offers as walls is longer, so each can be typed as it is shown.
const MAX_NAME_CHARS: usize = 100;

/// An error's doubts, after its line but without its file. `None` if it has none.
pub fn of(error: &ReadError) -> Option<String> {
    let doubts: Vec<_> = error.doubts().iter().map(worded).collect();
    let line = error
        .line()
        .map_or(String::new(), |it| format!("line {it}: "));
    (!doubts.is_empty()).then(|| line + &doubts.join("\nAlso, "))
}

fn worded(doubt: &Doubt) -> String {
    let cause = &doubt.cause;
    if let [
        Offer {
            choice: format @ (Choice::ReadAsCsv | Choice::ReadAsTiled),
            ..
        },
    ] = &doubt.offers[..]
    {
        return format!("{cause}; read it with `{}`", flags(format));
    }
    let mut text = format!("{cause}:");
    for Offer { choice, note, .. } in &doubt.offers {
        let mut flags = flags(choice);
        // Several flags get a line to themselves, which can be pasted whole.
        if matches!(choice, Choice::BlockedBy(names) if names.len() > 1) {
            text += &format!("\n  {flags}");
            flags.clear();
        }
        text += &format!("\n  {flags:FLAG_COLUMNS$}  {note}");
        if let Choice::BlockedByOther { layers } = choice
            && !layers.is_empty()
        {
            text += "; the layers are:";
            text += &wrapped(layers);
        }
    }
    text
}

fn flags(choice: &Choice) -> String {
    match choice {
        Choice::BlockedBy(names) => {
            let flags = names.iter().map(|it| flag("--blocked-by", it));
            flags.collect::<Vec<_>>().join(" ")
        }
        Choice::BlockedByOther { .. } => "--blocked-by NAME".to_owned(),
        Choice::NoWalls => "--no-walls".to_owned(),
        Choice::Layer(name) => flag("--layer", name),
        Choice::ReadAsCsv => "--format csv".to_owned(),
        Choice::ReadAsTiled => "--format tiled".to_owned(),
        other => other.to_string(),
    }
}

/// A value that begins with a hyphen would be taken for a flag, unless `=` joins it to its own.
fn flag(flag: &str, name: &str) -> String {
    let separator = if name.starts_with('-') { '=' } else { ' ' };
    format!("{flag}{separator}{}", for_shell(name))
}

/// The names on indented lines, each of which begins with a line break.
fn wrapped(names: &[String]) -> String {
    let mut lines = Vec::<String>::new();
    for name in names.iter().map(|it| for_shell(it)) {
        match lines.last_mut() {
            Some(line) if line.len() + name.len() < LIST_COLUMNS => *line += &format!("  {name}"),
            _ => lines.push(format!("\n      {name}")),
        }
    }
    lines.concat()
}

/// The name as one printable word of a command line.
fn for_shell(name: &str) -> String {
    let is_cut = name.chars().nth(MAX_NAME_CHARS).is_some();
    if !is_cut && name.contains(is_control) {
        return with_escapes(name);
    }
    let name = shortened(name, MAX_NAME_CHARS, 0);
    let is_plain = |c: char| c.is_alphanumeric() || "_-=/.:".contains(c);
    // zsh replaces a word that begins with `=` by the path of a command.
    if !name.is_empty() && !name.starts_with('=') && name.chars().all(is_plain) {
        return name;
    }
    format!("'{}'", name.replace('\'', r"'\''"))
}

/// The name in a shell's `$'...'`, the only quotes in which a control character can be spelled out.
/// The escapes are octal, since shells differ on where a hexadecimal one ends.
fn with_escapes(name: &str) -> String {
    let mut word = String::from("$'");
    for c in name.chars() {
        if is_control(c) || c == '\'' || c == '\\' {
            word.extend(c.to_string().bytes().map(|byte| format!("\\{byte:03o}")));
        } else {
            word.push(c);
        }
    }
    word + "'"
}
