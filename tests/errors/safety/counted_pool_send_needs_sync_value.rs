// A handle may stay behind, and the pool gives another to the same value.
fn needs<T: Send>() {}

fn main() {
    needs::<flyweight::CountedPool<[std::cell::Cell<u8>]>>();
}
