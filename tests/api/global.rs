//! Values that live as long as the process. Each test has a type, and so a factory, of its own.

use std::thread;

use flyweight::{Error, Flyweight, FromKey, GlobalFactory, Id, Interned, Ref};

use crate::support::{panic_message, without_allocating};

#[test]
fn a_handle_derefs_with_no_factory_and_hits_without_allocating() {
    #[derive(Flyweight, Debug, Default)]
    #[flyweight(global)]
    struct Country(String);

    let countries = CountryFactory::global();
    let nz = countries.get("NZ");
    let code: &'static str = &Interned::into_ref(nz).0;
    assert_eq!(
        (code, format!("{nz:?}").as_str()),
        ("NZ", "Country(\"NZ\")")
    );
    assert_eq!(without_allocating(|| countries.get("NZ")), nz);
    assert_eq!(Interned::new(Country("NZ".into())), nz);
    assert_eq!(
        (countries.find("NZ"), countries.find("FR")),
        (Some(nz), None)
    );
    assert_eq!(countries.get_batch([CountryKey("NZ"); 2]), [nz; 2]);
    assert_eq!(countries.id_of(&nz), Id::new(1));
    assert_eq!(countries.iter().collect::<Vec<_>>(), [nz]);
    assert_eq!(Interned::<Country>::default().0, "");
}

#[test]
fn scoped_factories_of_a_global_type_are_separate() {
    #[derive(Flyweight, Debug)]
    #[flyweight(global)]
    struct Port(u16);

    PortFactory::global().get(80);
    let scoped = PortFactory::new();
    let https: Ref<'_, Port> = scoped.get(443);
    assert_eq!(
        (https.to_id().get(), PortFactory::global().find(443)),
        (1, None)
    );
}

#[test]
fn a_recursive_type_holds_handles_to_itself() {
    #[derive(Flyweight, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[flyweight(global)]
    enum List {
        Empty,
        Link(u8, Interned<Self>),
    }

    let lists = ListFactory::global();
    let build = || {
        (0..3).fold(lists.get(ListKey::Empty), |rest, head| {
            lists.get(ListKey::Link(head, rest))
        })
    };
    assert_eq!((build(), lists.count()), (build(), 4));
    assert_eq!(format!("{:?}", build()), "Link(2, Link(1, Link(0, Empty)))");
}

#[test]
fn order_is_by_value_and_then_by_id() {
    #[derive(Flyweight, Debug)]
    #[flyweight(global)]
    struct Word(String);

    impl Ord for Word {
        fn cmp(&self, other: &Self) -> std::cmp::Ordering {
            self.0.to_lowercase().cmp(&other.0.to_lowercase())
        }
    }
    impl PartialOrd for Word {
        fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
            Some(self.cmp(other))
        }
    }
    impl PartialEq for Word {
        fn eq(&self, other: &Self) -> bool {
            self.cmp(other).is_eq()
        }
    }
    impl Eq for Word {}

    let [z, a, capital] = ["z", "a", "A"].map(|word| WordFactory::global().get(word));
    let mut words = [capital, z, a];
    words.sort();
    assert_eq!(words, [a, capital, z]);
}

#[test]
fn threads_share_the_one_factory() {
    #[derive(Flyweight, Debug)]
    #[flyweight(global)]
    struct Number(u32);

    let intern = || {
        (0..2000)
            .map(|it| Interned::new(Number(it)))
            .collect::<Vec<_>>()
    };
    let [left, right] = [thread::spawn(intern), thread::spawn(intern)].map(|it| it.join().unwrap());
    assert_eq!(left, right);
    assert!(left.iter().map(|it| it.0).eq(0..2000));
}

#[test]
fn has_supplied_fields_and_a_limit() {
    #[derive(Flyweight, Debug)]
    #[flyweight(global)]
    struct Square(u32, #[flyweight(supplied)] u32);

    let squares = SquareFactory::global();
    squares.set_limit(1);
    assert_eq!(squares.get_with(3, || 9).1, 9);
    assert_eq!(
        squares.try_get_with(4, || Ok::<_, ()>(16)),
        Err(Error::Full)
    );
}

#[test]
fn lists_its_ids_and_iterates_by_reference() {
    #[derive(Flyweight, Debug)]
    #[flyweight(global)]
    struct Port(u16);

    let ports: &GlobalFactory<Port> = PortFactory::global();
    let made = ports.get_batch([80, 443, 22].map(PortKey));
    let ids = ports.ids();
    let values: flyweight::Iter<'_, _, Port, _> = ports.into_iter();
    ports.get(PortKey(8080));
    assert_eq!((ids.len(), values.len()), (3, 3));
    assert!(ids.eq(made.iter().map(|port| port.to_id())));
    assert_eq!(values.clone().nth(1), Some(made[1]));
    assert_eq!(format!("{values:?}"), format!("{made:?}"));
    assert!(values.rev().eq(made.into_iter().rev()));
}

#[test]
fn generic_code_asks_by_key() {
    #[derive(Flyweight, Debug)]
    #[flyweight(global)]
    struct Port(u16);

    fn copy<T: FromKey>(value: &T, into: &GlobalFactory<T>) -> Result<Interned<T>, Error> {
        let found = into.try_get(T::key_of(value))?;
        assert!(found == into.get(T::key_of(value)));
        Ok(found)
    }

    let ports = PortFactory::global();
    ports.set_limit(1);
    assert_eq!(copy(&Port(80), ports), Ok(ports.get(80)));
    assert_eq!(copy(&Port(22), ports), Err(Error::Full));
    assert!(panic_message(|| (**ports).get(PortKey(22))).contains("is full"));
}
