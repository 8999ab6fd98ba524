flyweight::atoms! {
    struct Tag in TagPool { DIV = "div" }
}

fn main() {
    assert_eq!(Tag::DIV, "div");
}
