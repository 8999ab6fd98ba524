//! Structs, enums and generics.

use std::fmt::Debug;
use std::marker::PhantomData;

use flyweight::{Flyweight, Id, Shared};
use serde::{Deserialize, Serialize};

use crate::support::without_allocating;

#[test]
fn structs_without_fields_have_one_value() {
    #[derive(Flyweight, Debug)]
    struct Unit;
    #[derive(Flyweight, Debug)]
    struct Tuple();
    #[derive(Flyweight, Debug)]
    struct Named {}

    let units = UnitFactory::new();
    let tuples = TupleFactory::new();
    let named = NamedFactory::new();
    assert_eq!(units.find(), None);
    assert_eq!(
        (units.get(), tuples.get(), named.get()),
        (units.get(), tuples.get(), named.get())
    );
    assert_eq!([units.count(), tuples.count(), named.count()], [1; 3]);
}

#[test]
fn each_of_twenty_fields_is_part_of_the_key() {
    macro_rules! wide {
        ($($field:ident $index:literal)*) => {
            #[derive(Flyweight)]
            struct Wide { $($field: bool),* }

            let factory = WideFactory::new();
            for set in (0..=20).chain(0..=20) {
                let wide = factory.get($(set == $index),*);
                assert_eq!([$(wide.$field),*], [$(set == $index),*]);
            }
            assert_eq!(factory.count(), 21);
        };
    }
    wide!(a 0 b 1 c 2 d 3 e 4 f 5 g 6 h 7 i 8 j 9 k 10 l 11 m 12 n 13 o 14 p 15 q 16 r 17 s 18 t 19);
}

#[test]
fn an_enum_is_asked_by_its_mirror_key() {
    #[derive(Flyweight, Debug, PartialEq)]
    enum Ty {
        Int,
        Bool,
        Named { name: String, arity: u8 },
        Function(Vec<Id<Self>>, Id<Ty>),
    }

    let types = TyFactory::new();
    let [int, bool] = [TyKey::Int, TyKey::Bool].map(|key| types.get(key).to_id());
    let add = types.get(TyKey::Function(&[int, int], int));
    assert_eq!(*add, Ty::Function(vec![int, int], int));
    assert_eq!(
        without_allocating(|| types.get(TyKey::Function(&[int, int], int))),
        add
    );
    assert_eq!(types.find(TyKey::Function(&[int, int], bool)), None);

    let list = types.intern_owned(Ty::Named {
        name: "List".into(),
        arity: 1,
    });
    assert_eq!(
        types.get(TyKey::Named {
            name: "List",
            arity: 1
        }),
        list
    );
    assert_eq!(types.get(Ty::key_of(&list)), list);
}

#[test]
fn enums_with_discriminants_or_no_variants_derive() {
    #[derive(Flyweight, Clone, Copy)]
    #[repr(u8)]
    enum Level {
        Low = 10,
        High = 20,
    }
    #[derive(Flyweight)]
    enum Never {}

    // Nothing borrows, so the key has no lifetime.
    const HIGH: LevelKey = LevelKey::High;
    assert_eq!(*LevelFactory::new().get(HIGH) as u8, 20);
    assert_eq!(NeverFactory::new().count(), 0);
}

#[test]
fn type_const_and_lifetime_parameters_carry_over() {
    #[derive(Flyweight, Debug)]
    struct Grid<'a, T: Debug = u8, const N: usize = 2>
    where
        T: Default,
    {
        label: &'a str,
        cells: [u16; N],
        fill: T,
        extra: Vec<T>,
    }

    let label = String::from("local");
    let grids: GridFactory<'_> = GridFactory::new();
    let grid = grids.get(label.as_str(), [1, 2], 7, &[8]);
    assert_eq!(
        (grid.label, grid.cells, grid.fill, &grid.extra[..]),
        ("local", [1, 2], 7, &[8][..])
    );

    let grids = GridFactory::<String, 1>::new();
    let fill = String::from("x");
    let grid = grids.get("", [1], &fill, &[]);
    assert_eq!(without_allocating(|| grids.get("", [1], &fill, &[])), grid);
}

#[test]
fn a_generic_enum_recurses_through_its_handles() {
    #[derive(Flyweight)]
    enum List<T> {
        Empty,
        Link(T, Id<Self>),
    }
    #[derive(Flyweight)]
    #[flyweight(counted)]
    enum Tree<T> {
        Leaf(T),
        Fork(Shared<Self>, Shared<Tree<T>>),
    }

    let lists = ListFactory::<char>::new();
    let empty = lists.get(ListKey::Empty).to_id();
    assert!(
        matches!(*lists.get(ListKey::Link(&'a', empty)), List::Link('a', rest) if rest == empty)
    );

    let trees = TreeFactory::<u8>::new();
    let leaf = trees.get(TreeKey::Leaf(&1));
    assert!(trees.get(TreeKey::Fork(&leaf, &leaf)) == trees.get(TreeKey::Fork(&leaf, &leaf)));
}

#[test]
fn a_parameter_needs_only_what_the_key_asks_of_it() {
    struct Opaque;
    #[derive(Flyweight)]
    struct Typed<T, U: ?Sized, I: Iterator>(Id<T>, PhantomData<U>, I::Item);
    #[derive(Flyweight)]
    struct Cached<T>(u8, #[flyweight(skip)] Option<T>);

    let typed = TypedFactory::<Opaque, str, std::iter::Empty<u8>>::new();
    assert_eq!(typed.get(Id::new(1).unwrap(), PhantomData, 3).2, 3);
    assert!(CachedFactory::<Opaque>::new().get(1).1.is_none());
}

#[test]
fn other_derives_change_nothing() {
    #[derive(Flyweight, Clone, Debug, Hash, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "UPPERCASE")]
    #[flyweight(factory = Fonts, key = Query)]
    struct Font {
        #[serde(default)]
        family: String,
    }

    let fonts = Fonts::new();
    let serif = fonts.get("serif");
    assert_eq!(fonts.get_batch([Query { family: "serif" }]), [serif]);
    assert_eq!(
        serde_json::to_string(&fonts).unwrap(),
        r#"[{"FAMILY":"serif"}]"#
    );
}

#[test]
fn a_key_is_debug_if_its_fields_are() {
    #[derive(Clone, Hash, PartialEq, Eq)]
    struct Opaque;
    #[derive(Flyweight)]
    struct Silent(Opaque);
    #[derive(Flyweight)]
    enum Shape<T> {
        Dot,
        Text(String, T, String),
        Square { r#type: Option<f32> },
    }

    let keys = [
        ShapeKey::Dot,
        ShapeKey::Text("a", &1, "b"),
        ShapeKey::Square { r#type: None },
    ];
    assert_eq!(
        format!("{keys:?}"),
        r#"[Dot, Text("a", 1, "b"), Square { type: None }]"#
    );
    assert!(SilentFactory::new().find(Opaque).is_none());
}

#[test]
fn a_scoped_factory_lends_its_interner_mutably() {
    #[derive(Flyweight)]
    struct Name(String);

    let mut names = NameFactory::new();
    names.get("Ada");
    let taken: flyweight::Factory<Name> = std::mem::take(&mut *names);
    assert_eq!((taken.len(), names.count()), (1, 0));
}

#[test]
fn every_kind_of_factory_is_iterated_by_reference() {
    #[derive(Flyweight)]
    #[flyweight(global)]
    struct Port(u16);
    #[derive(Flyweight)]
    #[flyweight(counted)]
    struct Socket(u16);

    let scoped = PortFactory::new();
    let global = PortFactory::global();
    let counted = SocketFactory::new();
    let _held = (scoped.get(1), global.get(2), counted.get(3));
    let ports = (&scoped).into_iter().map(|it| it.0);
    let ports = ports.chain(IntoIterator::into_iter(global).map(|it| it.0));
    let ports = ports.chain(IntoIterator::into_iter(&counted).map(|it| it.0));
    assert!(ports.eq([1, 2, 3]));
}

#[test]
fn a_field_may_name_the_generated_key_or_a_namesake_from_elsewhere() {
    mod locks {
        #[derive(Clone, Hash, PartialEq, Eq)]
        pub struct DoorKey;
    }
    #[derive(Flyweight)]
    struct Door {
        opened_by: locks::DoorKey,
        #[flyweight(skip)]
        next: Option<(DoorKey<'static>, fn(DoorKey))>,
    }

    assert!(DoorFactory::new().get(locks::DoorKey).next.is_none());
}
