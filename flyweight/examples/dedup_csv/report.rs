//! Counts the memory that a table takes, and what it would take without sharing.

use std::fmt;

use crate::table::{Record, Table};

/// Sizes are the bytes asked of the allocator and still held once the file is loaded. Neither side
/// counts the allocator's own overhead, or the batches that were in flight.
#[derive(Debug)]
pub struct Report {
    pub rows: usize,
    pub distinct: usize,
    /// A `Vec<Record>` with a record for every row and no spare capacity.
    pub unshared: usize,
    /// The id that stands for each row.
    pub ids: usize,
    /// What the distinct records own.
    pub contents: usize,
    /// The factory's index and its room for records, used or not.
    pub factory: usize,
}

impl Report {
    pub fn of(Table { records, rows }: &Table) -> Self {
        let own_copy = |&id| size_of::<Record>() + heap_bytes(&records[id]);
        Self {
            rows: rows.len(),
            distinct: records.count(),
            unshared: rows.iter().map(own_copy).sum(),
            ids: size_of_val(rows.as_slice()),
            contents: records.iter().map(|record| heap_bytes(&record)).sum(),
            factory: records.memory_usage(),
        }
    }

    pub fn shared(&self) -> usize {
        self.ids + self.contents + self.factory
    }
}

fn heap_bytes(Record { fields }: &Record) -> usize {
    size_of_val(fields.as_slice()) + fields.iter().map(String::len).sum::<usize>()
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unshared = self.unshared;
        let shared = self.shared();
        writeln!(
            f,
            "Rows: {}, of which distinct: {}",
            self.rows, self.distinct
        )?;
        if self.rows == 0 {
            return Ok(());
        }
        writeln!(f)?;
        for (label, bytes) in [
            ("A record for each row", unshared),
            ("Shared records", shared),
            ("  an id for each row", self.ids),
            ("  the distinct records' fields", self.contents),
            ("  the factory", self.factory),
        ] {
            writeln!(f, "{label:<31}{bytes:>12} bytes")?;
        }
        let difference = unshared.abs_diff(shared);
        let percent = 100.0 * difference as f64 / unshared as f64;
        let verb = if shared <= unshared {
            "saves"
        } else {
            "costs an extra"
        };
        writeln!(f, "\nSharing {verb} {difference} bytes ({percent:.1}%).")
    }
}
