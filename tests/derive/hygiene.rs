//! Generated code means the same, whatever surrounds it.

#[no_implicit_prelude]
mod bare {
    #[derive(::flyweight::Flyweight, ::flyweight::HasIds)]
    #[flyweight(global)]
    pub struct Record {
        pub name: ::std::string::String,
        pub weight: ::std::option::Option<f32>,
        pub tags: ::std::vec::Vec<::std::string::String>,
        #[flyweight(skip)]
        pub skipped: u8,
    }

    #[derive(::flyweight::Flyweight, ::flyweight::HasIds)]
    #[flyweight(counted, global)]
    pub struct Loaded(pub (u8, u8), #[flyweight(supplied)] pub u8);

    #[derive(::flyweight::Flyweight, ::flyweight::HasIds)]
    pub enum Choice<T> {
        Neither,
        One(T),
    }

    #[derive(::flyweight::Pools)]
    pub struct Owner(
        #[pool] pub RecordFactory,
        #[pool(kept)] pub ::flyweight::StrPool,
        pub u8,
    );

    #[derive(::flyweight::Flyweight, Clone, PartialEq, Eq, Hash)]
    #[flyweight(whole, global)]
    pub struct Own(pub u8);
}

#[test]
fn without_the_prelude() {
    let record = bare::RecordFactory::global().get("a", Some(1.0), &["b"]);
    assert_eq!(
        (
            &*record.name,
            record.weight,
            &*record.tags[0],
            record.skipped
        ),
        ("a", Some(1.0), "b", 0)
    );
    let owner = bare::Owner(Default::default(), Default::default(), 1);
    assert_eq!(flyweight::Pools::check(&owner, &()), Ok(()));
    assert_eq!(bare::OwnFactory::global().get(&bare::Own(4)).0, 4);
    let loaded = bare::LoadedFactory::new().get_with((1, 2), || 3);
    assert_eq!((loaded.0, loaded.1), ((1, 2), 3));
    assert!(matches!(
        *bare::ChoiceFactory::new().get(bare::ChoiceKey::One(&1)),
        bare::Choice::One(1)
    ));
}

#[allow(dead_code, non_camel_case_types, unused_macros)]
mod shadowed {
    mod core {}
    mod std {}
    mod flyweight {}
    struct Option;
    struct Result;
    struct Some;
    struct None;
    struct Ok;
    struct Err;
    struct Default;
    struct Clone;
    struct Copy;
    struct Into;
    struct bool;
    struct str;
    struct usize;
    struct S;
    struct H;
    struct E;
    macro_rules! compile_error {
        () => {};
    }

    /// Has methods of the names that generated code would call, were it to use method syntax.
    trait Meddling: Sized {
        fn map(self) {}
        fn visit_ids(self) {}
        fn rewrite_ids(self) {}
        fn get(self) {}
        fn try_get(self) {}
        fn find(self) {}
        fn iter(&self) {}
        fn len(&self) {}
        fn hash(&self) {}
        fn borrow(&self) {}
        fn into(self) {}
        fn copy(self) {}
    }
    impl<T> Meddling for T {}

    #[derive(::flyweight::Flyweight, ::flyweight::HasIds)]
    #[flyweight(global)]
    pub struct Record {
        pub name: ::core::option::Option<String>,
        pub tags: Vec<String>,
        pub pair: (u8, u8),
        #[flyweight(supplied)]
        pub supplied: u8,
    }

    #[derive(::flyweight::Flyweight, ::flyweight::HasIds)]
    pub enum Choice {
        None,
        Some(u8),
    }

    #[derive(::flyweight::Pools)]
    pub struct Owner(
        #[pool] RecordFactory,
        #[pool(kept)] ::flyweight::StrPool,
        u8,
    );

    #[derive(::flyweight::Flyweight, ::core::clone::Clone, PartialEq, Eq, Hash)]
    #[flyweight(whole, counted)]
    pub struct Own<H, S, I>(pub H, pub S, pub I);
}

#[test]
fn with_standard_names_shadowed() {
    let own = shadowed::OwnFactory::new().get(&shadowed::Own(1, 2, 3));
    assert_eq!((own.0, own.1, own.2), (1, 2, 3));
    let records = shadowed::RecordFactory::new();
    let record = records.get_with(Some("a"), &[], (1, 2), || 3);
    assert_eq!(
        (record.name.as_deref(), record.pair, record.supplied),
        (Some("a"), (1, 2), 3)
    );
    let choices = shadowed::ChoiceFactory::new();
    assert!(matches!(
        *choices.get(shadowed::ChoiceKey::Some(4)),
        shadowed::Choice::Some(4)
    ));
}

#[test]
fn with_fields_named_like_what_is_generated() {
    #[allow(non_snake_case)]
    #[derive(flyweight::Flyweight)]
    struct Clash<'k, 'de, S, H, E, F, I> {
        key: u8,
        __key: u8,
        __value: u8,
        __state: u8,
        __part0_: u8,
        __supplied0_: u8,
        supply: u8,
        None: u8,
        field_7: u8,
        rest: (&'k S, &'de H, E, F, I),
        #[flyweight(supplied)]
        value: u8,
    }

    let factory = ClashFactory::new();
    let it = factory.get_with(1, 2, 3, 4, 5, 6, 7, 8, 9, (&10, &11, 12, 13, 14), || 15);
    let fields = [
        it.key,
        it.__key,
        it.__value,
        it.__state,
        it.__part0_,
        it.__supplied0_,
        it.supply,
        it.None,
        it.field_7,
    ];
    assert_eq!(
        (fields, it.rest, it.value),
        ([1, 2, 3, 4, 5, 6, 7, 8, 9], (&10, &11, 12, 13, 14), 15)
    );
}

#[test]
fn with_raw_identifiers() {
    #[allow(non_camel_case_types)]
    #[derive(flyweight::Flyweight)]
    struct r#struct {
        r#type: String,
        r#fn: u8,
    }
    #[allow(non_camel_case_types)]
    #[derive(flyweight::Flyweight)]
    #[flyweight(key = Token)]
    enum r#enum {
        r#match { r#in: u8 },
    }

    let structs = structFactory::new();
    let found = structs.get("a", 1);
    assert_eq!((&*found.r#type, found.r#fn), ("a", 1));
    assert!(matches!(
        *enumFactory::new().get(Token::r#match { r#in: 2 }),
        r#enum::r#match { r#in: 2 }
    ));
}

mod reexport {
    pub use flyweight as sharing;
}

#[test]
fn with_types_through_macros_and_the_library_renamed() {
    macro_rules! record {
        ($vis:vis $name:ident, $library:path, $($field:ident: $ty:ty),*) => {
            #[derive($crate::hygiene::reexport::sharing::Flyweight)]
            #[flyweight(crate = $library, get_vis = $vis)]
            $vis struct $name { $($field: Option<$ty>,)* key: u8 }
        };
    }
    record!(pub(crate) Record, reexport::sharing, name: String, weights: Vec<f32>);

    macro_rules! exported {
        ($name:ident, $ty:ty) => {
            #[derive(flyweight::Flyweight)]
            #[flyweight(crate = $crate::hygiene::reexport::sharing, global)]
            struct $name($ty);
        };
    }
    exported!(Name, String);

    let records = RecordFactory::new();
    let record = records.get(Some("a"), Some(&[0.5]), 1);
    assert_eq!(
        (
            record.name.as_deref(),
            record.weights.as_deref(),
            record.key
        ),
        (Some("a"), Some(&[0.5][..]), 1)
    );
    assert_eq!(NameFactory::global().get("b").0, "b");
}

#[test]
fn with_configured_fields_and_variants() {
    #[derive(flyweight::Flyweight)]
    struct Record(
        #[cfg(not(test))] String,
        u8,
        #[cfg_attr(test, flyweight(skip))] u8,
    );
    #[derive(flyweight::Flyweight)]
    enum Choice {
        #[cfg(not(test))]
        Absent(Missing),
        Present,
    }

    let records = RecordFactory::new();
    assert_eq!((records.get(1).0, records.get(1).1), (1, 0));
    assert!(matches!(
        *ChoiceFactory::new().get(ChoiceKey::Present),
        Choice::Present
    ));
}

#[test]
fn beside_the_users_own_types_and_methods_of_familiar_names() {
    #[derive(Clone, Hash, PartialEq, Eq)]
    struct Id(String);
    #[derive(flyweight::Flyweight)]
    struct Key(Id);
    #[derive(flyweight::Flyweight)]
    enum Item {
        Key,
        IntoIter,
        Target,
    }

    impl Key {
        fn key_of(&self) -> &str {
            &self.0.0
        }
    }

    assert_eq!(KeyFactory::new().get(Id("a".into())).key_of(), "a");
    assert!(matches!(*ItemFactory::new().get(ItemKey::Key), Item::Key));
}
