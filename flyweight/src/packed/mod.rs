//! [`PackedPool`], a finished pool of strings that is a view of its own bytes.

mod convert;
mod error;
mod format;
mod iter;
mod key;
mod strings;
mod write;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Index;

pub use self::error::UnpackError;
pub use self::iter::PackedIter;
pub use self::key::PackedKey;
use self::strings::Strings;
use crate::error::unknown_id;
use crate::table::{first_handles, missing_preset};
use crate::{Id, Resolve};

/// The packed form of a [`StrPool`](crate::StrPool).
///
/// ```
/// use flyweight::{PackedStrPool, StrPool};
///
/// let words: StrPool = ["moss", "fern"].into_iter().collect();
/// let bytes = words.pack().to_bytes();
///
/// let packed = PackedStrPool::from_bytes(&bytes)?;
/// let fern = packed.id_of("fern").unwrap();
/// assert_eq!((&packed[fern], &words[fern]), ("fern", "fern"));
///
/// let open_again = StrPool::from(&packed);
/// assert_eq!(open_again.intern("lichen").to_id().get(), 3);
/// # Ok::<(), flyweight::UnpackError>(())
/// ```
pub type PackedStrPool<'a> = PackedPool<'a, Id<str>>;

/// A read-only pool of strings, which opens from its stored bytes without a copy.
///
/// [`StrPool::pack`](crate::StrPool::pack) and [`SymbolPool::pack`](crate::SymbolPool::pack) make
/// one, with the same ids. `K` is what it gives and takes for a string: `Id<str>`, as in a
/// [`PackedStrPool`], or a scoped symbol. Beside its text, a string takes 9.7 bytes.
/// [Saving](crate::manual::saving) gives the format, and shows a pool in a mapped file.
///
/// ```
/// use flyweight::PackedPool;
///
/// flyweight::symbols!(struct Name in NamePool { MAIN = "main" });
///
/// let names = NamePool::new();
/// let helper = names.intern("helper");
/// let bytes = names.pack().to_bytes();
///
/// let packed = PackedPool::<Name>::from_bytes(&bytes)?;
/// assert_eq!(packed.id_of("main"), Some(Name::MAIN));
/// assert_eq!(&packed[helper], "helper");
/// # Ok::<(), flyweight::UnpackError>(())
/// ```
#[derive(Clone)]
pub struct PackedPool<'a, K> {
    strings: Strings<'a>,
    keys: PhantomData<fn() -> K>,
}

impl<'a, K: PackedKey> PackedPool<'a, K> {
    fn new(strings: Strings<'a>) -> Self {
        let keys = PhantomData;
        Self { strings, keys }
    }

    /// Opens what [`to_bytes`](Self::to_bytes) gave, at any alignment. It reads every byte to check
    /// it, and allocates nothing.
    ///
    /// The checksum finds accidents, not forgeries. Bytes that were changed and given a new one may
    /// open and give wrong answers, but never cause a panic or a hang.
    ///
    /// # Errors
    ///
    /// If the bytes are not exactly one whole packed pool, or it does not begin with `K`'s presets.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, UnpackError> {
        let pool = Self::new(Strings::from_bytes(bytes)?);
        match missing_preset(K::__PRESETS, pool.iter()) {
            Some((number, expected)) => Err(UnpackError::OtherPresets { number, expected }),
            None => Ok(pool),
        }
    }

    /// The bytes to store. Equal pools give the same ones, on every target.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.with_parts(|parts| parts.concat())
    }

    /// Writes what [`to_bytes`](Self::to_bytes) gives, without a copy and in a few large pieces, and
    /// then flushes the writer.
    ///
    /// # Errors
    ///
    /// The writer's.
    #[cfg(feature = "std")]
    pub fn write_to(&self, mut writer: impl std::io::Write) -> std::io::Result<()> {
        self.with_parts(|parts| parts.iter().try_for_each(|part| writer.write_all(part)))?;
        // A buffered writer that was given by value would otherwise lose its error as it drops.
        writer.flush()
    }

    fn with_parts<R>(&self, action: impl FnOnce(&[&[u8]]) -> R) -> R {
        let Strings {
            header,
            slots,
            offsets,
            text,
            ..
        } = &self.strings;
        action(&[&header.to_bytes(), slots, offsets, text.as_bytes()])
    }

    /// The same pool, which no longer borrows. It copies the bytes unless it owns them already.
    pub fn into_owned(self) -> PackedPool<'static, K> {
        PackedPool::new(self.strings.into_owned())
    }

    /// The id or symbol of the string equal to `text`, if there is one.
    #[inline(always)]
    pub fn id_of(&self, text: &str) -> Option<K> {
        Some(K::__from_number(self.strings.find(text)?.raw()))
    }

    /// The string with this id or symbol, or `None` if there are fewer strings. `&pool[key]` panics
    /// instead.
    #[inline]
    pub fn value_of(&self, key: K) -> Option<&str> {
        self.strings.get(key.__to_number().get() as usize - 1)
    }

    /// How many strings there are, which is also the highest id.
    #[inline]
    pub fn len(&self) -> usize {
        self.strings.len()
    }

    /// Whether there are no strings.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The sum of the strings' lengths, in bytes.
    pub fn text_len(&self) -> usize {
        self.strings.text.len()
    }

    /// The strings, in id order.
    pub fn iter(&self) -> PackedIter<'_> {
        PackedIter::new(&self.strings)
    }

    /// The ids or symbols of the strings, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = K> + ExactSizeIterator + use<K> {
        first_handles(self.len())
    }
}

impl<K: PackedKey> Index<K> for PackedPool<'_, K> {
    type Output = str;

    #[inline]
    #[track_caller]
    fn index(&self, key: K) -> &str {
        match self.value_of(key) {
            Some(text) => text,
            None => unknown_id(key.__to_number().get(), self.len()),
        }
    }
}

impl<K: PackedKey> Resolve for PackedPool<'_, K> {
    type Handle = K;
    type Value = str;

    #[inline]
    fn value_of(&self, key: K) -> Option<&str> {
        PackedPool::value_of(self, key)
    }

    fn handles(&self) -> impl DoubleEndedIterator<Item = K> + ExactSizeIterator {
        self.ids()
    }
}

/// The same strings under the same ids.
impl<K: PackedKey> PartialEq for PackedPool<'_, K> {
    fn eq(&self, other: &Self) -> bool {
        self.strings.offsets == other.strings.offsets && self.strings.text == other.strings.text
    }
}

impl<K: PackedKey> Eq for PackedPool<'_, K> {}

/// Shows each string under its id.
impl<K: PackedKey> fmt::Debug for PackedPool<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries((1_u32..).zip(self)).finish()
    }
}

impl<'p, K: PackedKey> IntoIterator for &'p PackedPool<'_, K> {
    type Item = &'p str;
    type IntoIter = PackedIter<'p>;

    fn into_iter(self) -> PackedIter<'p> {
        self.iter()
    }
}
