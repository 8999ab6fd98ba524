flyweight::symbols! {
    struct Name in NamePool { ONE = 1, BYTES = b"b", JOINED = concat!("a", "b"), FINE = "fine" }
}

fn main() {
    assert_eq!(&NamePool::new()[Name::ONE], "1");
}
