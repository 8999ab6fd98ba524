//! serde support. The formats are frozen; `docs/saving.md` describes them.

mod collections;
mod handles;
