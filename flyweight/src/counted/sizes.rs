//! The methods that every counted table has. `$field` has a method `table()`.

macro_rules! counted_sizes {
    ($field:ident) => {
        /// How many values are alive.
        pub fn len(&self) -> usize {
            self.$field.table().usage().len
        }

        /// Whether no value is alive.
        pub fn is_empty(&self) -> bool {
            self.len() == 0
        }

        /// The most live values it will hold: `usize::MAX` unless [set](Self::set_limit) lower.
        pub fn limit(&self) -> usize {
            self.$field.table().limits.values()
        }

        /// Refuses new values while `limit` of them are alive: the `try_` methods then give
        /// [`Error::Full`](crate::Error::Full) and the others panic. Live values are still found.
        pub fn set_limit(&self, limit: usize) {
            self.$field.table().limits.set_values(limit);
        }

        /// The heap bytes of the index and of the live values, with their text or elements. What a
        /// value owns in turn, such as a `String`'s text, is not counted. It takes no lock.
        pub fn memory_usage(&self) -> usize {
            self.$field.table().heap_bytes()
        }
    };
}

macro_rules! counted_text_sizes {
    ($field:ident) => {
        /// The bytes of all the live values' text or elements. It takes no lock.
        pub fn text_len(&self) -> usize {
            self.$field.table().usage().text_len
        }

        /// The most that [`text_len`](Self::text_len) may become: `usize::MAX` unless
        /// [set](Self::set_text_limit) lower.
        pub fn text_limit(&self) -> usize {
            self.$field.table().limits.text()
        }

        /// Refuses a new value that would take [`text_len`](Self::text_len) past `bytes`, in the
        /// way that [`set_limit`](Self::set_limit) does. A shorter one may still fit.
        pub fn set_text_limit(&self, bytes: usize) {
            self.$field.table().limits.set_text(bytes);
        }
    };
}
