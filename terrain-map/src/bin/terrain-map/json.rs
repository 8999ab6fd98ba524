//! JSON that is safe to print.

use std::io::{self, Write};

use serde::Serialize;

use crate::printable::is_control;

/// Writes one line of JSON. serde_json escapes only the controls below the space, and the rest
/// can only occur inside strings, where an escape means the same.
pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    for c in serde_json::to_string(value)?.chars() {
        if is_control(c) {
            write!(out, "\\u{:04x}", u32::from(c))?;
        } else {
            write!(out, "{c}")?;
        }
    }
    writeln!(out)
}
