// Every thread hashes.
fn needs<T: Sync>() {}

fn main() {
    needs::<flyweight::StrPool<std::cell::Cell<u8>>>();
}
