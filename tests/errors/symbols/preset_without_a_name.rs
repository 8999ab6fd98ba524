flyweight::symbols! { struct V { "a" } }

// A whole list of them is one mistake too.
flyweight::symbols! { struct Operator in Operators { "+", "-", TIMES = "*" } }

fn main() {
    let _ = (V::new("b"), Operators::new(), Operator::TIMES);
}
