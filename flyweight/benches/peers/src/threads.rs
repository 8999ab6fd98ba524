//! Sharing keys out among threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

pub const DEFAULT_COUNT: NonZeroUsize = NonZeroUsize::new(2).unwrap();

/// A turn is a process, so this is one turn's setting.
static COUNT: AtomicUsize = AtomicUsize::new(DEFAULT_COUNT.get());

/// Sets the number of threads in the rows that have several.
pub fn set_count(count: NonZeroUsize) {
    COUNT.store(count.get(), Ordering::Relaxed);
}

pub fn count() -> usize {
    COUNT.load(Ordering::Relaxed)
}

/// Runs `work` on an equal share of `keys` in each thread, of which the caller's is one. The
/// results are in the order of the shares.
pub(crate) fn share_out<K: Sync, R: Send>(keys: &[K], work: impl Fn(&[K]) -> R + Sync) -> Vec<R> {
    let mut shares = shares(keys, count());
    let own = shares.next().expect("there is a thread");
    thread::scope(|scope| {
        let others: Vec<_> = shares.map(|share| scope.spawn(|| work(share))).collect();
        let mut results = vec![work(own)];
        for other in others {
            results.push(other.join().expect("a thread panicked"));
        }
        results
    })
}

/// Exactly `count` runs of `keys`, whose lengths differ by at most one.
pub fn shares<K>(keys: &[K], count: usize) -> impl Iterator<Item = &[K]> {
    let start = move |share| share * keys.len() / count;
    (0..count).map(move |share| &keys[start(share)..start(share + 1)])
}
