use flyweight::{Interner, Pool};

fn smuggle_value<'a>(pool: &'a Pool<&'static str>) -> &'a Pool<&'a str> {
    pool
}

fn smuggle_key<'a>(keyed: &'a Interner<&'static str, u8>) -> &'a Interner<&'a str, u8> {
    keyed
}

fn main() {}
