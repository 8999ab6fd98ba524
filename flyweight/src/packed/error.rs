use core::fmt;

use super::format::VERSION;

/// Why [`PackedPool::from_bytes`](crate::PackedPool::from_bytes) refused its bytes.
///
/// ```
/// use flyweight::{PackedStrPool, StrPool, UnpackError};
///
/// let bytes = StrPool::new().pack().to_bytes();
/// assert_eq!(PackedStrPool::from_bytes(&bytes[..20]), Err(UnpackError::Damaged));
/// assert_eq!(PackedStrPool::from_bytes(b"[]"), Err(UnpackError::NotAPackedPool));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnpackError {
    /// They are another kind of file.
    NotAPackedPool,
    /// They are in a later version of the format than this release reads.
    NewerVersion {
        /// The version that they claim.
        version: u32,
    },
    /// They were cut short, added to or changed after they were written.
    Damaged,
    /// They are a whole pool, but it does not begin with the presets of the symbol type.
    OtherPresets {
        /// The number of the first preset that is not there, counted from 1.
        number: u32,
        /// That preset's text.
        expected: &'static str,
    },
}

impl fmt::Display for UnpackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAPackedPool => {
                f.write_str("this is not a packed pool: it does not begin with the magic number")
            }
            Self::NewerVersion { version } => write!(
                f,
                "the packed pool is in version {version} of the format, and this release of \
                 flyweight reads only up to version {VERSION}"
            ),
            Self::Damaged => f.write_str(
                "the packed pool is damaged: it was cut short, added to or changed after it was written",
            ),
            Self::OtherPresets { number, expected } => write!(
                f,
                "the packed pool must begin with the presets of its symbol type, but string \
                 {number} is not {expected:?}"
            ),
        }
    }
}

impl core::error::Error for UnpackError {}

#[cfg(feature = "std")]
impl From<UnpackError> for std::io::Error {
    fn from(error: UnpackError) -> Self {
        Self::new(std::io::ErrorKind::InvalidData, error)
    }
}
