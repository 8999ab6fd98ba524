//! JSON that is safe to print.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};
use terrain_map::printable::is_control;

/// Writes one line of JSON, without holding it in memory.
pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, EscapeControls))?;
    writeln!(out)
}

/// serde_json escapes only the controls below the space.
struct EscapeControls;

impl Formatter for EscapeControls {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        for piece in text.split_inclusive(is_control) {
            out.write_all(piece.trim_end_matches(is_control).as_bytes())?;
            if let Some(control) = piece.chars().next_back().filter(|&c| is_control(c)) {
                write!(out, "\\u{:04x}", u32::from(control))?;
            }
        }
        Ok(())
    }
}
