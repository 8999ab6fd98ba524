//! A table whose equal rows share one record.

use std::io::Read;
use std::sync::Mutex;
use std::thread;

use anyhow::Result;
use csv::StringRecord;
use flyweight::{Flyweight, Id};

use crate::input::Rows;

/// Enough rows that threads seldom wait for the file, and few enough to take little memory.
const BATCH_ROWS: usize = 1024;

#[derive(Flyweight)]
pub struct Record {
    pub fields: Vec<String>,
}

pub struct Table {
    pub records: RecordFactory,
    /// In the file's order.
    pub rows: Vec<Id<Record>>,
}

impl Table {
    /// Threads take turns to read a batch of rows, and then intern their batches side by side.
    pub fn load(rows: Rows<impl Read + Send>, threads: u8) -> Result<Self> {
        let records = RecordFactory::new();
        let batches = Mutex::new(rows.batches(BATCH_ROWS).enumerate());
        let next_batch = || batches.lock().expect("a reader panicked").next();

        let work = || {
            let mut done = Vec::new();
            while let Some((number, batch)) = next_batch() {
                done.push((number, batch.map(|batch| intern(&records, &batch))));
            }
            done
        };
        let mut done: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            let results = workers.into_iter().map(|worker| worker.join());
            results
                .flat_map(|done| done.expect("a worker panicked"))
                .collect()
        });

        done.sort_by_key(|&(number, _)| number);
        let ids: Vec<_> = done
            .into_iter()
            .map(|(_, ids)| ids)
            .collect::<Result<_>>()?;
        let rows = ids.concat();
        Ok(Self { records, rows })
    }
}

/// The factory is asked by borrowed text, so a record that it has seen before is never copied.
pub fn intern(records: &RecordFactory, batch: &[StringRecord]) -> Vec<Id<Record>> {
    let mut fields: Vec<&str> = Vec::new();
    let ids = batch.iter().map(|row| {
        fields.clear();
        fields.extend(row);
        records.get(&fields).to_id()
    });
    ids.collect()
}
