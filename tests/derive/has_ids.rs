//! `#[derive(HasIds)]`, seen through a sweep and a merge.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use flyweight::{Flyweight, HasIds, Id, IdMap, Pool, Pools};

/// Stands for any type that has no `HasIds`.
#[derive(Debug, Default, PartialEq)]
struct Opaque;

type Number = Id<u32>;

fn id<T>(number: u32) -> Id<T> {
    Id::new(number).unwrap()
}

#[derive(Pools)]
struct One<P>(#[pool] P);

/// Sweeps a pool in which each number has itself as its id, and gives the numbers that are left.
fn sweep(root: &mut impl HasIds) -> Vec<u32> {
    let mut numbers: Pool<u32> = (1..=100).collect();
    One(&mut numbers).sweep(root).unwrap();
    numbers.into_iter().collect()
}

#[test]
fn every_field_of_every_shape_is_visited_and_rewritten() {
    #[derive(HasIds, Debug, PartialEq)]
    struct Unit;
    #[derive(HasIds, Debug, PartialEq)]
    struct Tuple(Number, String, Number);
    #[derive(HasIds, Debug, PartialEq)]
    enum Never {}
    #[derive(HasIds, Debug, PartialEq)]
    enum Choice {
        Neither,
        Unnamed(Unit, Tuple),
        Named { r#type: Number, none: Option<Never> },
    }
    #[derive(HasIds, Debug, PartialEq)]
    struct Named {
        choices: Vec<Choice>,
        last: Number,
    }

    let build = |[a, b, c, d]: [u32; 4]| Named {
        choices: vec![
            Choice::Neither,
            Choice::Unnamed(Unit, Tuple(id(a), "text".into(), id(b))),
            Choice::Named {
                r#type: id(c),
                none: None,
            },
        ],
        last: id(d),
    };
    let mut root = build([40, 10, 30, 20]);
    assert_eq!(sweep(&mut root), [10, 20, 30, 40]);
    assert_eq!(root, build([4, 1, 3, 2]));
}

#[test]
fn a_skipped_field_needs_nothing_and_is_left_alone() {
    #[derive(HasIds, Debug, PartialEq)]
    enum Entry<T> {
        Full(#[has_ids(skip)] T, Number, #[has_ids(skip)] Number),
    }

    let mut root = Entry::Full(Opaque, id(10), id(20));
    assert_eq!(sweep(&mut root), [10]);
    assert_eq!(root, Entry::Full(Opaque, id(1), id(20)));
}

#[test]
fn what_only_names_a_pool_or_has_it_to_itself_may_be_skipped() {
    #[derive(Default)]
    struct Private(Pool<u32>, Option<Number>);

    #[derive(Flyweight)]
    #[flyweight(counted)]
    struct Font(String);

    #[derive(HasIds, Default)]
    struct Skipping(
        #[has_ids(skip)] Private,
        #[has_ids(skip)] FontFactory,
        #[has_ids(skip)] PhantomData<Pool<u32>>,
    );

    let mut root = Skipping::default();
    root.0.1 = Some(root.0.0.intern_owned(7).to_id());
    root.1.get("serif");
    assert!(sweep(&mut root).is_empty());
    assert_eq!(root.0.1, Some(id(1)));
}

struct Foreign(Number);

mod foreign {
    use flyweight::{HasIds, IdVisitor, Remap};

    pub(super) fn visit_ids(field: &super::Foreign, visitor: &mut IdVisitor) {
        field.0.visit_ids(visitor);
    }

    pub(super) fn rewrite_ids(field: &mut super::Foreign, remap: &Remap) {
        field.0.rewrite_ids(remap);
    }
}

#[test]
fn a_field_of_a_foreign_type_is_reached_by_the_functions_of_a_module() {
    #[derive(HasIds)]
    struct Holder(#[has_ids(with = foreign)] Foreign);
    #[derive(Pools)]
    struct Owner(#[pool] Pool<u32>, #[has_ids(with = foreign)] Foreign);

    let mut owner = Owner((1..=100).collect(), Foreign(id(20)));
    let mut holder = Holder(Foreign(id(10)));
    owner.sweep(&mut holder).unwrap();
    assert_eq!((holder.0.0, owner.1.0), (id(1), id(2)));
    assert!(owner.0.into_iter().eq([10, 20]));
}

#[test]
fn the_last_field_may_have_no_size_and_the_trait_makes_objects() {
    #[derive(HasIds)]
    struct Tailed<T: ?Sized>(Number, T);

    let mut root: Box<Tailed<dyn HasIds>> = Box::new(Tailed(id(10), id::<u32>(20)));
    assert_eq!(sweep(&mut root), [10, 20]);
}

#[test]
fn a_parameter_needs_the_trait_only_where_it_is_held() {
    #[derive(HasIds)]
    struct Table<'a, Named: ?Sized, Key, Held, Marker, I: Iterator, const N: usize = 1> {
        named: Option<Id<Named>>,
        map: IdMap<Key, Held>,
        borrowed: &'a mut [(u8, Held); N],
        marker: PhantomData<Marker>,
        items: (I::Item, <I as Iterator>::Item),
    }

    let mut pairs = [(0, id(10))];
    let mut root: Table<[Opaque], Opaque, Number, &Opaque, std::iter::Empty<Number>> = Table {
        named: None,
        map: IdMap::new(),
        borrowed: &mut pairs,
        marker: PhantomData,
        items: (id(20), id(30)),
    };
    assert_eq!(sweep(&mut root), [10, 20, 30]);
    assert_eq!((root.items, pairs[0].1), ((id(2), id(3)), id(1)));
}

#[test]
fn types_may_hold_themselves_and_each_other() {
    #[derive(HasIds, Debug, PartialEq)]
    struct Tree<T>(Option<Id<T>>, Number, Vec<Self>, Option<Box<Tree<T>>>);
    #[derive(HasIds, Debug, PartialEq)]
    struct Even<T>(T, Option<Box<Odd<T>>>);
    #[derive(HasIds, Debug, PartialEq)]
    struct Odd<T>(Even<T>);

    let build = |[a, b, c, d]: [u32; 4]| {
        let leaf = |number| Tree::<Opaque>(None, id(number), vec![], None);
        let tree = Tree(None, id(a), vec![leaf(b)], Some(leaf(c).into()));
        (
            tree,
            Odd(Even(id::<u32>(a), Some(Odd(Even(id(d), None)).into()))),
        )
    };
    let mut root = build([10, 20, 30, 40]);
    assert_eq!(sweep(&mut root), [10, 20, 30, 40]);
    assert_eq!(root, build([1, 2, 3, 4]));
}

#[test]
fn given_bounds_replace_the_inferred_ones() {
    #[derive(HasIds)]
    #[has_ids(bound = "T: HasIds + Ord, U: 'static")]
    struct Sorted<T, U>(BTreeSet<T>, Link<U>);
    #[derive(HasIds)]
    struct Link<U>(Option<Id<U>>);
    #[derive(HasIds)]
    #[has_ids(bound = "")]
    struct Unbounded<U: 'static>(Link<U>);
    #[derive(Pools)]
    #[has_ids(bound = "U: 'static")]
    struct Owner<U>(#[pool] Pool<u32>, Link<U>);

    let sorted = Sorted::<Number, Opaque>([id(10)].into(), Link(None));
    let mut root = (sorted, Unbounded::<Opaque>(Link(None)));
    assert_eq!(
        Owner((1..=10).collect(), Link::<Opaque>(None)).check(&root),
        Ok(())
    );
    assert_eq!(sweep(&mut root), [10]);
    assert_eq!(root.0.0, [id(1)].into());
}

#[test]
fn through_a_macro_with_the_library_renamed_and_names_like_the_generated_ones() {
    use flyweight as sharing;
    macro_rules! record {
        ($library:path, $($field:ident: $ty:ty),*) => {
            #[derive(sharing::HasIds)]
            #[has_ids(crate = $library)]
            struct Record<T, U> { $($field: $ty,)* }
        };
    }
    record!(sharing, __ids: Id<T>, __field0_: U, visit_ids: Option<Id<Self>>);

    let mut root = Record::<u32, Number> {
        __ids: id(20),
        __field0_: id(10),
        visit_ids: None,
    };
    assert_eq!(sweep(&mut root), [10, 20]);
    assert_eq!((root.__ids, root.__field0_), (id(2), id(1)));
}

#[test]
fn a_generic_flyweight_that_names_itself_is_merged() {
    #[derive(Flyweight, HasIds, Debug, PartialEq)]
    enum List<T> {
        Empty,
        Link(T, Id<Self>),
    }
    let spell = |lists: &ListFactory<char>, word: &str| {
        let link = |rest, letter| lists.get(ListKey::Link(&letter, rest)).to_id();
        word.chars().fold(lists.get(ListKey::Empty).to_id(), link)
    };

    let mut ours = ListFactory::new();
    let mut theirs = ListFactory::new();
    spell(&ours, "moss");
    let mut word = spell(&theirs, "mud");
    One(&mut ours)
        .merge(&mut One(&mut theirs), &mut word)
        .unwrap();
    assert_eq!((ours.count(), word), (7, spell(&ours, "mud")));
}
