//! Turns a file's bytes into rows.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{ErrorKind, ReaderBuilder, StringRecord, StringRecordsIntoIter};
use encoding_rs_io::DecodeReaderBytes;

/// The rows under the header, without those that have nothing in them.
pub struct Rows<R> {
    records: StringRecordsIntoIter<DecodeReaderBytes<R, Vec<u8>>>,
    columns: usize,
    /// Of the last row read, from 1. The parser passes over empty lines, so they have none.
    number: u64,
}

impl<R: Read> Rows<R> {
    pub fn new(bytes: R, delimiter: u8) -> Result<Self> {
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(DecodeReaderBytes::new(bytes));
        let mut rows = Self {
            records: reader.into_records(),
            columns: 0,
            number: 0,
        };
        let header = rows.next_filled()?.context("it has no header row")?;
        // With the wrong delimiter each line would pass for one field, and be counted wrongly.
        if header.len() == 1 {
            for (other, flag) in [(",", ","), (";", "';'"), ("|", "'|'"), ("\t", "tab")] {
                if header[0].contains(other) && other.as_bytes() != [delimiter] {
                    bail!("its header is one field with {other:?} in it: try --delimiter {flag}");
                }
            }
        }
        rows.columns = header.len();
        Ok(rows)
    }

    /// The rows, `size` at a time. The first error is the last item.
    pub fn batches(mut self, size: usize) -> impl Iterator<Item = Result<Vec<StringRecord>>> {
        let mut finished = false;
        std::iter::from_fn(move || {
            if finished {
                return None;
            }
            let rows = std::iter::from_fn(|| self.next_row().transpose());
            let batch: Result<Vec<_>> = rows.take(size).collect();
            finished = !batch.as_ref().is_ok_and(|rows| rows.len() == size);
            Some(batch)
        })
    }

    fn next_row(&mut self) -> Result<Option<StringRecord>> {
        let row = self.next_filled()?;
        if let Some(row) = &row {
            let number = self.number;
            let found = row.len();
            let expected = self.columns;
            ensure!(
                found == expected,
                "row {number} has {found} field(s), but the header has {expected} \
                 (the first row must be the header; empty lines are not counted)"
            );
        }
        Ok(row)
    }

    fn next_filled(&mut self) -> Result<Option<StringRecord>> {
        for row in &mut self.records {
            self.number += 1;
            let row = row.map_err(|error| match error.kind() {
                ErrorKind::Utf8 { .. } => {
                    anyhow!("row {} is not UTF-8: save the file as UTF-8", self.number)
                }
                _ => error.into(),
            })?;
            // Spreadsheets save an empty row as `,,,`.
            if !row.as_slice().trim().is_empty() {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}
