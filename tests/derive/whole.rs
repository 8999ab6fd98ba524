//! `#[flyweight(whole)]`: a type that is its own key.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use flyweight::{Error, Factory, Flyweight, FromKey, HasIds, Id, Interned, Pools, Shared};
use serde::{Deserialize, Serialize};

use crate::support::{Colliding, without_allocating};

/// Letter case makes no difference, which the derive could not tell from the field.
#[derive(Flyweight, Clone, Debug, Serialize, Deserialize)]
#[flyweight(whole, global)]
struct Header(String);

impl PartialEq for Header {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl Eq for Header {}

impl Hash for Header {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for byte in self.0.bytes() {
            state.write_u8(byte.to_ascii_lowercase());
        }
    }
}

fn header(text: &str) -> Header {
    Header(text.to_owned())
}

#[derive(Flyweight, HasIds, Clone, Debug, PartialEq, Eq, Hash)]
#[flyweight(whole)]
enum Tree<T> {
    Empty,
    Leaf(T),
    Fork { left: Id<Self>, right: Id<Self> },
}

#[test]
fn the_types_own_eq_says_what_is_equal_and_the_first_stays() {
    let headers = HeaderFactory::new();
    assert_eq!(headers.find(&header("Host")), None);
    let host = headers.get(&header("Host"));
    assert_eq!(headers.get(&header("HOST")), host);
    assert_eq!(headers.find(&header("host")), Some(host));
    assert_eq!(headers.intern_owned(header("hOST")), host);
    assert_eq!(headers.id_of(&header("hosT")), Some(host.to_id()));

    let batch = headers.get_batch(&[header("Date"), header("host")]);
    assert_eq!((batch[0].to_id().get(), batch[1]), (2, host));
    assert_eq!((host.0.as_str(), headers.count()), ("Host", 2));
}

#[test]
fn values_with_one_hash_are_told_apart() {
    let headers = HeaderFactory::<Colliding>::default();
    let ids = ["a", "b", "A", "B"].map(|text| headers.get(&header(text)).to_id().get());
    assert_eq!(ids, [1, 2, 1, 2]);
}

#[test]
fn a_hit_allocates_nothing() {
    let headers = HeaderFactory::new();
    let stored = headers.get(&header("Accept"));
    let global = HeaderFactory::global().get(&stored);
    let asked = header("ACCEPT");
    without_allocating(|| {
        assert_eq!(headers.get(&asked), stored);
        assert_eq!(headers.try_get(&asked), Ok(stored));
        assert_eq!(headers.find(&asked), Some(stored));
        assert_eq!(HeaderFactory::global().get(&asked), global);
    });
}

#[test]
fn a_value_is_cloned_only_to_be_stored() {
    thread_local!(static CLONES: Cell<u32> = const { Cell::new(0) });

    #[derive(Flyweight, Debug, PartialEq, Eq, Hash)]
    #[flyweight(whole)]
    struct Costly(u8);

    impl Clone for Costly {
        fn clone(&self) -> Self {
            CLONES.set(CLONES.get() + 1);
            Self(self.0)
        }
    }

    let factory = CostlyFactory::new();
    factory.set_limit(2);
    factory.get(&Costly(1));
    factory.get(&Costly(1));
    factory.intern_owned(Costly(2));
    assert_eq!(factory.try_get(&Costly(3)), Err(Error::Full));
    assert_eq!(CLONES.get(), 1);
}

#[test]
fn with_global_it_is_interned() {
    let cookie = Interned::new(header("Cookie"));
    assert_eq!(Interned::new(header("COOKIE")), cookie);
    assert_eq!(
        HeaderFactory::global().find(&header("cookie")),
        Some(cookie)
    );
    let loaded: Interned<Header> = serde_json::from_str("\"cOOKIE\"").unwrap();
    assert_eq!((loaded, loaded.0.as_str()), (cookie, "Cookie"));
}

#[test]
fn with_counted_it_is_shared_and_freed() {
    #[derive(Flyweight, Clone, Debug, PartialEq, Eq, Hash)]
    #[flyweight(whole, global, counted)]
    enum List {
        End,
        Link(Header, Shared<Self>),
    }

    let lists = ListFactory::global();
    let list = Shared::new(List::Link(header("a"), Shared::new(List::End)));
    let asked = List::Link(header("A"), lists.get(&List::End));
    assert_eq!(without_allocating(|| lists.get(&asked)), list);
    assert_eq!(lists.count(), 2);
    drop(list);
    assert_eq!((lists.find(&asked), lists.count()), (None, 1));
    drop(asked);
    assert_eq!(lists.count(), 0);
}

#[test]
fn generic_code_needs_only_the_three_traits_or_the_librarys() {
    fn leaf<T: Hash + Eq + Clone>(trees: &TreeFactory<T>, item: T) -> Id<Tree<T>> {
        trees.get(&Tree::Leaf(item)).to_id()
    }
    fn copy_into<T: FromKey>(value: &T, target: &Factory<T>) -> Id<T> {
        target.get(T::key_of(value)).to_id()
    }
    let borrowed = String::from("moss");
    let trees = TreeFactory::new();
    assert_eq!(copy_into(&Tree::Empty, &trees).get(), 1);
    let moss = leaf(&trees, borrowed.as_str());
    assert_eq!(copy_into(&Tree::Leaf("moss"), &trees), moss);
}

#[test]
fn it_takes_each_kind_of_parameter_and_any_field() {
    /// Only the name counts, so the items need no trait but `Clone`.
    #[derive(Flyweight, Clone)]
    #[flyweight(whole)]
    struct Named<'a, T: Clone = f32, const N: usize = 2>(&'a str, [T; N])
    where
        Self: Sized;

    impl<T: Clone, const N: usize> PartialEq for Named<'_, T, N> {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }

    impl<T: Clone, const N: usize> Eq for Named<'_, T, N> {}

    impl<T: Clone, const N: usize> Hash for Named<'_, T, N> {
        fn hash<H: Hasher>(&self, state: &mut H) {
            self.0.hash(state);
        }
    }

    let name = String::from("origin");
    let points: NamedFactory<'_> = NamedFactory::new();
    points.get(&Named(&name, [0.0, 0.5]));
    assert_eq!(points.get(&Named("origin", [f32::NAN; 2])).1, [0.0, 0.5]);
}

#[test]
fn it_may_be_packed_or_empty() {
    #[derive(Flyweight, Clone, Copy, PartialEq, Eq, Hash)]
    #[flyweight(whole)]
    #[repr(C, packed)]
    struct Packet(u8, u32);

    #[derive(Flyweight, Clone, PartialEq, Eq, Hash)]
    #[flyweight(whole)]
    struct Unit;

    #[derive(Flyweight, Clone, PartialEq, Eq, Hash)]
    #[flyweight(whole)]
    enum Never {}

    let packets = PacketFactory::new();
    let ids = [1, 2, 1].map(|word| packets.get(&Packet(0, word)).to_id().get());
    assert_eq!(ids, [1, 2, 1]);
    assert_eq!(<UnitFactory>::from_iter([Unit, Unit]).count(), 1);
    assert_eq!(NeverFactory::new().count(), 0);
}

#[test]
fn no_key_type_takes_a_name_and_the_other_options_hold() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct DoorKey(u8);

    #[derive(Flyweight, Clone, PartialEq, Eq, Hash)]
    #[flyweight(whole, get_vis = pub(self))]
    struct Door(DoorKey, String);

    #[derive(Flyweight, Clone, PartialEq, Eq, Hash)]
    #[flyweight(whole, factory = LockKey, crate = ::flyweight)]
    struct Lock(u8);

    let door = Door(DoorKey(7), String::from("front"));
    assert!(*DoorFactory::new().get(&door) == door);
    assert_eq!(LockKey::new().get(&Lock(3)).0, 3);
}

#[test]
fn a_factory_saves_as_its_values_and_refuses_two_that_are_equal() {
    let headers: HeaderFactory = ["Host", "HOST", "Date"].map(header).into_iter().collect();
    let json = serde_json::to_string(&headers).unwrap();
    assert_eq!(json, r#"["Host","Date"]"#);
    let loaded: HeaderFactory = serde_json::from_str(&json).unwrap();
    assert_eq!(loaded.id_of(&header("date")), Id::new(2));
    assert!(serde_json::from_str::<HeaderFactory>(r#"["Host","HOST"]"#).is_err());
}

#[test]
fn it_is_merged_and_swept() {
    #[derive(Pools)]
    struct Trees(#[pool] TreeFactory<char>);

    let fork = |trees: &TreeFactory<char>| {
        let [left, right] = ['a', 'b'].map(|item| trees.get(&Tree::Leaf(item)).to_id());
        trees.get(&Tree::Fork { left, right }).to_id()
    };
    let mut ours = Trees(TreeFactory::from_iter([Tree::Empty, Tree::Leaf('b')]));
    let mut theirs = Trees(TreeFactory::new());
    let mut root = fork(&theirs.0);

    ours.merge(&mut theirs, &mut root).unwrap();
    assert_eq!((root, ours.0.count()), (fork(&ours.0), 4));

    ours.sweep(&mut root).unwrap();
    let Trees(ours) = ours;
    assert_eq!(root, fork(&ours));
    assert_eq!((ours.find(&Tree::Empty), ours.count()), (None, 3));
}
