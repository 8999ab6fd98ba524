//! Copying a struct of pools while other threads intern.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use flyweight::{HasIds, Id, Pool, Pools, RemapError, StrPool};

use crate::program::{Expr, Program, Ty, id};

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
