//! From a pool to its packed form, and back.

use super::{PackedKey, PackedPool, write};
use crate::{DefaultHashBuilder, Error, Scoped, Slices, Table};

/// # Packing a pool of text
impl<S, K: PackedKey> Table<Slices, str, S, K> {
    /// A read-only copy of the strings that exist now, under the same ids. It is smaller, and can be
    /// stored as bytes that open without a copy. Interning may go on meanwhile.
    ///
    /// # Panics
    ///
    /// If the text takes 4 GiB or more, or an inconsistent hasher has let in many copies of a string.
    #[track_caller]
    pub fn pack(&self) -> PackedPool<'static, K> {
        self.try_pack().expect(TOO_MUCH_TEXT)
    }

    /// Like [`pack`](Self::pack), but too much text is an error.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the text takes 4 GiB or more.
    pub fn try_pack(&self) -> Result<PackedPool<'static, K>, Error> {
        write::pack(self.values()).map(PackedPool::new)
    }
}

const TOO_MUCH_TEXT: &str =
    "a packed pool holds less than 4 GiB of text; call `try_pack` to get an error instead";

/// Every string gets the id or symbol it had, and new ones carry on.
impl<K> From<&PackedPool<'_, K>> for Table<Slices, str, DefaultHashBuilder, K>
where
    K: PackedKey + Scoped<Slices, str, DefaultHashBuilder>,
{
    fn from(packed: &PackedPool<'_, K>) -> Self {
        let mut pool = Self::with_capacity(packed.len());
        pool.extend(packed);
        pool
    }
}
