//! Values that are freed with their last handle.

use std::cell::RefCell;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

use flyweight::{CountedFactory, Error, Flyweight, FromKey, Shared, WeakShared};

use crate::support::{Colliding, bytes_kept, panic_message, without_allocating};

const MEGABYTE: i64 = 1_000_000;

#[derive(Flyweight, Debug)]
#[flyweight(counted)]
struct Number(u32);

#[test]
fn a_value_is_freed_with_its_last_handle_and_its_serial_is_not_reused() {
    let numbers = without_allocating(NumberFactory::new);
    let first = numbers.get(7);
    let again = without_allocating(|| numbers.get(7));
    assert_eq!(
        (&first, numbers.count(), Shared::serial(&first)),
        (&again, 1, 1)
    );
    drop(first);
    assert_eq!(numbers.find(7).as_ref(), Some(&again));
    drop(again);
    assert_eq!((numbers.find(7), numbers.count()), (None, 0));
    assert_eq!(Shared::serial(&numbers.get(7)), 2);
}

#[test]
fn a_handle_outlives_its_factory_and_then_nothing_is_left() {
    drop(NumberFactory::new());
    let (seven, bytes) = bytes_kept(|| NumberFactory::new().get(7));
    assert_eq!(seven.0, 7);
    assert_eq!(bytes_kept(|| drop(seven)).1, -bytes);
}

#[test]
fn agrees_with_a_list_of_handles_when_every_hash_collides() {
    let mut rng = fastrand::Rng::with_seed(3);
    let numbers = NumberFactory::<Colliding>::default();
    let mut held = Vec::<Shared<Number>>::new();
    for _ in 0..3000 {
        let key = rng.u32(..30);
        let expected = held.iter().find(|it| it.0 == key).cloned();
        assert_eq!(numbers.find(key), expected);
        drop(expected);
        match rng.u8(..4) {
            0 => held.push(numbers.get(key)),
            1 => held.push(numbers.intern_owned(Number(key))),
            _ => held.retain(|it| it.0 != key),
        }
        let mut live = held.clone();
        live.sort_by_key(Shared::serial);
        live.dedup();
        assert_eq!(
            (numbers.count(), numbers.iter().collect()),
            (live.len(), live)
        );
    }
}

#[test]
fn five_million_short_lived_values_leave_little_behind() {
    let numbers = NumberFactory::new();
    let ((), bytes) = bytes_kept(|| (0..5_000_000).for_each(|key| drop(numbers.get(key))));
    assert!(bytes < MEGABYTE, "{bytes} bytes");
}

#[test]
fn so_does_a_peak_of_a_million() {
    let numbers = NumberFactory::new();
    let mut held = Vec::with_capacity(1_000_000);
    let ((), peak) = bytes_kept(|| held.extend((0..1_000_000).map(|key| numbers.get(key))));
    assert_eq!(numbers.memory_usage() as i64, peak);
    let ((), freed) = bytes_kept(|| held.retain(|it| it.0 % 1000 == 0));
    assert_eq!(numbers.count(), 1000);
    assert!(peak + freed < MEGABYTE, "{} bytes", peak + freed);
}

#[derive(Flyweight)]
#[flyweight(counted)]
struct Link {
    next: Option<Shared<Self>>,
    #[flyweight(supplied)]
    cargo: Option<Box<dyn Send + Sync>>,
}

#[test]
fn a_chain_a_million_deep_drops_on_a_small_stack() {
    let links = LinkFactory::new();
    let chain = (0..1_000_000).fold(None, |next, _| Some(links.get_with(next.as_ref(), || None)));
    let small_stack = thread::Builder::new().stack_size(256 * 1024);
    small_stack.spawn(|| drop(chain)).unwrap().join().unwrap();
    assert_eq!(links.count(), 0);
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

#[test]
fn a_panic_deep_in_a_chain_still_frees_the_rest() {
    for panicking in [5, 50, 99] {
        let links = LinkFactory::new();
        let chain = (0..100).fold(None, |next, depth| {
            let cargo = OnDrop(move || assert_ne!(depth, panicking));
            Some(links.get_with(next.as_ref(), || Some(Box::new(cargo))))
        });
        assert!(chain.as_ref().is_some_and(|link| link.cargo.is_some()));
        assert!(catch_unwind(AssertUnwindSafe(|| drop(chain))).is_err());
        assert_eq!(links.count(), 0);
    }
}

#[test]
fn a_drop_may_ask_the_factory_for_its_own_key() {
    let links = Arc::new(LinkFactory::new());
    let factory = Arc::clone(&links);
    let (sender, receiver) = std::sync::mpsc::channel();
    let cargo = OnDrop(move || sender.send(factory.get_with(None, || None)).unwrap());
    drop(links.get_with(None, || Some(Box::new(cargo))));
    let successor = receiver.recv().unwrap();
    assert_eq!((Shared::serial(&successor), links.count()), (2, 1));
}

#[test]
fn a_chain_in_a_thread_local_is_freed_when_the_thread_ends() {
    thread_local!(static CHAIN: RefCell<Option<Shared<Link>>> = const { RefCell::new(None) });
    let links = Arc::new(LinkFactory::new());
    let factory = Arc::clone(&links);
    let extend = move |_| CHAIN.set(Some(factory.get_with(CHAIN.take().as_ref(), || None)));
    thread::spawn(|| (0..100).for_each(extend)).join().unwrap();
    assert_eq!(links.count(), 0);
}

#[test]
fn threads_that_get_and_drop_never_see_two_objects_for_a_key() {
    let numbers = NumberFactory::new();
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for key in (0..20_000).map(|step| step % 3) {
                    let held = numbers.get(key);
                    assert_eq!((held.0, &held), (key, &numbers.get(key)));
                }
            });
        }
    });
    assert_eq!(numbers.count(), 0);
}

#[test]
fn the_limit_counts_live_values() {
    let numbers = NumberFactory::new();
    numbers.set_limit(1);
    let one = numbers.get(1);
    assert_eq!(numbers.try_get(1).as_ref(), Ok(&one));
    assert_eq!(bytes_kept(|| numbers.try_get(2)), (Err(Error::Full), 0));
    assert_eq!(
        bytes_kept(|| numbers.try_intern_owned(Number(2))),
        (Err(Error::Full), 0)
    );
    drop(one);
    assert_eq!(Shared::serial(&numbers.get(2)), 2);
}

#[test]
fn global_and_counted_combine() {
    #[derive(Flyweight, Debug)]
    #[flyweight(global, counted)]
    struct Route(String);

    let home = Shared::new(Route("/".into()));
    assert_eq!(RouteFactory::global().get("/"), home);
    assert_ne!(RouteFactory::new().get("/"), home);
    assert_eq!(format!("{:?}", RouteFactory::global()), "{1: Route(\"/\")}");
    drop(home);
    assert_eq!(RouteFactory::global().count(), 0);
}

#[test]
fn a_chain_of_large_values_drops_on_a_default_stack() {
    #[derive(Flyweight)]
    #[flyweight(counted)]
    struct Block(Option<Shared<Self>>, #[flyweight(supplied)] [u8; 32_000]);

    let blocks = BlockFactory::new();
    let chain = (0..40).fold(None, |next, _| {
        Some(blocks.get_with(next.as_ref(), || [7; 32_000]))
    });
    assert!(chain.is_some_and(|block| block.1 == [7; 32_000]));
    assert_eq!(blocks.count(), 0);
}

#[test]
fn the_index_keeps_the_capacity_that_was_asked_for() {
    let numbers = NumberFactory::with_capacity(100_000);
    let reserved = numbers.memory_usage();
    (0..200).for_each(|key| drop(numbers.get(key)));
    assert_eq!(numbers.memory_usage(), reserved);
}

/// The bytes of a factory that are not in the allocations of its values.
fn index_bytes(numbers: &NumberFactory) -> usize {
    let probe = NumberFactory::with_capacity(1);
    let (_held, node) = bytes_kept(|| probe.get(0));
    numbers.memory_usage() - numbers.count() * node as usize
}

#[test]
fn the_index_does_not_grow_before_its_capacity_is_reached() {
    // Among them those at which an even share would exactly fill each of the 128 tables.
    for capacity in (1..130).chain([384, 896, 1792, 3584, 28_672]) {
        let numbers = NumberFactory::with_capacity(capacity);
        let reserved = index_bytes(&numbers);
        let held = numbers.get_batch((0..capacity as u32).map(NumberKey));
        assert_eq!((held.len(), index_bytes(&numbers)), (capacity, reserved));
    }
}

#[test]
fn nor_does_it_when_values_come_and_go_below_its_capacity() {
    // The most that tables of 1,024 slots are asked to take, so that they fill with tombstones.
    const CAPACITY: u32 = 83_200;
    let numbers = NumberFactory::with_capacity(CAPACITY as usize);
    let reserved = index_bytes(&numbers);
    let mut held = numbers.get_batch((1..CAPACITY).map(NumberKey));
    for key in CAPACITY..12 * CAPACITY {
        held[(key % (CAPACITY - 1)) as usize] = numbers.get(key);
    }
    assert_eq!(index_bytes(&numbers), reserved);
    assert!(
        held.iter()
            .all(|it| numbers.find(it.0).as_ref() == Some(it))
    );
}

#[test]
fn a_values_overhead_is_what_the_manual_says() {
    #[derive(Flyweight)]
    #[flyweight(counted)]
    struct Wide(u64);

    #[derive(Flyweight)]
    #[flyweight(counted)]
    struct Text(String);

    /// The least and the most while growing, and the most while shrinking.
    fn overheads<T: Flyweight + 'static>(
        factory: &CountedFactory<T>,
        make: fn(u64) -> T,
    ) -> (usize, usize, usize) {
        let overhead = || {
            let len = factory.len();
            (len >= 5000 && len.is_multiple_of(50))
                .then(|| factory.memory_usage() / len - size_of::<T>())
        };
        let mut held = Vec::new();
        let mut growing = Vec::new();
        let mut shrinking = Vec::new();
        for key in 0..60_000 {
            held.push(factory.intern_owned(make(key)));
            growing.extend(overhead());
        }
        while held.pop().is_some() {
            shrinking.extend(overhead());
        }
        growing.sort();
        let most = shrinking.into_iter().max().unwrap();
        (growing[0], growing[growing.len() - 1], most)
    }

    let wide = overheads(&WideFactory::new(), Wide);
    let text = overheads(&TextFactory::new(), |key| Text(key.to_string()));
    assert!((42..=46).contains(&text.0), "{text:?}");
    assert!((50..=54).contains(&wide.1), "{wide:?}");
    assert!((80..=110).contains(&wide.2), "{wide:?}");
}

#[test]
fn generic_code_asks_by_key_and_in_batches() {
    fn copy<T: FromKey + 'static>(value: &T, into: &CountedFactory<T>) -> Result<Shared<T>, Error> {
        let found = into.try_get(T::key_of(value))?;
        assert!(found == into.get(T::key_of(value)));
        Ok(found)
    }

    let numbers = NumberFactory::new();
    let seven = copy(&Number(7), &numbers).unwrap();
    let batch = numbers.get_batch([8, 7, 8].map(NumberKey));
    assert_eq!(batch, [numbers.get(8), seven, numbers.get(8)]);
    assert_eq!(
        batch.iter().map(Shared::serial).collect::<Vec<_>>(),
        [2, 1, 2]
    );

    numbers.set_limit(2);
    assert_eq!(copy(&Number(9), &numbers), Err(Error::Full));
    assert!(panic_message(|| CountedFactory::get(&numbers, NumberKey(9))).contains("is full"));
    assert!(panic_message(|| numbers.get_batch([NumberKey(9)])).contains("is full"));
}

#[test]
fn an_endless_batch_is_refused_at_the_limit_and_leaves_nothing() {
    let numbers = NumberFactory::new();
    numbers.set_limit(100);
    let endless = (0..).map(NumberKey);
    assert_eq!(endless.size_hint().0, usize::MAX);
    assert_eq!(numbers.try_get_batch(endless), Err(Error::Full));
    assert_eq!(numbers.count(), 0);
}

#[test]
fn a_weak_handle_keeps_its_identity_and_not_its_value() {
    let numbers = NumberFactory::new();
    let seven = numbers.get(7);
    let weak: WeakShared<Number> = without_allocating(|| Shared::downgrade(&seven));
    let cache = HashSet::from([weak.clone()]);
    assert_eq!(Shared::strong_count(&seven), 1);
    let again = weak.upgrade().unwrap();
    assert_eq!((&again, Shared::strong_count(&seven)), (&seven, 2));
    assert!(cache.contains(&Shared::downgrade(&again)));

    drop((seven, again));
    assert_eq!((weak.upgrade(), numbers.count()), (None, 0));
    let successor = numbers.get(7);
    assert_eq!(weak.upgrade(), None);
    assert!(cache.contains(&weak) && !cache.contains(&Shared::downgrade(&successor)));
    assert_eq!(size_of::<Option<WeakShared<Number>>>(), size_of::<usize>());
}

#[test]
fn a_weak_handle_holds_neither_what_the_value_owns_nor_the_factory() {
    let links = LinkFactory::new();
    let cargo = Arc::new(());
    let link = links.get_with(None, || Some(Box::new(Arc::clone(&cargo))));
    let weak = Shared::downgrade(&link);
    drop((link, links));
    assert_eq!(Arc::strong_count(&cargo), 1);
    assert!((-100..0).contains(&bytes_kept(|| drop(weak)).1));
}

#[test]
fn handles_are_ordered_by_value_and_equal_only_if_identical() {
    #[derive(Flyweight, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[flyweight(counted)]
    struct Name(String);

    let [ours, theirs] = [(); 2].map(|()| NameFactory::new());
    let handles = [ours.get("b"), theirs.get("b"), ours.get("a"), ours.get("b")];
    assert_eq!(Shared::serial(&handles[0]), Shared::serial(&handles[1]));
    for a in &handles {
        for b in &handles {
            assert_eq!(a.cmp(b).is_eq(), a == b);
            assert_eq!(a.partial_cmp(b), Some(b.cmp(a).reverse()));
        }
    }
    let mut sorted = handles.to_vec();
    sorted.sort();
    sorted.dedup();
    assert!(sorted.iter().map(|name| &name.0).eq(["a", "b", "b"]));
}
