// Another handle may stay behind.
fn needs<T: Send>() {}

fn main() {
    needs::<flyweight::Shared<std::cell::Cell<u8>>>();
}
