//! Time, stack and memory.

use std::cell::Cell;
use std::thread;

use flyweight::{HasIds, Id, IdMap, IdVisitor, Merge, Pool, Remap, Sweep};

use crate::program::{Expr, Program, Ty, id};
use crate::support::{bytes_kept, without_allocating};

fn on_a_small_stack(action: impl FnOnce() + Send + 'static) {
    let small_stack = thread::Builder::new().stack_size(128 * 1024);
    small_stack.spawn(action).unwrap().join().unwrap();
}

thread_local!(static CALLS: Cell<usize> = const { Cell::new(0) });

/// Counts the calls to its `HasIds`. It is not `Clone`.
#[derive(PartialEq, Eq, Hash)]
struct Link<T>(T);

impl<T: HasIds> HasIds for Link<T> {
    fn visit_ids(&self, visitor: &mut IdVisitor) {
        CALLS.set(CALLS.get() + 1);
        self.0.visit_ids(visitor);
    }

    fn rewrite_ids(&mut self, remap: &Remap) {
        CALLS.set(CALLS.get() + 1);
        self.0.rewrite_ids(remap);
    }
}

#[test]
fn a_chain_a_million_deep_is_visited_and_rewritten_once_on_a_small_stack() {
    const DEPTH: usize = 1_000_000;

    #[derive(HasIds, PartialEq, Eq, Hash)]
    enum Chain {
        Stray,
        Next(Link<Option<Id<Chain>>>),
    }

    on_a_small_stack(|| {
        let (mut ours, mut theirs) = (Pool::<Chain>::from_iter([Chain::Stray]), Pool::new());
        let next = |last, _| Some(theirs.intern_owned(Chain::Next(Link(last))).to_id());
        let mut root = (0..DEPTH).fold(None, next);

        Merge::new()
            .with(&ours, &mut theirs)
            .run(&mut root)
            .unwrap();
        assert_eq!((root, CALLS.take()), (Id::from_index(DEPTH), 2 * DEPTH));

        Sweep::new().with(&mut ours).run(&mut root).unwrap();
        assert_eq!((root, CALLS.take()), (Id::from_index(DEPTH - 1), 2 * DEPTH));
        let follow = |&link: &Id<Chain>| match ours[link] {
            Chain::Next(Link(next)) => next,
            Chain::Stray => panic!("a stray is in the chain"),
        };
        assert_eq!(std::iter::successors(root, follow).count(), DEPTH);
    });
}

#[test]
fn so_is_a_chain_that_goes_back_and_forth_between_factories() {
    on_a_small_stack(|| {
        let chain = |program: &Program| {
            let int = program.ty(Ty::Int);
            let grow = |last, _| program.ty(Ty::Array(int, program.expr(Expr::SizeOf(last))));
            (0..30_000).fold(int, grow)
        };
        let (mut ours, mut theirs) = (Program::default(), Program::default());
        ours.expr(Expr::SizeOf(ours.named("stray")));
        let mut root = chain(&theirs);
        ours.merge(&mut theirs, &mut root).unwrap();
        ours.sweep(&mut root).unwrap();
        assert_eq!((root, ours.lens()), (chain(&ours), [0, 30_001, 30_000]));
    });
}

#[test]
fn so_are_entries_that_each_keep_the_key_of_an_earlier_one_alive() {
    const DEPTH: u32 = 100_000;
    on_a_small_stack(|| {
        let mut numbers: Pool<u32> = (0..=DEPTH).collect();
        let links = (3..=DEPTH + 1).map(|key| (id(key), Link(id::<u32>(key - 1))));
        let mut roots = (IdMap::<u32, _>::from_iter(links), id::<u32>(DEPTH + 1));
        Sweep::new().with(&mut numbers).run(&mut roots).unwrap();
        assert_eq!(CALLS.take(), 2 * (DEPTH as usize - 1));
        assert!(numbers.into_iter().eq(1..=DEPTH));
    });
}

#[test]
fn a_sweep_returns_the_memory() {
    drop(Program::default());
    let build = |numbers: &mut dyn Iterator<Item = u32>, program: &Program| -> IdMap<Ty, u32> {
        let entry = |number| (program.named(&format!("{number:40}")), number);
        numbers.map(entry).collect()
    };
    let (mut swept, mut fresh) = (Program::default(), Program::default());
    let (_table, after_sweep) = bytes_kept(|| {
        let mut table = build(&mut (0..20_000), &swept);
        let mut roots: Vec<_> = swept.types.ids().step_by(200).collect();
        swept.sweep(&mut (&mut roots, &mut table)).unwrap();
        table
    });
    let (_table, from_scratch) = bytes_kept(|| {
        let table = build(&mut (0..20_000).step_by(200), &fresh);
        fresh.names.shrink_to_fit();
        fresh.types.shrink_to_fit();
        table
    });
    assert_eq!((swept.dump(), after_sweep), (fresh.dump(), from_scratch));

    swept.sweep(&mut ()).unwrap();
    assert_eq!(swept.names.memory_usage() + swept.types.memory_usage(), 0);
}

#[test]
fn what_a_value_owns_is_moved_and_not_copied() {
    let mut theirs = Pool::<String>::from_iter(["fern".into(), "moss".into()]);
    let (mut ours, mut root) = (Pool::<String>::new(), id::<String>(2));
    let text = theirs[root].as_ptr();
    Merge::new()
        .with(&ours, &mut theirs)
        .run(&mut root)
        .unwrap();
    Sweep::new().with(&mut ours).run(&mut root).unwrap();
    assert_eq!((root, ours[root].as_ptr()), (id(1), text));
}

#[test]
fn the_ids_in_a_merges_roots_cost_no_allocation() {
    let ours = Program::default();
    ours.named("moss");
    let allocations = |count| {
        let mut theirs = Program::default();
        let mut roots = vec![(theirs.named("moss"), theirs.name("moss")); count];
        let mut moved = None;
        let made = allocation_counter::measure(|| moved = ours.merge(&mut theirs, &mut roots).ok());
        let moved = moved.unwrap();
        without_allocating(|| roots.rewrite_ids(&moved));
        (made.count_total, made.bytes_total)
    };
    assert_eq!(allocations(1), allocations(10_000));
}

#[test]
fn a_remap_takes_four_bytes_for_each_old_id() {
    let bytes = |count| {
        let mut numbers: Pool<u32> = (0..count).collect();
        let moved = Sweep::new().with(&mut numbers).run(&mut ()).unwrap();
        -bytes_kept(|| drop(moved)).1
    };
    assert_eq!(bytes(1000), 4000);
}
