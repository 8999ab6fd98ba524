//! Time, stack and memory.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use flyweight::{HasIds, Id, IdMap, IdVisitor, Pool, Pools, Remap, SlicePool};

use crate::program::{
    Expr, One, Program, Ty, WithNames, assert_refused, id, letters, on_a_small_stack,
};
use crate::support::{bytes_kept, without_allocating};

thread_local!(static CALLS: Cell<usize> = const { Cell::new(0) });

/// Counts the calls to its `HasIds`.
#[derive(Clone, PartialEq, Eq, Hash)]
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
        let mut ours = One(Pool::<Chain>::from_iter([Chain::Stray]));
        let mut theirs = One(Pool::new());
        let next = |last, _| Some(theirs.0.intern_owned(Chain::Next(Link(last))).to_id());
        let mut root = (0..DEPTH).fold(None, next);

        ours.merge(&mut theirs, &mut root).unwrap();
        assert_eq!((root, CALLS.take()), (Id::from_index(DEPTH), 2 * DEPTH));

        ours.sweep(&mut root).unwrap();
        assert_eq!((root, CALLS.take()), (Id::from_index(DEPTH - 1), 2 * DEPTH));
        let follow = |&link: &Id<Chain>| match ours.0[link] {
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
        let mut ours = Program::default();
        let mut theirs = Program::default();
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
        let mut numbers = One::<Pool<u32>>((0..=DEPTH).collect());
        let links = (3..=DEPTH + 1).map(|key| (id(key), Link(id::<u32>(key - 1))));
        let mut roots = (IdMap::<u32, _>::from_iter(links), id::<u32>(DEPTH + 1));
        numbers.sweep(&mut roots).unwrap();
        assert_eq!(CALLS.take(), 2 * (DEPTH as usize - 1));
        assert!(numbers.0.into_iter().eq(1..=DEPTH));
    });
}

#[test]
fn a_check_visits_each_link_of_a_long_chain_of_later_ids_once_on_a_small_stack() {
    const DEPTH: u32 = 100_000;

    #[derive(HasIds, PartialEq, Eq, Hash)]
    struct Forward(Link<Option<Id<Self>>>);

    on_a_small_stack(|| {
        let links = (2..=DEPTH).map(Id::new).chain([None]);
        let chain = One::<Pool<Forward>>(links.map(|next| Forward(Link(next))).collect());
        assert_eq!((chain.check(&()), CALLS.take()), (Ok(()), DEPTH as usize));
    });
}

#[test]
fn a_sweep_returns_the_memory() {
    drop(Program::default());
    let build = |numbers: &mut dyn Iterator<Item = u32>, program: &Program| -> IdMap<Ty, u32> {
        let entry = |number| (program.named(&format!("{number:40}")), number);
        numbers.map(entry).collect()
    };
    let mut swept = Program::default();
    let mut fresh = Program::default();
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
    let mut theirs = One(Pool::<String>::from_iter(["fern".into(), "moss".into()]));
    let mut ours = One::default();
    let mut root = id::<String>(2);
    let text = theirs.0[root].as_ptr();
    ours.merge(&mut theirs, &mut root).unwrap();
    ours.sweep(&mut root).unwrap();
    assert_eq!((root, ours.0[root].as_ptr()), (id(1), text));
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
        let mut numbers = One::<Pool<u32>>((0..count).collect());
        let moved = numbers.sweep(&mut ()).unwrap();
        -bytes_kept(|| drop(moved)).1
    };
    assert_eq!(bytes(1000) - bytes(0), 4000);
}

#[test]
fn a_sweep_needs_room_for_only_one_pool_more_and_the_remap() {
    let mut program = Program::default();
    let names = (0..100_000).map(|number| program.named(&format!("{number:12}")));
    let mut roots: Vec<_> = names.collect();
    roots.remove(0);
    program.names.shrink_to_fit();
    program.types.shrink_to_fit();
    let largest = program
        .names
        .memory_usage()
        .max(program.types.memory_usage());
    let remap = 2 * 4 * 100_000;
    let sweep = allocation_counter::measure(|| drop(program.sweep(&mut roots).unwrap()));
    assert!(
        sweep.bytes_max as usize <= (largest + remap) * 21 / 20,
        "{sweep:?} beside {largest}"
    );
}

#[test]
fn a_chain_of_pointers_with_one_holder_each_is_visited_and_rewritten_once() {
    #[derive(HasIds)]
    struct Path(Link<Id<str>>, Option<Rc<Self>>);

    let mut path = (0..2000).fold(None, |rest, _| Some(Rc::new(Path(Link(id(2)), rest))));
    letters().sweep(&mut path).unwrap();
    assert_eq!(CALLS.take(), 2 * 2000);
}

#[test]
fn each_shared_object_is_visited_once_in_a_graph_with_cycles() {
    #[derive(HasIds)]
    struct Node(Link<()>, Vec<Rc<Self>>, RefCell<Weak<Self>>);

    let node = |before| Rc::new(Node(Link(()), before, RefCell::default()));
    let first = node(Vec::new());
    let last = (1..2000).fold(Rc::clone(&first), |it, _| node(vec![Rc::clone(&it), it]));
    first.2.replace(Rc::downgrade(&last));
    let mut roots = [first, last];

    letters().check(&roots).unwrap();
    assert_eq!(CALLS.take(), 2000);
    letters().sweep(&mut roots).unwrap();
    assert_eq!(CALLS.take(), 2000);
    letters().merge(&mut letters(), &mut roots).unwrap();
    assert_eq!(CALLS.take(), 2000);
}

#[test]
fn a_long_path_through_shared_objects_needs_no_stack() {
    #[derive(HasIds)]
    struct Node(Link<Option<Id<str>>>, Weak<RefCell<Self>>);

    const LEN: usize = 100_000;
    on_a_small_stack(|| {
        let node = |_| Rc::new(RefCell::new(Node(Link(None), Weak::new())));
        let mut ring: Vec<_> = (0..LEN).map(node).collect();
        for (index, node) in ring.iter().enumerate() {
            node.borrow_mut().1 = Rc::downgrade(&ring[(index + 1) % LEN]);
        }
        letters().check(&ring).unwrap();
        assert_eq!(CALLS.take(), LEN);
        letters().sweep(&mut ring).unwrap();
        assert_eq!(CALLS.take(), LEN);

        ring[LEN - 1].borrow_mut().0 = Link(Some(id(2)));
        assert_refused(&mut ring[0], "alloc::rc::Rc<");
    });
}

#[test]
fn a_sweep_that_drops_nothing_rewrites_nothing() {
    let mut pools = WithNames(Pool::<_>::from_iter([Link(id::<str>(1))]), letters().0);
    let mut roots = (Link(id::<Link<Id<str>>>(1)), [id::<str>(2), id(3)]);
    let remap = pools.sweep(&mut roots).unwrap();
    assert_eq!(
        CALLS.take(),
        2,
        "one visit to the root, and one to the value"
    );
    assert_eq!(remap.get(id::<str>(3)), Some(id(3)));
}

#[test]
fn a_pool_that_loses_nothing_is_rebuilt_only_if_an_id_in_it_changes() {
    // "b" goes. A rebuilt pool would give up its spare capacity.
    let is_rebuilt = |held: u32| {
        let name = id::<str>(held);
        let live = [id::<str>(1), id(3)];
        let mut values = WithNames(Pool::with_capacity(1000), letters().0);
        let mut lists = WithNames(SlicePool::<[_]>::with_capacity(1000), letters().0);
        let value = values.0.intern_owned(name).to_id();
        let list = lists.0.intern(&[name]).to_id();
        let before = [values.0.memory_usage(), lists.0.memory_usage()];

        let remap = values.sweep(&mut (live, value)).unwrap();
        lists.sweep(&mut (live, list)).unwrap();
        let name = remap.get(name).unwrap();
        assert_eq!(values.0.id_of(&name), Some(value));
        assert_eq!(lists.0.id_of(&[name]), Some(list));
        [
            values.0.memory_usage() != before[0],
            lists.0.memory_usage() != before[1],
        ]
    };
    assert_eq!(is_rebuilt(1), [false; 2]);
    assert_eq!(is_rebuilt(3), [true; 2]);
}
