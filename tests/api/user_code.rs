//! The user's `Hash`, `Eq`, `Clone`, `Drop` and constructors may panic, or use the factory.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use flyweight::{
    Countable, CountedPool, Error, Flyweight, Interner, Pool, Shared, SlicePool, StrPool,
};

use crate::support::{Colliding, GROWN, outgrew_an_index};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Hash,
    Eq,
    Clone,
    Build,
    Drop,
}

const CALLS: [Call; 5] = [Call::Hash, Call::Eq, Call::Clone, Call::Build, Call::Drop];

/// Springs once, when `calls_left` more calls of its kind have passed.
struct Trap {
    call: Call,
    calls_left: usize,
    action: Box<dyn FnOnce()>,
}

thread_local! {
    static TRAP: RefCell<Option<Trap>> = const { RefCell::new(None) };
    static ALIVE: RefCell<HashSet<u64>> = RefCell::default();
    static BORN: Cell<u64> = const { Cell::new(0) };
}

fn set_trap(call: Call, calls_left: usize, action: impl FnOnce() + 'static) {
    let action = Box::new(action);
    TRAP.set(Some(Trap {
        call,
        calls_left,
        action,
    }));
}

fn note(call: Call) {
    let is_due = |trap: &mut Trap| {
        trap.calls_left -= usize::from(trap.call == call);
        trap.calls_left == 0
    };
    if let Some(trap) = TRAP.with_borrow_mut(|trap| trap.take_if(is_due)) {
        (trap.action)();
    }
}

/// Reports each call that the library makes to it, and keeps the books on its instances.
struct Spy {
    key: u32,
    instance: u64,
}

impl Spy {
    fn new(key: u32) -> Self {
        let instance = BORN.replace(BORN.get() + 1);
        ALIVE.with_borrow_mut(|alive| alive.insert(instance));
        Self { key, instance }
    }

    fn build(key: u32) -> Self {
        note(Call::Build);
        Self::new(key)
    }
}

impl Hash for Spy {
    fn hash<H: Hasher>(&self, state: &mut H) {
        note(Call::Hash);
        self.key.hash(state);
    }
}

impl PartialEq for Spy {
    fn eq(&self, other: &Self) -> bool {
        note(Call::Eq);
        self.key == other.key
    }
}

impl Eq for Spy {}

impl Clone for Spy {
    fn clone(&self) -> Self {
        note(Call::Clone);
        Self::new(self.key)
    }
}

impl Drop for Spy {
    fn drop(&mut self) {
        assert!(
            ALIVE.with_borrow_mut(|alive| alive.remove(&self.instance)),
            "dropped twice"
        );
        note(Call::Drop);
    }
}

/// One form of factory. Under a constant hasher, so that every request reaches `Eq`.
trait Subject: Default + 'static {
    /// Whether a value may be freed, and take its number with it.
    const FREES: bool = false;
    /// The kinds of user code that it runs.
    const CALLS: &[Call] = &CALLS;

    /// Asks by a borrowed or an owned key, and gives the value's number.
    fn ask(&self, key: u32, owned: bool) -> u64;
    /// The numbers and keys, in creation order.
    fn contents(&self) -> Vec<(u64, u32)>;
    fn has_grown(&mut self) -> bool;
}

macro_rules! has_grown_if_shrinking_frees_an_index {
    () => {
        fn has_grown(&mut self) -> bool {
            let before = self.memory_usage();
            self.shrink_to_fit();
            outgrew_an_index(before, self.memory_usage())
        }
    };
}

/// The only user code that a pool of text runs.
#[derive(Default)]
struct SpyHasher;

impl Hasher for SpyHasher {
    fn write(&mut self, _: &[u8]) {}

    fn finish(&self) -> u64 {
        note(Call::Hash);
        0
    }
}

impl Subject for StrPool<BuildHasherDefault<SpyHasher>> {
    const CALLS: &[Call] = &[Call::Hash];

    fn ask(&self, key: u32, in_batch: bool) -> u64 {
        let text = format!("{key:0$}", key as usize % 30);
        let id = match in_batch {
            true => self.intern_batch([text])[0],
            false => self.intern(&text).to_id(),
        };
        id.get().into()
    }

    fn contents(&self) -> Vec<(u64, u32)> {
        self.iter()
            .map(|it| (it.to_id().get().into(), it.trim().parse().unwrap()))
            .collect()
    }

    has_grown_if_shrinking_frees_an_index!();
}

/// Reports its calls as a [`Spy`] does. Being `Copy`, it has no instances to keep the books on.
#[derive(Clone, Copy, Eq)]
struct Element(u32);

impl Hash for Element {
    fn hash<H: Hasher>(&self, state: &mut H) {
        note(Call::Hash);
        self.0.hash(state);
    }
}

impl PartialEq for Element {
    fn eq(&self, other: &Self) -> bool {
        note(Call::Eq);
        self.0 == other.0
    }
}

impl<S: BuildHasher + Default + 'static> Subject for SlicePool<[Element], S> {
    const CALLS: &[Call] = &[Call::Hash, Call::Eq];

    fn ask(&self, key: u32, in_batch: bool) -> u64 {
        let list = [Element(key); 2];
        let id = match in_batch {
            true => self.intern_batch([list])[0],
            false => self.intern(&list).to_id(),
        };
        id.get().into()
    }

    fn contents(&self) -> Vec<(u64, u32)> {
        self.iter()
            .map(|it| (it.to_id().get().into(), it[1].0))
            .collect()
    }

    has_grown_if_shrinking_frees_an_index!();
}

impl Subject for Interner<Spy, Spy, Colliding> {
    fn ask(&self, key: u32, owned: bool) -> u64 {
        let found = match owned {
            true => self.get_or_insert_owned(Spy::new(key), |_| Spy::build(key)),
            false => self.get_or_insert_with(&Spy::new(key), |_| Spy::build(key)),
        };
        found.to_id().get().into()
    }

    fn contents(&self) -> Vec<(u64, u32)> {
        self.iter()
            .map(|it| (it.to_id().get().into(), it.key))
            .collect()
    }

    has_grown_if_shrinking_frees_an_index!();
}

impl Subject for Pool<Spy, Colliding> {
    fn ask(&self, key: u32, owned: bool) -> u64 {
        let found = match owned {
            true => self.intern_owned(Spy::build(key)),
            false if key % 4 == 1 => return self.intern_batch([&Spy::new(key)])[0].get().into(),
            false => self.intern(&Spy::new(key)),
        };
        found.to_id().get().into()
    }

    fn contents(&self) -> Vec<(u64, u32)> {
        self.iter()
            .map(|it| (it.to_id().get().into(), it.key))
            .collect()
    }

    has_grown_if_shrinking_frees_an_index!();
}

#[derive(Flyweight)]
struct Scoped(Spy, #[flyweight(supplied)] Spy);

impl Subject for ScopedFactory<Colliding> {
    fn ask(&self, key: u32, owned: bool) -> u64 {
        let found = match owned {
            true => self.intern_owned(Scoped(Spy::new(key), Spy::new(key))),
            false => self.get_with(Spy::new(key), || Spy::build(key)),
        };
        found.to_id().get().into()
    }

    fn contents(&self) -> Vec<(u64, u32)> {
        self.iter()
            .map(|it| (it.to_id().get().into(), it.1.key))
            .collect()
    }

    has_grown_if_shrinking_frees_an_index!();
}

#[derive(Flyweight)]
#[flyweight(counted)]
struct Counted(Spy, #[flyweight(supplied)] Spy);

#[derive(Default)]
struct Holder {
    factory: CountedFactory<Colliding>,
    held: RefCell<Vec<Shared<Counted>>>,
}

impl Subject for Holder {
    const FREES: bool = true;

    fn ask(&self, key: u32, owned: bool) -> u64 {
        let found = match owned {
            true => self
                .factory
                .intern_owned(Counted(Spy::new(key), Spy::new(key))),
            false => {
                let captured = Spy::new(key);
                let supply = move || {
                    drop(captured);
                    Spy::build(key)
                };
                self.factory.get_with(Spy::new(key), supply)
            }
        };
        self.held.borrow_mut().push(found.clone());
        Shared::serial(&found)
    }

    fn contents(&self) -> Vec<(u64, u32)> {
        self.factory
            .iter()
            .map(|it| (Shared::serial(&it), it.1.key))
            .collect()
    }

    /// It holds more than its values would add to the first table.
    fn has_grown(&mut self) -> bool {
        let fresh = Self::default();
        let [one, two] = [0, 1].map(|key| {
            fresh.ask(key, true);
            fresh.factory.memory_usage()
        });
        self.factory.memory_usage() > one + (two - one) * (self.factory.len() - 1)
    }
}

/// A counted pool, and the handles that keep its values alive.
struct PoolHolder<T: Countable + ?Sized> {
    pool: CountedPool<T, Colliding>,
    held: RefCell<Vec<Shared<T>>>,
}

impl<T: Countable + ?Sized + 'static> Default for PoolHolder<T> {
    fn default() -> Self {
        Self {
            pool: CountedPool::default(),
            held: RefCell::default(),
        }
    }
}

/// A kind of value that a counted pool holds.
trait Spied: Countable + 'static {
    /// Puts the handle in `held` at once, where a later panic cannot leak it.
    fn ask(holder: &PoolHolder<Self>, key: u32, other_way: bool);
    fn key(&self) -> u32;
}

impl Spied for Spy {
    fn ask(PoolHolder { pool, held }: &PoolHolder<Self>, key: u32, owned: bool) {
        let asked = Spy::new(key);
        let found = match owned {
            true => pool.intern_owned(asked),
            false => pool.intern(&asked),
        };
        held.borrow_mut().push(found);
    }

    fn key(&self) -> u32 {
        self.key
    }
}

impl Spied for [Spy] {
    fn ask(PoolHolder { pool, held }: &PoolHolder<Self>, key: u32, in_batch: bool) {
        let list = [Spy::new(key), Spy::new(key)];
        let found = match in_batch {
            true => pool.intern_batch([list]).remove(0),
            false => pool.intern(&list),
        };
        held.borrow_mut().push(found);
    }

    fn key(&self) -> u32 {
        self[1].key
    }
}

impl<T: Spied + ?Sized> Subject for PoolHolder<T> {
    const FREES: bool = true;
    const CALLS: &[Call] = &[Call::Hash, Call::Eq, Call::Clone, Call::Drop];

    fn ask(&self, key: u32, other_way: bool) -> u64 {
        T::ask(self, key, other_way);
        let held = self.held.borrow();
        Shared::serial(held.iter().rfind(|it| it.key() == key).unwrap())
    }

    fn contents(&self) -> Vec<(u64, u32)> {
        let live = self.pool.iter();
        live.map(|it| (Shared::serial(&it), it.key())).collect()
    }

    /// It holds more than its values would add to the first table.
    fn has_grown(&mut self) -> bool {
        let fresh = Self::default();
        let [one, two] = [0, 1].map(|key| {
            fresh.ask(key, true);
            fresh.pool.memory_usage()
        });
        self.pool.memory_usage() > one + (two - one) * (self.pool.len() - 1)
    }
}

/// Enough to outgrow the first table.
const KEYS: u32 = GROWN + 1;

/// Makes `action` happen at the `nth` call of a kind, and says whether there were so many.
fn interrupt<T: Subject>(call: Call, nth: usize, action: fn(&T, u32)) -> bool {
    let subject = Rc::new(T::default());
    let current_key = Rc::new(Cell::new(0));
    let trapped = (Rc::clone(&subject), Rc::clone(&current_key));
    set_trap(call, nth, move || action(&trapped.0, trapped.1.get()));

    let mut answers = Vec::new();
    for (key, owned) in (0..KEYS)
        .map(|key| (key, key % 2 == 0))
        .chain([(0, true), (1, false)])
    {
        current_key.set(key);
        let number = catch_unwind(AssertUnwindSafe(|| subject.ask(key, owned)));
        answers.push((
            number.unwrap_or_else(|payload| {
                assert!(payload.is::<Sprung>(), "{call:?} {nth}");
                subject.ask(key, owned)
            }),
            key,
        ));
    }
    let has_sprung = TRAP.take().is_none();

    let contents = subject.contents();
    let keys: HashSet<u32> = contents.iter().map(|&(_, key)| key).collect();
    assert_eq!(
        keys.len(),
        contents.len(),
        "{call:?} {nth}: two objects for a key"
    );
    assert!(
        T::FREES || contents.iter().map(|it| it.0).eq(1..=contents.len() as u64),
        "{call:?} {nth}: a gap"
    );
    assert!(
        answers.iter().all(|answer| contents.contains(answer)),
        "{call:?} {nth}"
    );
    assert!(
        contents
            .iter()
            .all(|&(number, key)| subject.ask(key, false) == number)
    );
    let has_grown = Rc::into_inner(subject)
        .expect("the trap is gone")
        .has_grown();
    assert!(has_grown, "{call:?} {nth}: the table never grew");
    assert_eq!(ALIVE.with_borrow(HashSet::len), 0, "{call:?} {nth}: a leak");
    has_sprung
}

fn at_every_call<T: Subject>(action: fn(&T, u32)) {
    for &call in T::CALLS {
        let interrupted = (1..).take_while(|&nth| interrupt(call, nth, action));
        assert!(interrupted.count() > 0, "{call:?} is never called");
    }
}

/// Unwinds without the panic hook, which would print thousands of messages.
struct Sprung;

fn panic<T>(_: &T, _: u32) {
    resume_unwind(Box::new(Sprung));
}

/// Asks for the very key that is being asked for, and for enough others to grow the table.
fn reenter<T: Subject>(subject: &T, key: u32) {
    for key in (100..100 + KEYS).chain([key]) {
        subject.ask(key, key % 2 == 1);
    }
}

macro_rules! subjects {
    ($($name:ident: $subject:ty,)*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn stays_whole_after_a_panic_at_any_call() {
                at_every_call::<$subject>(panic);
            }

            #[test]
            fn stays_whole_after_reentry_from_any_call() {
                at_every_call::<$subject>(reenter);
            }
        }
    )*};
}

subjects! {
    keyed: Interner<Spy, Spy, Colliding>,
    pool: Pool<Spy, Colliding>,
    factory: ScopedFactory<Colliding>,
    counted: Holder,
    counted_values: PoolHolder<Spy>,
    counted_lists: PoolHolder<[Spy]>,
    text: StrPool<BuildHasherDefault<SpyHasher>>,
    slices: SlicePool<[Element], Colliding>,
    slices_that_keep_no_hashes: SlicePool<[Element]>,
}

/// Like [`interrupt`], for one batch whose new values wait for the lock together.
fn interrupt_a_batch(call: Call, nth: usize, action: fn(&Pool<Spy>)) -> bool {
    // Every third key is one that came before.
    let keys = (0..2 * KEYS).map(|at| if at % 3 == 2 { at / 2 } else { at });
    let asked: Vec<_> = keys.map(Spy::new).collect();
    let pool = Rc::new(Pool::<Spy>::new());
    let trapped = Rc::clone(&pool);
    set_trap(call, nth, move || action(&trapped));
    let outcome = catch_unwind(AssertUnwindSafe(|| pool.intern_batch(&asked)));
    let has_sprung = TRAP.take().is_none();
    let ids = outcome.unwrap_or_else(|payload| {
        assert!(payload.is::<Sprung>(), "{call:?} {nth}");
        pool.intern_batch(&asked)
    });

    assert!(ids.iter().map(|&id| &pool[id]).eq(&asked), "{call:?} {nth}");
    let has_no_twins = pool.iter().all(|spy| pool.find(&*spy) == Some(spy));
    assert!(has_no_twins, "{call:?} {nth}");
    assert_eq!(ALIVE.with_borrow(HashSet::len), asked.len() + pool.len());
    has_sprung
}

#[test]
fn a_batch_stays_whole_after_a_panic_or_reentry_at_any_call() {
    let panic = |_: &Pool<Spy>| panic(&(), 0);
    // Takes keys whose values the batch has built already, and grows the table.
    let reenter = |pool: &Pool<Spy>| {
        for key in (0..4 * KEYS).rev().step_by(2) {
            pool.intern_owned(Spy::new(key));
        }
    };
    for action in [panic, reenter] {
        for call in [Call::Hash, Call::Eq, Call::Clone] {
            let interrupted = (1..).take_while(|&nth| interrupt_a_batch(call, nth, action));
            assert!(interrupted.count() > 0, "{call:?} is never called");
        }
    }
}

#[test]
fn a_request_whose_eq_panics_has_not_grown_the_pool() {
    let mut growths = 0;
    let pool = Pool::<Spy, Colliding>::default();
    for key in 0..KEYS {
        let before = pool.memory_usage();
        for calls_left in 1.. {
            set_trap(Call::Eq, calls_left, || panic(&(), 0));
            if catch_unwind(AssertUnwindSafe(|| pool.intern_owned(Spy::new(key)))).is_ok() {
                break;
            }
            assert_eq!(pool.memory_usage(), before, "key {key}, call {calls_left}");
        }
        TRAP.take();
        growths += usize::from(key > 0 && pool.memory_usage() > before);
    }
    assert!(growths > 0);
}

#[test]
fn the_values_of_a_refused_batch_may_use_the_pool_as_they_drop() {
    let asked: Vec<_> = (0..10).map(Spy::new).collect();
    // The value that is refused, and one that waited behind it.
    for nth in [1, 2] {
        let pool = Rc::new(Pool::<Spy>::new());
        let trapped = Rc::clone(&pool);
        // Only a limit that comes after the batch has begun finds its values built.
        let lower_the_limit = move || {
            trapped.set_limit(3);
            set_trap(Call::Drop, nth, move || {
                trapped.set_limit(4);
                trapped.intern_owned(Spy::new(100));
            });
        };
        set_trap(Call::Clone, 1, lower_the_limit);
        assert_eq!(pool.try_intern_batch(&asked), Err(Error::Full));
        assert!(pool.iter().map(|spy| spy.key).eq([0, 1, 2, 100]));
    }
}

#[test]
fn a_panic_in_cloning_or_dropping_the_interner_drops_every_value_once() {
    for (call, nth) in [Call::Clone, Call::Drop]
        .into_iter()
        .flat_map(|it| [(it, 1), (it, 150)])
    {
        let spies: Pool<Spy> = (0..200).map(Spy::new).collect();
        set_trap(call, nth, || panic(&(), 0));
        assert!(catch_unwind(AssertUnwindSafe(move || drop(spies.clone()))).is_err());
        assert_eq!(ALIVE.with_borrow(HashSet::len), 0);
    }
}
