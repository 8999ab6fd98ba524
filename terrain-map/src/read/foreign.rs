//! Naming a file's real format, when it fails to read as another.

use std::io::Read;

use super::{Choice, Doubt, Offer, ReadError, csv::declared_separator, text};

/// Enough to hold an XML declaration and the first tag, or LDtk's header.
const HEAD_BYTES: u64 = 512;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Rows,
    Csv,
    Tiled,
    Tileset,
    Ldtk,
    Png,
}

impl Format {
    fn of(head: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(head);
        let text = text.trim_start();
        let first_line = text.lines().next()?;
        let is_in_table = |c: char| c.is_ascii_digit() || ",;\t \"-.".contains(c);
        if head.starts_with(b"\x89PNG") {
            Some(Self::Png)
        } else if text.starts_with('{') && text.contains('"') {
            let ldtk_keys = ["\"__header__\"", "\"jsonVersion\"", "\"appBuildId\""];
            let is_ldtk = ldtk_keys.iter().any(|key| text.contains(key));
            Some(if is_ldtk { Self::Ldtk } else { Self::Tiled })
        } else if text.starts_with('<') && text.contains("<map") {
            Some(Self::Tiled)
        } else if text.starts_with('<') && text.contains("<tileset") {
            Some(Self::Tileset)
        } else if declared_separator(first_line).is_some() {
            Some(Self::Csv)
        } else {
            let first_line = first_line.to_ascii_lowercase().replace("nan", "0");
            let has_cells = first_line.trim().contains([',', ';', '\t']);
            let has_numbers = first_line.contains(|c: char| c.is_ascii_digit());
            (has_cells && has_numbers && first_line.chars().all(is_in_table)).then_some(Self::Csv)
        }
    }

    fn advice(self) -> Option<ReadError> {
        let read_with = |kind: &str, choice| {
            let cause = format!("this looks like {kind}");
            let note = String::new();
            let offers = vec![Offer { choice, note }];
            Some(ReadError::of_doubts(Some(1), vec![Doubt { cause, offers }]))
        };
        let message = match self {
            Self::Rows => return None,
            Self::Csv => return read_with("CSV", Choice::ReadAsCsv),
            Self::Tiled => return read_with("a Tiled map", Choice::ReadAsTiled),
            Self::Tileset => "this is a Tiled tileset; open the map that uses it",
            Self::Ldtk => {
                "LDtk files are not supported; have LDtk export a Tiled map (TMX), \
                 or an IntGrid layer as CSV with its Super Simple Export"
            }
            Self::Png => {
                "a PNG picture is not a map; export the map from its editor as a Tiled map \
                 (TMX or JSON) or as CSV"
            }
        };
        Some(ReadError::at(1, message))
    }
}

/// Lets `read` read the input as text. If that fails and the input is plainly not in the
/// `expected` format, the error says what it is. Nothing that `read` accepts is refused.
pub fn naming_others<T>(
    expected: Format,
    input: impl Read,
    read: impl FnOnce(&mut dyn Read) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let mut input = text::decoded(input);
    let mut head = Vec::new();
    let mut start = input.by_ref().take(HEAD_BYTES);
    start.read_to_end(&mut head).map_err(ReadError::io)?;
    // A terminal that has reported its end would wait for more if it were read again.
    let has_ended = start.limit() > 0;
    let rest = input.take(if has_ended { 0 } else { u64::MAX });
    read(&mut head.chain(rest)).map_err(|error| {
        let found = Format::of(&head).filter(|&found| found != expected);
        // Rows of digits and commas may be rows after all, if the first of them was read.
        let is_doubtful = found == Some(Format::Csv) && error.line() != Some(1);
        match found.and_then(Format::advice) {
            Some(advice) if error.io_error().is_none() && !is_doubtful => advice,
            _ => error,
        }
    })
}
