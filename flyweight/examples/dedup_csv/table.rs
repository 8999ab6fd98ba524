//! A table whose equal rows share one record.

use std::io::{Read, Write};

use anyhow::Result;
use csv::StringRecord;
use flyweight::{Flyweight, HasIds, Id, Pools};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::Serialize;

use crate::input::Rows;

/// Enough rows that a part repeats its records, and few enough to take little memory.
pub const PART_ROWS: usize = 8192;

#[derive(Flyweight, HasIds)]
pub struct Record {
    pub fields: Vec<String>,
}

#[derive(Default, Pools)]
pub struct Table {
    #[pool]
    pub records: RecordFactory,
    /// In the file's order.
    pub rows: Vec<Id<Record>>,
}

impl Table {
    /// Each part of the file becomes a table of its own, and those are merged in the file's order.
    /// So the ids are those that one thread would give, however many there are.
    pub fn load(rows: Rows<impl Read + Send>, threads: u8) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads.into());
        let mut parts = rows.batches(PART_ROWS);
        // One part for each thread at a time, so that the file is never in memory as a whole.
        let mut read = || -> Result<Vec<_>> { parts.by_ref().take(threads.into()).collect() };

        pool.build()?.install(|| {
            let mut table = Self::default();
            let mut current = read()?;
            while !current.is_empty() {
                let (next, added) = rayon::join(&mut read, || table.add(current));
                added?;
                current = next?;
            }
            table.rows.shrink_to_fit();
            Ok(table)
        })
    }

    fn add(&mut self, parts: Vec<Vec<StringRecord>>) -> Result<()> {
        let parts: Vec<Self> = parts.into_par_iter().map(|it| Self::of(&it)).collect();
        for mut part in parts {
            self.merge(&mut part, &mut ())?;
            self.rows.extend(part.rows);
        }
        Ok(())
    }

    /// The factory is asked by borrowed text, so a record that it has seen before is never copied.
    pub fn of(rows: &[StringRecord]) -> Self {
        let records = RecordFactory::new();
        let mut fields = Vec::<&str>::new();
        let ids = rows.iter().map(|row| {
            fields.clear();
            fields.extend(row);
            records.get(&fields).to_id()
        });
        let rows = ids.collect();
        Self { records, rows }
    }

    /// Writes the distinct records in id order, and the id of each row.
    pub fn write_json(&self, mut output: impl Write) -> std::io::Result<()> {
        #[derive(Serialize)]
        struct Saved<'a> {
            records: Vec<&'a [String]>,
            rows: Vec<u32>,
        }

        let records = self.records.ids().map(|id| &*self.records[id].fields);
        let saved = Saved {
            records: records.collect(),
            rows: self.rows.iter().map(|id| id.get()).collect(),
        };
        serde_json::to_writer(&mut output, &saved)?;
        writeln!(output)
    }
}
