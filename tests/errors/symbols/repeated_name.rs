flyweight::symbols! {
    struct Word { IF = "if", IF = "when" }
    struct Name in Word {}
}

fn main() {
    assert_eq!(Word::IF, "if");
}
