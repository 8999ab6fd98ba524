// Keys are compared on every thread.
fn needs<T: Sync>() {}

fn main() {
    needs::<flyweight::Interner<std::cell::Cell<u8>, u8>>();
}
