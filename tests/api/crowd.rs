//! Far more writers than cores, through several growths in steps, against a plain map.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use flyweight::{Error, HasIds, Id, Pool, Pools, StrPool};

use crate::threads::on_threads;

const WRITERS: usize = 48;
/// Enough for two tables to be built in steps.
const KEYS: usize = 330_000;

/// Copying it panics if it names no text.
#[derive(Debug, PartialEq, Eq, HasIds)]
struct Word(Option<Id<str>>);

impl Clone for Word {
    fn clone(&self) -> Self {
        // Without a message, which would flood the output.
        Self(Some(self.0.unwrap_or_else(|| resume_unwind(Box::new(())))))
    }
}

impl Hash for Word {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// One pool hashes its cells again as it grows, and the other keeps its hashes.
#[derive(Default, Pools)]
struct Lexicon {
    #[pool]
    texts: StrPool,
    #[pool]
    words: Pool<Word>,
}

/// Short and long in turn.
fn text(key: usize) -> String {
    format!("{key:0$}", 10 + key % 2 * 10)
}

/// Asks for the writer's own share of the keys, and for as many of its neighbours'.
fn write(lexicon: &Lexicon, writer: usize) -> Vec<(usize, Id<str>, Id<Word>)> {
    let mut rng = fastrand::Rng::with_seed(writer as u64);
    let own = (writer..KEYS).step_by(WRITERS);
    let keys: Vec<_> = own
        .flat_map(|key| [key, key.saturating_sub(rng.usize(..3))])
        .collect();
    let mut answers = Vec::new();
    for keys in keys.chunks(rng.usize(1..300)) {
        let texts = keys.iter().map(|&key| text(key));
        let is_batch = rng.bool();
        let text_ids = match is_batch {
            true => lexicon.texts.intern_batch(texts),
            false => texts.map(|it| lexicon.texts.intern(&it).to_id()).collect(),
        };
        let words: Vec<_> = text_ids.iter().map(|&id| Word(Some(id))).collect();
        if rng.u8(..8) == 0 {
            let doomed = words.iter().chain([&Word(None)]);
            assert!(catch_unwind(AssertUnwindSafe(|| lexicon.words.intern_batch(doomed))).is_err());
        }
        let word_ids = match is_batch {
            true => lexicon.words.intern_batch(&words),
            false => words
                .iter()
                .map(|it| lexicon.words.intern(it).to_id())
                .collect(),
        };
        answers.extend((0..keys.len()).map(|at| (keys[at], text_ids[at], word_ids[at])));
    }
    answers
}

/// Every id of the copy resolves, and its newest values are found.
fn check_copies(lexicon: &Lexicon) {
    let snapshot = lexicon.snapshot();
    snapshot.check(&()).unwrap();
    for word in snapshot.words.iter().rev().take(500) {
        assert_eq!(snapshot.words.find(&*word), Some(word));
    }
    let clone = lexicon.texts.clone();
    for text in clone.iter().rev().take(500) {
        assert_eq!(clone.find(&text), Some(text));
        assert_eq!(lexicon.texts.id_of(&text), Some(text.to_id()));
    }
}

#[test]
fn writers_agree_with_a_plain_map_beside_copies_and_panics() {
    let lexicon = &Lexicon::default();
    let mut copies_midway = 0;
    let answers = thread::scope(|scope| {
        let writers = scope.spawn(|| on_threads(WRITERS, |writer| write(lexicon, writer)));
        while !writers.is_finished() {
            copies_midway += usize::from((1..KEYS).contains(&lexicon.words.len()));
            check_copies(lexicon);
        }
        writers.join().unwrap()
    });
    assert!(copies_midway > 0);

    let mut plain = HashMap::new();
    for (key, text_id, word_id) in answers.into_iter().flatten() {
        assert_eq!(
            *plain.entry(key).or_insert((text_id, word_id)),
            (text_id, word_id)
        );
    }
    assert_eq!(
        [plain.len(), lexicon.texts.len(), lexicon.words.len()],
        [KEYS; 3]
    );
    for (key, (text_id, word_id)) in plain {
        assert_eq!(lexicon.texts.id_of(&text(key)), Some(text_id));
        assert_eq!(lexicon.words.id_of(&Word(Some(text_id))), Some(word_id));
    }
}

#[test]
fn racing_batches_stop_exactly_at_either_limit() {
    for (values, bytes) in [(5_001, usize::MAX), (usize::MAX, 50_010)] {
        let texts = StrPool::new();
        texts.set_limit(values);
        texts.set_text_limit(bytes);
        let refused = AtomicUsize::new(0);
        on_threads(WRITERS, |writer| {
            let batch = (0..1000).map(|key| text(2 * (1000 * writer + key)));
            if texts.try_intern_batch(batch) == Err(Error::Full) {
                refused.fetch_add(1, Relaxed);
            }
        });
        assert_eq!((texts.len(), texts.text_len()), (5_001, 50_010));
        assert!(refused.into_inner() >= WRITERS - 5);
    }
}
