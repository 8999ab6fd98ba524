//! Measures flyweight side by side with other interners, and prints Markdown tables.
//!
//! # Commands
//!
//! In this package's directory:
//!
//! ```sh
//! cargo bench > tables.md                # everything, under the default release profile
//! cargo bench --profile lto              # the same with fat LTO and one codegen unit
//! cargo bench -- --list                  # the cases, each named <measure>/<workload>/<contender>
//! cargo bench -- ^hit/10k/               # one row: the filter is a regular expression
//! cargo bench -- 'hit/1m/(flyweight|indexmap-raw)$' --rounds 3
//! cargo bench -- --case hit/10k/flyweight --samples 2000   # one process, for a profiler
//! ```
//!
//! Set `UNICODE_DATA` to the path of `UnicodeData.txt` to add the rows that read it.
//!
//! # Method
//!
//! A row is measured in rounds. In a round every contender takes one turn on the same keys, so a
//! machine that drifts slows them all alike. Each turn is a new process: no contender inherits
//! another's heap, and the process-wide interners start empty. In a turn, divan times one pass over
//! each of several new, randomly seeded tables (one table from 100,000 values up) and gives the
//! median. The tables show the median over the rounds. A turn fails unless the handles it timed are
//! equal exactly where the keys are.
//!
//! | Measure | What it covers |
//! |---|---|
//! | `hit` | Interning keys that are present, and storing the handles; small tables are warmed first |
//! | `insert` | Interning new keys in a table that starts empty and unreserved; not its drop |
//! | `hit-threads`, `insert-threads` | Two threads with half the keys each: wall time over all keys |
//! | `counted` | A hit, and dropping a handle that is not the last |
//! | `resolve` | Reading a field through each handle |
//! | `bytes` | Live heap bytes asked of the allocator, without its own overhead |
//! | `build` | `cargo build` of 100 derived types: `clean` with dependencies, `rebuild` without |
//!
//! # The peers
//!
//! Peers hash with foldhash and look up by a borrowed key, except where they cannot: internment and
//! ustr choose their own hashers, `ArcIntern` borrows only strings, and `hashmap-owned` is the
//! textbook map that builds its key for every request. Process-wide peers cannot be emptied, so they
//! have one table a turn. At ten million values only `indexmap-raw` runs, to keep the run short. The
//! `floor` is no interner: it hashes the key and compares it with a value whose place it is told,
//! by the standard `Hash` and `==`. A faster comparison can therefore get below it.

mod ours;
pub mod row;
pub mod rows;
