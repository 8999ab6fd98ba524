//! Every interleaving of a counted value's last drop with requests and weak upgrades, over the real
//! code. Under `--cfg flyweight_loom` a table has two shards, and a model fails if it leaks a node or
//! frees one too early.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use flyweight::__private::{AtomType, Word};
use flyweight::{AtomPool, CountedPool, Shared};
use loom::cell::UnsafeCell;
use loom::thread;

/// Checks `model`, and that its interleavings have between them exactly these outcomes.
fn explore<T: Ord + Send + std::fmt::Debug + 'static>(
    preemptions: Option<usize>,
    outcomes: impl IntoIterator<Item = T>,
    model: impl Fn() -> T + Send + Sync + 'static,
) {
    let reached = Arc::new(Mutex::new(BTreeSet::new()));
    let noted = Arc::clone(&reached);
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = preemptions;
    builder.check(move || {
        let outcome = model();
        noted.lock().unwrap().insert(outcome);
    });
    assert_eq!(*reached.lock().unwrap(), BTreeSet::from_iter(outcomes));
}

/// loom fails a read that is not ordered after its creation and before its drop. All are equal.
struct Watched {
    is_whole: UnsafeCell<bool>,
    /// Its count tells how many are alive.
    _census: Rc<()>,
}

impl Watched {
    fn read(&self) {
        // SAFETY: loom checks that no write races with this.
        #[allow(unsafe_code)]
        self.is_whole.with(|it| assert!(unsafe { *it }));
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.read();
        // SAFETY: loom checks that no access races with this.
        #[allow(unsafe_code)]
        self.is_whole.with_mut(|it| unsafe { *it = false });
    }
}

impl Hash for Watched {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl PartialEq for Watched {
    fn eq(&self, other: &Self) -> bool {
        self.read();
        other.read();
        true
    }
}

impl Eq for Watched {}

/// loom's threads take turns on one real thread, so they can share what is not `Sync`.
#[derive(Clone)]
struct Subject {
    pool: Rc<CountedPool<Watched>>,
    census: Rc<()>,
}

impl Subject {
    /// With room for one value, so that a dying one must leave its place to its successor. Its table
    /// is made beforehand, since that happens behind a cell which loom cannot see into.
    fn new() -> Self {
        let pool = Rc::new(CountedPool::with_capacity(1));
        pool.set_limit(1);
        let census = Rc::default();
        Self { pool, census }
    }

    fn request(&self) -> Shared<Watched> {
        let found = self.pool.intern_owned(Watched {
            is_whole: UnsafeCell::new(true),
            _census: Rc::clone(&self.census),
        });
        found.read();
        found
    }

    fn assert_nothing_is_left(self) {
        assert_eq!((self.pool.len(), Rc::strong_count(&self.census)), (0, 1));
    }
}

fn read_and_drop(handle: Shared<Watched>) -> thread::JoinHandle<()> {
    thread::spawn(move || handle.read())
}

#[test]
fn a_request_that_races_with_the_last_drop_gets_that_value_or_its_successor() {
    explore(None, [1, 2], || {
        let subject = Subject::new();
        let dropper = read_and_drop(subject.request());
        let serial = Shared::serial(&subject.request());
        dropper.join().unwrap();
        subject.assert_nothing_is_left();
        serial
    });
}

#[test]
fn an_upgrade_that_races_with_the_last_drop_is_whole_or_fails_for_good() {
    explore(None, [[true, true], [true, false], [false, false]], || {
        let subject = Subject::new();
        let last = subject.request();
        let weak = Shared::downgrade(&last);
        let dropper = read_and_drop(last);
        let upgrades = [(); 2].map(|()| weak.upgrade().inspect(|it| it.read()).is_some());
        drop(weak);
        dropper.join().unwrap();
        subject.assert_nothing_is_left();
        upgrades
    });
}

#[test]
fn the_last_drop_a_request_and_an_upgrade_agree() {
    // The upgrade's success, and the serial that the request gets. Both handles are kept, so a
    // successful upgrade beside a successor would be two live objects for one key.
    explore(Some(3), [(true, 1), (false, 2)], || {
        let subject = Subject::new();
        let last = subject.request();
        let weak = Shared::downgrade(&last);
        let dropper = read_and_drop(last);
        let upgrader = thread::spawn(move || weak.upgrade().inspect(|it| it.read()));
        let requested = subject.request();
        let upgraded = upgrader.join().unwrap();
        let outcome = (upgraded.is_some(), Shared::serial(&requested));
        drop((requested, upgraded));
        dropper.join().unwrap();
        subject.assert_nothing_is_left();
        outcome
    });
}

#[test]
fn three_threads_that_each_may_be_the_last_drop_every_value_once() {
    explore(Some(3), [1, 2], || {
        let subject = Subject::new();
        let last = subject.request();
        let weak = Shared::downgrade(&last);
        let dropper = read_and_drop(last);
        let upgrader = thread::spawn(move || drop(weak.upgrade().inspect(|it| it.read())));
        let serial = Shared::serial(&subject.request());
        dropper.join().unwrap();
        upgrader.join().unwrap();
        subject.assert_nothing_is_left();
        serial
    });
}

#[test]
fn requests_that_race_to_create_a_value_share_one() {
    explore(Some(3), [1], || {
        let subject = Subject::new();
        let theirs = subject.clone();
        let other = thread::spawn(move || theirs.request());
        let handles = [subject.request(), other.join().unwrap()];
        assert!(handles[0] == handles[1]);
        let serial = Shared::serial(&handles[0]);
        drop(handles);
        subject.assert_nothing_is_left();
        serial
    });
}

#[test]
fn one_of_two_requests_for_a_new_text_is_told_that_it_is_new() {
    explore(Some(3), [[true, false], [false, true]], || {
        let pool = Rc::new(CountedPool::<str>::with_capacity(1));
        let theirs = Rc::clone(&pool);
        let other = thread::spawn(move || theirs.insert_full("moss"));
        let answers = [pool.insert_full("moss"), other.join().unwrap()];
        assert_eq!(answers[0].0, answers[1].0);
        answers.map(|(_, is_new)| is_new)
    });
}

#[test]
fn the_last_drop_races_with_a_listing_and_with_the_drop_of_the_pool() {
    explore(None, [0, 1], || {
        let subject = Subject::new();
        let dropper = read_and_drop(subject.request());
        let listed = subject.pool.iter().inspect(|it| it.read()).count();
        drop(subject.pool);
        dropper.join().unwrap();
        assert_eq!(Rc::strong_count(&subject.census), 1);
        listed
    });
}

#[test]
fn the_last_of_the_weak_handles_and_the_value_frees_the_node() {
    // Whether the value is alive once this thread's weak handle has gone.
    explore(Some(3), [true, false], || {
        let subject = Subject::new();
        let last = subject.request();
        let mine = Shared::downgrade(&last);
        let theirs = mine.clone();
        let dropper = read_and_drop(last);
        let weak_dropper = thread::spawn(move || drop(theirs));
        drop(mine);
        let is_alive = !subject.pool.is_empty();
        dropper.join().unwrap();
        weak_dropper.join().unwrap();
        subject.assert_nothing_is_left();
        is_alive
    });
}

/// What `atoms!` declares, but with a pool that is new for each interleaving.
#[derive(PartialEq)]
struct Modelled;

impl AtomType for Modelled {
    const PRESETS: &[&str] = &[];
    const PRESET_INDEX: &[u32] = &[];

    fn pool() -> &'static AtomPool {
        loom::lazy_static!(static ref POOL: AtomPool = AtomPool::__new(););
        &POOL
    }
}

#[test]
fn an_atoms_last_drop_races_with_two_requests() {
    const TEXT: &str = "too long for a word";
    explore(Some(3), [true, false], || {
        Modelled::pool().set_limit(1);
        let request = || Word::<Modelled>::try_new(TEXT).unwrap();
        let last = request();
        let dropper = thread::spawn(move || drop(last));
        let finder = thread::spawn(|| Word::<Modelled>::find(TEXT).is_some());
        let mine = request();
        assert!(mine == request() && mine.as_str() == TEXT);
        drop(mine);
        dropper.join().unwrap();
        let was_found = finder.join().unwrap();
        assert_eq!(
            (Modelled::pool().len(), Modelled::pool().text_len()),
            (0, 0)
        );
        was_found
    });
}

#[test]
fn the_last_of_an_atoms_two_holders_frees_its_node() {
    // How many atoms are alive once this thread's has gone.
    explore(None, [0, 1], || {
        let mine = Word::<Modelled>::try_new("too long for a word").unwrap();
        let theirs = mine.clone();
        let other = thread::spawn(move || drop(theirs));
        drop(mine);
        let alive = Modelled::pool().len();
        other.join().unwrap();
        alive
    });
}
