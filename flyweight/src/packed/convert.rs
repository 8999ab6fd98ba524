//! From a pool to its packed form, and back.

use super::{PackedPool, PackedStrPool, write};
use crate::{Error, Ref, ScopedSymbol, StrPool, SymbolPool};

impl<S> StrPool<S> {
    /// A read-only copy of the strings that exist now, under the same ids. It is smaller, and can be
    /// stored as bytes that open without a copy. Interning may go on meanwhile.
    ///
    /// # Panics
    ///
    /// If the text takes 4 GiB or more, or an inconsistent hasher has let in many copies of a string.
    #[track_caller]
    pub fn pack(&self) -> PackedStrPool<'static> {
        self.try_pack().expect(TOO_MUCH_TEXT)
    }

    /// Like [`pack`](Self::pack), but too much text is an error.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the text takes 4 GiB or more.
    pub fn try_pack(&self) -> Result<PackedStrPool<'static>, Error> {
        write::pack(self.iter().map(Ref::into_ref)).map(PackedPool::new)
    }
}

impl<N: ScopedSymbol, S> SymbolPool<N, S> {
    /// See [`StrPool::pack`]. The bytes are those of a `StrPool` with the same strings.
    ///
    /// # Panics
    ///
    /// If the text takes 4 GiB or more.
    #[track_caller]
    pub fn pack(&self) -> PackedPool<'static, N> {
        self.try_pack().expect(TOO_MUCH_TEXT)
    }

    /// Like [`pack`](Self::pack), but too much text is an error.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the text takes 4 GiB or more.
    pub fn try_pack(&self) -> Result<PackedPool<'static, N>, Error> {
        Ok(PackedPool::new(self.strings.try_pack()?.strings))
    }
}

const TOO_MUCH_TEXT: &str =
    "a packed pool holds less than 4 GiB of text; call `try_pack` to get an error instead";

/// Every string gets the id it had, and new ones carry on.
impl From<&PackedStrPool<'_>> for StrPool {
    fn from(packed: &PackedStrPool<'_>) -> Self {
        let mut pool = Self::with_capacity(packed.len());
        pool.extend(packed);
        pool
    }
}

/// Every string gets the symbol it had, and new ones carry on.
impl<N: ScopedSymbol> From<&PackedPool<'_, N>> for SymbolPool<N> {
    fn from(packed: &PackedPool<'_, N>) -> Self {
        let mut pool = Self::with_capacity(packed.len());
        pool.extend(packed);
        pool
    }
}
