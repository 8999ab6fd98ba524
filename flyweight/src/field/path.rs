//! Paths, which are compared by their bytes: to `Path` itself, `maps/` equals `maps`.

use core::hash::{Hash, Hasher};
use core::ops::Deref;

use super::rule::KeyField;

/// What points to a type spelled `Path` or `PathBuf`, or is the latter. Programs have types of their
/// own called `Path`, which go by their own `Hash` and `Eq`.
pub struct Paths;

#[diagnostic::do_not_recommend]
impl<P: Deref<Target: 'static> + Hash + Eq + Clone> KeyField<Paths> for P {
    #[inline]
    fn feed<H: Hasher>(pointer: &P, state: &mut H) {
        match path_bytes(&**pointer) {
            Some(bytes) => bytes.hash(state),
            None => pointer.hash(state),
        }
    }

    #[inline]
    fn same(stored: &P, asked: &P) -> bool {
        match path_bytes(&**stored) {
            Some(bytes) => Some(bytes) == path_bytes(&**asked),
            None => stored == asked,
        }
    }
}

/// `None` unless `T` is the standard `Path` or `PathBuf`.
#[cfg(feature = "std")]
#[inline]
fn path_bytes<T: ?Sized + 'static>(value: &T) -> Option<&[u8]> {
    use std::path::{Path, PathBuf};

    // An unsized value cannot be a `dyn Any`, but a function that takes one can.
    let of_path: fn(&Path) -> &Path = |path| path;
    let of_buffer: fn(&PathBuf) -> &Path = PathBuf::as_path;
    let known: [&dyn core::any::Any; 2] = [&of_path, &of_buffer];
    let as_path: &fn(&T) -> &Path = known.iter().find_map(|it| it.downcast_ref())?;
    Some(as_path(value).as_os_str().as_encoded_bytes())
}

#[cfg(not(feature = "std"))]
fn path_bytes<T: ?Sized>(_: &T) -> Option<&[u8]> {
    None
}
