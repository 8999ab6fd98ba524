//! In place of `save` and `stack` without the `save-once` feature, when nothing writes entries and
//! the stack does not grow.

use core::convert::Infallible;

use serde::{Serialize, Serializer};

pub(crate) use self::checked as checked_box;
pub(super) use self::for_root as for_entry;
use super::Identity;

pub(crate) fn save<'h, S: Serializer>(
    _: impl FnOnce() -> Identity<'h>,
    value: &(impl Serialize + ?Sized),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.serialize(serializer)
}

pub(crate) fn checked<T>(loaded: T) -> T {
    loaded
}

pub(super) fn for_root<R>(work: impl FnOnce() -> R) -> Result<R, Infallible> {
    Ok(work())
}
