//! Share equal values.
