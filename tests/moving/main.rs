//! Merging, sweeping and saving whole.
