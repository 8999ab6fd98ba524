flyweight::symbols! {
    struct Word { IF = "if", WHEN = "\x69f" }
}

fn main() {
    assert_ne!(Word::IF, Word::WHEN);
}
