//! Values far deeper than a thread's stack.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{catch_unwind, resume_unwind};
use std::thread;

use flyweight::{Flyweight, Interned, SaveOnce, SaveOnceError, Shared};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const DEPTH: usize = 50_000;
const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;

#[derive(Flyweight, Serialize, Deserialize)]
#[flyweight(global)]
struct Lasting(Option<Interned<Self>>);

#[derive(Flyweight, Serialize, Deserialize)]
#[flyweight(global, counted)]
struct Counted(Option<Shared<Self>>);

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Boxed {
    End,
    Link(Box<Self>),
}

#[derive(Flyweight, Serialize, Deserialize)]
#[flyweight(global, counted)]
struct Holder(Boxed);

fn on_stack_of<R: Send>(size: usize, work: impl FnOnce() -> R + Send) -> R {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(size);
        thread.spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

/// The bytes of `depth` levels, each of which is `level`, around a 0.
fn nested(level: &[u8], depth: usize) -> Vec<u8> {
    [level.repeat(depth), vec![0]].concat()
}

#[track_caller]
fn assert_too_deep<T>(outcome: Result<T, SaveOnceError>) {
    let message = outcome.map(drop).unwrap_err().to_string();
    assert!(message.starts_with("a value nests too deeply"), "{message}");
}

fn assert_chain_comes_back<H>(link: fn(Option<H>) -> H)
where
    H: Serialize + DeserializeOwned + PartialEq,
{
    let chain = (0..DEPTH).fold(link(None), |tail, _| link(Some(tail)));
    let bytes = SaveOnce::to_bytes(&chain).unwrap();
    assert!(bytes.len() > 3 * DEPTH);
    assert!(SaveOnce::from_bytes(&bytes) == Ok(chain));
    assert!(SaveOnce::<H>::from_bytes(&bytes[..bytes.len() - 1]).is_err());
}

#[test]
fn a_long_chain_of_handles_is_saved_and_loaded_on_any_stack() {
    for size in [64 * KIB, 2 * MIB] {
        on_stack_of(size, || {
            assert_chain_comes_back(|tail| Interned::new(Lasting(tail)));
            assert_chain_comes_back(|tail| Shared::new(Counted(tail)));
        });
    }
}

/// Notes where on the stack it is saved or loaded.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Probe;

thread_local!(static PLACES: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) });

fn note_place() {
    let local = 0_u8;
    PLACES.with_borrow_mut(|places| places.push(std::ptr::from_ref(&local).addr()));
}

impl Serialize for Probe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        note_place();
        serializer.serialize_unit()
    }
}

impl<'de> Deserialize<'de> for Probe {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        note_place();
        <()>::deserialize(deserializer).map(|()| Self)
    }
}

#[test]
fn a_roots_entries_need_no_stacks_of_their_own_however_small_the_threads_is() {
    #[derive(Flyweight, Serialize, Deserialize)]
    #[flyweight(global)]
    struct Leaf(u8, Probe);

    type Root = (Probe, Vec<Interned<Leaf>>);

    #[track_caller]
    fn assert_on_one_stack() {
        let places = PLACES.take();
        assert!(places.len() > 10);
        assert!(places.iter().all(|at| at.abs_diff(places[0]) < 32 * KIB));
    }

    let leaves = (0..10).map(|number| Interned::new(Leaf(number, Probe)));
    let root: Root = (Probe, leaves.collect());
    for size in (64 * KIB..MIB).step_by(16 * KIB) {
        on_stack_of(size, || {
            let bytes = SaveOnce::to_bytes(&root).unwrap();
            assert_on_one_stack();
            SaveOnce::<Root>::from_bytes(&bytes).unwrap();
            assert_on_one_stack();
            postcard::from_bytes::<SaveOnce<Root>>(&bytes).unwrap();
            assert_on_one_stack();
        });
    }
}

#[test]
fn deep_nesting_without_handles_is_an_error_in_loading() {
    #[derive(Deserialize)]
    #[expect(dead_code, reason = "only loading it is tried")]
    enum Nest {
        Optional(Option<Box<Self>>),
        List(Vec<Self>),
        Map(BTreeMap<u8, Self>),
        Wrapped(Box<SaveOnce<Self>>),
    }

    let boxes = nested(&[1], 300_000);
    let in_an_entry = [&[2, 1], &boxes[..]].concat();
    for size in [64 * KIB, 2 * MIB] {
        on_stack_of(size, || {
            assert_too_deep(SaveOnce::<Boxed>::from_bytes(&boxes));
            assert_too_deep(SaveOnce::<Shared<Holder>>::from_bytes(&in_an_entry));
            for level in [&[0, 1][..], &[1, 1], &[2, 1, 7], &[3]] {
                assert_too_deep(SaveOnce::<Nest>::from_bytes(&nested(level, 300_000)));
            }
            assert!(SaveOnce::<Boxed>::from_bytes(&nested(&[1], 3)).is_ok());
        });
    }
}

#[test]
fn deep_nesting_without_handles_is_an_error_in_saving() {
    let mut boxes = (0..300_000).fold(Boxed::End, |tail, _| Boxed::Link(Box::new(tail)));
    on_stack_of(2 * MIB, || assert_too_deep(SaveOnce::to_bytes(&boxes)));
    // Dropping it whole would overflow the stack.
    while let Boxed::Link(tail) = boxes {
        boxes = *tail;
    }
}

#[test]
fn the_depth_without_handles_grows_with_the_stack() {
    for (size, depth) in [(64 * KIB, 100), (2 * MIB, 1000), (128 * MIB, DEPTH)] {
        on_stack_of(size, || {
            let bytes = nested(&[1], depth);
            let boxes: Boxed = SaveOnce::from_bytes(&bytes).unwrap();
            assert_eq!(SaveOnce::to_bytes(&boxes), Ok(bytes));
        });
    }
}

#[test]
fn the_deepest_value_that_loads_can_be_dropped_by_the_caller() {
    let depths: Vec<usize> = (0..300_000).collect();
    for size in [128 * KIB, 512 * KIB, 2 * MIB] {
        for entry in [&[][..], &[2, 1]] {
            let loads = |depth: &usize| {
                let bytes = [entry, &nested(&[1], *depth)].concat();
                match entry {
                    [] => SaveOnce::<Boxed>::from_bytes(&bytes).is_ok(),
                    _ => SaveOnce::<Shared<Holder>>::from_bytes(&bytes).is_ok(),
                }
            };
            let limit = on_stack_of(size, || depths.partition_point(loads));
            assert!((100..depths.len()).contains(&limit), "{limit}");
        }
    }
}

/// Runs itself again, in a process that may have 64 MiB of memory.
#[test]
#[cfg(target_os = "linux")]
fn a_stack_that_cannot_grow_is_an_error() {
    use std::{env, process::Command};

    const NAME: &str = "deep::a_stack_that_cannot_grow_is_an_error";
    if env::var_os("FLYWEIGHT_MEMORY_IS_LIMITED").is_none() {
        let output = Command::new("sh")
            .args(["-c", r#"ulimit -d 65536 && exec "$0" --exact "$1""#])
            .arg(env::current_exe().unwrap())
            .arg(NAME)
            .env("FLYWEIGHT_MEMORY_IS_LIMITED", "1")
            .env("RUST_BACKTRACE", "0")
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("ok. 1 passed"), "{output:?}");
        return;
    }

    /// Each level takes so much stack that the heap is not what runs out.
    #[derive(Flyweight, Deserialize)]
    #[flyweight(global)]
    struct Heavy(#[serde(deserialize_with = "heavily")] Option<Interned<Self>>);

    fn heavily<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<T, D::Error> {
        let ballast = [0_u8; 16 * KIB];
        let outcome = T::deserialize(from);
        std::hint::black_box(&ballast);
        outcome
    }

    let chain = |depth: u64| {
        let entry = |number| postcard::to_stdvec(&(2_u8, number, number < depth)).unwrap();
        (1..=depth).flat_map(entry).collect::<Vec<u8>>()
    };
    let error = SaveOnce::<Interned<Heavy>>::from_bytes(&chain(10_000)).err();
    let message = error.unwrap().to_string();
    assert_eq!(message, "there is no memory for the stack to grow");
    assert!(SaveOnce::<Interned<Heavy>>::from_bytes(&chain(500)).is_ok());
}

#[test]
fn a_panic_on_a_new_stack_stays_a_panic() {
    struct Faulty;

    impl<'de> Deserialize<'de> for Faulty {
        fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
            resume_unwind(Box::new(7_u8))
        }
    }

    let load = || SaveOnce::<Faulty>::from_bytes(&[]).is_ok();
    let panic = on_stack_of(64 * KIB, || catch_unwind(load)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&7_u8));
}
