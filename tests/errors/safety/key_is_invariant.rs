use flyweight::Interner;

// Through the result, a short borrow could be added to an interner of long ones.
fn smuggle<'a>(keyed: &'a Interner<&'static str, u8>) -> &'a Interner<&'a str, u8> {
    keyed
}

fn main() {}
