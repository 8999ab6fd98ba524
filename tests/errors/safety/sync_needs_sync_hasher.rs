// Every thread hashes.
fn needs<T: Sync>() {}

fn main() {
    needs::<flyweight::Interner<u8, u8, std::cell::Cell<u8>>>();
}
