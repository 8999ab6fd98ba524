//! The user's `HasIds`, `Hash`, `Eq` and `Drop` may panic at any call.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use flyweight::{Flyweight, HasIds, Id, IdMap, IdVisitor, Interner, Pool, Pools, Remap, StrPool};

use crate::support::Colliding;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Visit,
    Rewrite,
    Hash,
    Eq,
    Drop,
}

thread_local! {
    /// Panics once, at the call of this kind that brings the count to 0.
    static TRAP: Cell<Option<(Call, usize)>> = const { Cell::new(None) };
    static ALIVE: RefCell<HashSet<u64>> = RefCell::default();
    static BORN: Cell<u64> = const { Cell::new(0) };
}

/// Unwinds without the panic hook, which would print hundreds of messages.
struct Sprung;

fn note(call: Call) {
    match TRAP.get() {
        Some((due, 1)) if due == call => {
            TRAP.set(None);
            resume_unwind(Box::new(Sprung));
        }
        Some((due, left)) if due == call => TRAP.set(Some((due, left - 1))),
        _ => {}
    }
}

/// Reports each call that the library makes to it, and keeps the books on its instances.
#[derive(Debug)]
struct Spy {
    name: Id<str>,
    instance: u64,
}

fn spy(name: Id<str>) -> Spy {
    let instance = BORN.replace(BORN.get() + 1);
    ALIVE.with_borrow_mut(|alive| alive.insert(instance));
    Spy { name, instance }
}

impl HasIds for Spy {
    fn visit_ids(&self, visitor: &mut IdVisitor) {
        note(Call::Visit);
        self.name.visit_ids(visitor);
    }

    fn rewrite_ids(&mut self, remap: &Remap) {
        note(Call::Rewrite);
        self.name.rewrite_ids(remap);
    }
}

impl Hash for Spy {
    fn hash<H: Hasher>(&self, state: &mut H) {
        note(Call::Hash);
        self.name.hash(state);
    }
}

impl PartialEq for Spy {
    fn eq(&self, other: &Self) -> bool {
        note(Call::Eq);
        self.name == other.name
    }
}

impl Eq for Spy {}

/// The derive asks for it.
impl Clone for Spy {
    fn clone(&self) -> Self {
        assert!(TRAP.get().is_none(), "a value was cloned");
        spy(self.name)
    }
}

impl Drop for Spy {
    fn drop(&mut self) {
        let was_alive = ALIVE.with_borrow_mut(|alive| alive.remove(&self.instance));
        assert!(was_alive, "dropped twice");
        note(Call::Drop);
    }
}

#[derive(Flyweight, HasIds, Debug)]
struct Derived(Spy, #[flyweight(supplied)] Spy);

/// Each form of factory, under a constant hasher, so that every request reaches `Eq`.
#[derive(Debug, Default, Pools)]
struct Side {
    #[pool]
    names: StrPool,
    #[pool]
    pool: Pool<Spy, Colliding>,
    #[pool]
    keyed: Interner<Spy, (Spy,), Colliding>,
    #[pool]
    derived: DerivedFactory<Colliding>,
}

type Ids = (Id<Spy>, Id<(Spy,)>, Id<Derived>);

#[derive(HasIds, Default)]
struct Roots {
    by_spy: HashMap<Spy, Ids>,
    side_table: IdMap<Spy, Spy>,
}

const LIMIT: usize = 100;

impl Side {
    fn ask(&self, number: u32) -> Ids {
        let name = self.names.intern(&number.to_string()).to_id();
        let keyed = self.keyed.get_or_insert_owned(spy(name), |_| (spy(name),));
        let derived = self.derived.intern_owned(Derived(spy(name), spy(name)));
        let pooled = self.pool.intern_owned(spy(name));
        (pooled.to_id(), keyed.to_id(), derived.to_id())
    }

    /// The roots lead to the values of the even numbers.
    fn with(numbers: std::ops::Range<u32>) -> (Self, Roots) {
        let side = Self::default();
        let mut roots = Roots::default();
        side.pool.set_limit(LIMIT);
        for number in numbers {
            let ids = side.ask(number);
            let name = side.pool[ids.0].name;
            roots.side_table.insert(ids.0, spy(name));
            roots
                .by_spy
                .extend((number % 2 == 0).then(|| (spy(name), ids)));
        }
        (side, roots)
    }

    #[track_caller]
    fn assert_usable(&self) {
        let pool = &self.pool;
        let keyed = &self.keyed;
        let derived = &self.derived;
        assert!(pool.iter().all(|it| pool.find(&*it) == Some(it)));
        assert!(keyed.entries().all(|(key, it)| keyed.find(key) == Some(it)));
        assert!((derived.iter()).all(|it| derived.id_of(&it) == Some(it.to_id())));
        assert_eq!((self.ask(999), pool.limit()), (self.ask(999), LIMIT));
    }
}

/// Panics at the `nth` call of a kind in `action`, and says whether there were so many.
fn interrupt(call: Call, nth: usize, action: fn(&Side, &mut Side, &mut Roots)) -> bool {
    let (ours, _) = Side::with(0..6);
    let (mut theirs, mut roots) = Side::with(3..12);
    let our_ids = ours.ask(5);
    let before = format!("{ours:?} {theirs:?}");

    TRAP.set(Some((call, nth)));
    let outcome = catch_unwind(AssertUnwindSafe(|| action(&ours, &mut theirs, &mut roots)));
    let has_sprung = TRAP.take().is_none();
    assert_eq!(
        outcome.err().map(|it| it.is::<Sprung>()),
        has_sprung.then_some(true)
    );

    let is_unchanged = before == format!("{ours:?} {theirs:?}");
    assert!(has_sprung || !is_unchanged);
    assert_eq!(ours.ask(5), our_ids);
    ours.assert_usable();
    theirs.assert_usable();
    drop((ours, theirs, roots));
    assert_eq!(ALIVE.with_borrow(HashSet::len), 0, "{call:?} {nth}: a leak");
    has_sprung
}

fn at_every_call(action: fn(&Side, &mut Side, &mut Roots)) {
    for call in [Call::Visit, Call::Rewrite, Call::Hash, Call::Eq, Call::Drop] {
        let interrupted = (1..).take_while(|&nth| interrupt(call, nth, action));
        assert!(interrupted.count() > 10, "{call:?} is hardly called");
    }
}

#[test]
fn a_panic_at_any_call_in_a_merge_leaves_the_factories_usable_and_drops_each_value_once() {
    at_every_call(|ours, theirs, roots| drop(ours.merge(theirs, roots).unwrap()));
}

#[test]
fn so_does_one_in_a_sweep_in_which_only_the_names_lose_a_value() {
    for call in [Call::Rewrite, Call::Hash] {
        let is_interrupted = |&nth: &usize| {
            let mut side = Side::default();
            side.pool.set_limit(LIMIT);
            let mut roots = vec![side.ask(0)];
            side.names.intern("unused");
            roots.extend([side.ask(1), side.ask(2)]);
            TRAP.set(Some((call, nth)));
            let outcome = catch_unwind(AssertUnwindSafe(|| side.sweep(&mut roots).unwrap()));
            TRAP.set(None);
            side.assert_usable();
            outcome.is_err()
        };
        assert!((1..).take_while(is_interrupted).count() > 5);
        assert_eq!(ALIVE.with_borrow(HashSet::len), 0);
    }
}

#[test]
fn so_does_one_in_a_sweep() {
    at_every_call(|_, side, roots| drop(side.sweep(roots).unwrap()));
}
