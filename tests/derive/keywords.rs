// The body of the doctests in `editions.rs`. It puts one name wherever a name can stand.

#![allow(non_camel_case_types, non_upper_case_globals)]

#[macro_use]
extern crate flyweight;

macro_rules! check {
    ($name:ident, $lifetime:tt) => {{
        #[derive(Flyweight, HasIds)]
        #[flyweight(global)]
        struct Field {
            $name: String,
            #[flyweight(supplied)]
            other: u8,
        }
        assert_eq!(FieldFactory::global().get_with("a", || 1).$name, "a");
        assert!(FieldFactory::global().find("a").is_some());
        let shown = stringify!($name).trim_start_matches("r#");
        let key = format!("{:?}", FieldKey { $name: "a" });
        assert_eq!(key, format!("FieldKey {{ {}: \"a\" }}", shown));

        #[derive(Flyweight, HasIds)]
        enum Variant {
            $name(u8),
            Named { $name: u8 },
        }
        let variants = VariantFactory::new();
        let found = variants.get(VariantKey::$name(2));
        assert!(matches!(*found, Variant::$name(2)));

        #[derive(Flyweight, HasIds)]
        struct Parameter<$lifetime, $name: Clone>(Vec<$name>, &$lifetime str)
        where
            $name: Copy;
        assert_eq!(ParameterFactory::new().get(&[3], "a").0, [3]);

        #[derive(Default, Pools)]
        struct Owner {
            #[pool(kept)]
            $name: flyweight::StrPool,
        }
        assert!(flyweight::Pools::snapshot(&Owner::default()).$name.is_empty());

        #[derive(Flyweight, HasIds)]
        struct Length<const $name: usize>([u8; $name]);
        assert_eq!(LengthFactory::new().get([4]).0, [4]);

        {
            #[derive(Flyweight, HasIds)]
            #[flyweight(factory = Factory)]
            struct $name(Option<flyweight::Id<$name>>);
            assert_eq!(Factory::new().get(None).0, None);
        }
        {
            #[derive(Flyweight)]
            #[flyweight(global, factory = $name)]
            struct Renamed(u8);
            assert_eq!($name::global().get(5).0, 5);
        }
    }};
}
