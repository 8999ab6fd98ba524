//! Flyweight's batches.

use flyweight::{Id, Ref, SlicePool, StrPool};
use peers::contenders::{Concurrent, Contender, Key};
use peers::values;

use crate::ours::{Record, RecordFactory, RecordKey};

/// Few enough that the vector which a batch returns stays in the cache.
const KEYS_PER_CALL: usize = 1024;

/// Defines a contender from the expression that interns one batch in a pool.
macro_rules! batched {
    ($name:ident($pool_type:ty), $value:ty => $handle:ty, |$pool:ident, $batch:ident| $intern:expr) => {
        #[derive(Default)]
        pub struct $name($pool_type);

        impl Contender for $name {
            const NAME: &str = "flyweight-batch";
            type Value = $value;
            type Handle = $handle;

            fn intern_all(&mut self, keys: &[Key<Self>], handles: &mut Vec<$handle>) {
                self.intern_all_shared(keys, handles);
            }
        }

        impl Concurrent for $name {
            fn intern_all_shared(&self, keys: &[Key<Self>], handles: &mut Vec<$handle>) {
                let $pool = &self.0;
                for $batch in keys.chunks(KEYS_PER_CALL) {
                    handles.extend($intern);
                }
            }
        }
    };
}

batched!(BatchedRecords(RecordFactory), values::Record => Id<Record>, |factory, batch| {
    let keys = batch.iter().map(|&(name, cost, symbol)| RecordKey { name, cost, symbol });
    factory.get_batch(keys).into_iter().map(Ref::to_id)
});

batched!(BatchedTexts(StrPool), values::Name => Id<str>, |pool, batch| pool.intern_batch(batch));

batched!(BatchedLists(SlicePool<[u32]>), Box<[u32]> => Id<[u32]>,
    |pool, batch| pool.intern_batch(batch));
