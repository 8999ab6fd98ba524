//! Copying a struct of pools while other threads intern.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fs::File;
use std::rc::Rc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, RwLock, mpsc};
use std::thread;
use std::time::Duration;

use flyweight::{Flyweight, HasIds, Id, Pool, Pools, RemapError, StrPool, Symbol};

use crate::program::{Expr, Program, Ty, id};
use crate::support::panic_message;

/// A value in one of two pools that refer to each other. While it is being copied, another thread
/// adds a value to each, which names the newest in the other.
#[derive(Clone, HasIds, PartialEq, Eq, Hash)]
struct Ping(Option<Id<Pong>>, Interruption);

#[derive(Clone, HasIds, PartialEq, Eq, Hash)]
struct Pong(Option<Id<Ping>>, Interruption);

#[derive(HasIds, PartialEq, Eq, Hash)]
struct Interruption;

impl Clone for Interruption {
    fn clone(&self) -> Self {
        let (sender, done) = mpsc::channel();
        thread::spawn(move || sender.send(RALLY.play()));
        let outcome = done.recv_timeout(Duration::from_secs(60));
        outcome.expect("a writer had to wait for the copy");
        Self
    }
}

/// A root that other threads change, as they do while it is being copied.
#[derive(Default, HasIds)]
struct Latest(Mutex<Option<Id<Pong>>>);

impl Clone for Latest {
    fn clone(&self) -> Self {
        Self(Mutex::new(Some(RALLY.play())))
    }
}

#[derive(Clone, Default, Pools)]
struct Rally {
    #[pool]
    pings: Pool<Ping>,
    #[pool]
    pongs: Pool<Pong>,
    latest: Latest,
}

static RALLY: LazyLock<Rally> = LazyLock::new(Rally::default);

impl Rally {
    fn play(&self) -> Id<Pong> {
        let last = self.pongs.ids().next_back();
        let ping = self.pings.intern_owned(Ping(last, Interruption)).to_id();
        self.pongs
            .intern_owned(Pong(Some(ping), Interruption))
            .to_id()
    }
}

#[test]
fn every_id_resolves_though_a_writer_interns_during_each_copy_which_a_clone_does_not_survive() {
    RALLY.play();
    let copy = RALLY.snapshot();
    assert_eq!(copy.check(&()), Ok(()));
    assert_eq!([copy.pings.len(), copy.pongs.len()], [2, 2]);
    assert_eq!(*copy.latest.0.lock().unwrap(), Some(id(2)));
    assert_eq!(RALLY.pongs.len(), 6);

    let torn = Rally::clone(&RALLY).check(&());
    assert!(matches!(torn, Err(RemapError::UnknownId { .. })));
}

#[test]
fn threads_take_snapshots_at_once_while_others_write_to_pools_that_refer_to_each_other() {
    let program = Program::default();
    let next = AtomicUsize::new(0);
    let overtaken = AtomicUsize::new(0);
    let has_work = || overtaken.load(Relaxed) < 20 && next.load(Relaxed) < 200_000;
    let writer = || {
        while has_work() {
            let item = program.named(&next.fetch_add(1, Relaxed).to_string());
            program.ty(Ty::Array(item, program.expr(Expr::SizeOf(item))));
        }
    };
    let copier = || {
        while has_work() {
            let copy = program.snapshot();
            overtaken.fetch_add(usize::from(copy.lens() != program.lens()), Relaxed);
            assert_eq!(copy.check(&()), Ok(()));
            assert!(
                copy.names
                    .iter()
                    .all(|name| copy.names.id_of(&name) == Some(name.to_id()))
            );
        }
    };
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(copier);
            scope.spawn(writer);
        }
    });
    assert!(overtaken.into_inner() > 0);
}

#[test]
fn a_kept_pool_is_copied_if_it_can_be_and_shared_otherwise() {
    #[derive(HasIds, PartialEq, Eq, Hash)]
    struct Unclonable;

    flyweight::symbols!(struct Name in NamePool { MAIN = "main" });

    #[derive(Pools)]
    struct Mixed<'a, 'b> {
        #[pool(kept)]
        copied: Arc<StrPool>,
        #[pool(kept)]
        shared: Arc<Pool<Unclonable>>,
        #[pool(kept)]
        borrowed: &'a Pool<u8>,
        #[pool]
        boxed: Box<NamePool>,
        first: &'a str,
        #[has_ids(skip)]
        second: &'b str,
    }

    let bytes = Pool::new();
    let original = Mixed {
        copied: Arc::new(StrPool::from_iter(["before"])),
        shared: Arc::default(),
        borrowed: &bytes,
        boxed: Box::new(NamePool::from_iter(["before"])),
        first: "first",
        second: "second",
    };
    original.boxed.set_limit(7);
    let copy = original.snapshot();
    original.copied.intern("after");
    original.boxed.intern("after");

    assert!(copy.copied.iter().eq(["before"]));
    assert_eq!((copy.boxed.len(), copy.boxed.limit()), (2, 7));
    assert_eq!(copy.boxed.find("main"), Some(Name::MAIN));
    assert!(Arc::ptr_eq(&copy.shared, &original.shared));
    assert!(std::ptr::eq(copy.borrowed, &bytes));
    assert_eq!([copy.first, copy.second], ["first", "second"]);
}

#[test]
fn a_pool_that_two_fields_point_to_is_locked_once() {
    #[derive(Pools)]
    struct Twice<P>(#[pool(kept)] Arc<P>, #[pool(kept)] Arc<P>);

    let words = Arc::new(<StrPool>::from_iter(["moss"]));
    let copy = Twice(Arc::clone(&words), words).snapshot();
    assert_eq!([copy.0.len(), copy.1.len()], [1, 1]);
}

#[test]
fn snapshots_of_structs_that_list_the_same_pools_in_opposite_orders_do_not_deadlock() {
    #[derive(Pools)]
    struct Pair<'a, A, B>(#[pool(kept)] &'a A, #[pool(kept)] &'a B);

    static BYTES: LazyLock<Pool<u8>> = LazyLock::new(Pool::new);
    static WORDS: LazyLock<StrPool> = LazyLock::new(StrPool::new);

    let forwards = || _ = Pair(&*BYTES, &*WORDS).snapshot();
    let backwards = || _ = Pair(&*WORDS, &*BYTES).snapshot();
    let (sender, done) = mpsc::channel();
    for copy in [forwards, backwards, forwards, backwards] {
        let sender = sender.clone();
        thread::spawn(move || {
            (0..20_000).for_each(|_| copy());
            sender.send(())
        });
    }
    for _ in 0..4 {
        let outcome = done.recv_timeout(Duration::from_secs(60));
        outcome.expect("two snapshots wait for each other");
    }
}

#[derive(Pools)]
struct Rooted<T>(#[pool] StrPool, T);

fn snapshot_of<T: HasIds + Clone>(root: &T) -> T {
    Rooted(StrPool::from_iter(["a"]), root.clone()).snapshot().1
}

#[test]
fn a_snapshot_panics_rather_than_share_a_cell_of_ids_even_an_empty_one() {
    fn assert_panics(root: impl HasIds + Clone) {
        let message = panic_message(|| snapshot_of(&root));
        assert!(
            message.starts_with("a snapshot would share a `"),
            "{message}"
        );
    }

    #[derive(Flyweight)]
    #[flyweight(counted)]
    struct Cached(u8, #[flyweight(skip)] OnceLock<Id<str>>);

    assert_panics(Arc::new(Mutex::new(HashMap::<u8, Id<str>>::new())));
    assert_panics(Arc::new((0, Box::new(RwLock::new(id::<str>(1))))));
    assert_panics(vec![Rc::new(Cell::new(None::<Id<str>>))]);
    assert_panics(std::borrow::Cow::Borrowed(&Cell::new(id::<str>(1))));
    assert_panics(CachedFactory::new().get(1));

    let list = Rc::new(RefCell::new(Vec::<Id<str>>::new()));
    assert_panics(Rc::downgrade(&list));
    let message = panic_message(|| snapshot_of(&list));
    let cell = "core::cell::RefCell<alloc::vec::Vec<flyweight::id::Id<str>>>";
    let cause = format!("`{cell}` with its original, by way of `alloc::rc::Rc<{cell}>`");
    assert!(message.contains(&cause), "{message}");
}

#[test]
fn so_it_does_for_a_cell_that_values_share_or_that_is_in_a_shared_pool() {
    #[derive(Flyweight, HasIds, Clone)]
    struct Pointing(u8, #[flyweight(skip)] Arc<OnceLock<Id<str>>>);

    #[derive(Flyweight, HasIds)]
    struct Holding(u8, #[flyweight(skip)] OnceLock<Id<str>>);

    #[derive(Default, Pools)]
    struct Values {
        #[pool]
        names: StrPool,
        #[pool]
        copied: PointingFactory,
        #[pool(kept)]
        shared: Arc<HoldingFactory>,
    }

    let [pointing, holding] = [Values::default(), Values::default()];
    pointing.copied.get(1);
    holding.shared.get(1);
    for values in [pointing, holding] {
        assert!(panic_message(|| values.snapshot()).contains("OnceLock<"));
    }
}

#[test]
fn a_snapshot_shares_what_cannot_come_by_an_id_of_its_pools() {
    let ids: Arc<[Id<str>]> = Arc::new([id(1)]);
    assert!(Arc::ptr_eq(&snapshot_of(&ids), &ids));
    let settled = Arc::new(OnceLock::from(id::<str>(1)));
    assert!(Arc::ptr_eq(&snapshot_of(&settled), &settled));
    let counts = Arc::new(Mutex::new(HashMap::<Symbol, (String, u64)>::new()));
    assert!(Arc::ptr_eq(&snapshot_of(&counts), &counts));
}

#[test]
fn a_cell_that_a_clone_made_anew_may_have_several_holders_in_the_copy() {
    #[derive(HasIds)]
    struct Twins([Rc<Cell<Id<str>>>; 2]);

    fn twins(name: Id<str>) -> Twins {
        let cell = Rc::new(Cell::new(name));
        Twins([Rc::clone(&cell), cell])
    }

    impl Clone for Twins {
        fn clone(&self) -> Self {
            twins(self.0[0].get())
        }
    }

    assert_eq!(snapshot_of(&twins(id(1))).0[1].get(), id(1));
}

#[test]
fn a_counter_and_a_file_are_shared_by_an_arc_as_the_compile_error_advises() {
    #[derive(Pools)]
    struct Logged(
        #[pool] StrPool,
        Arc<AtomicUsize>,
        #[has_ids(skip)] Arc<File>,
    );

    let file = File::open(std::env::current_exe().unwrap()).unwrap();
    let original = Logged(StrPool::new(), Arc::default(), Arc::new(file));
    let copy = original.snapshot();
    assert!(Arc::ptr_eq(&copy.1, &original.1) && Arc::ptr_eq(&copy.2, &original.2));
}
