// Values are lent to every thread.
fn needs<T: Sync>() {}

fn main() {
    needs::<flyweight::Interner<u8, std::cell::Cell<u8>>>();
}
