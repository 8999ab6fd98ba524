//! Moving ids: merging factories, and sweeping them.
