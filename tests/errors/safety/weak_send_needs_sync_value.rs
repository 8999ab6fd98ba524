// It can be upgraded there, while another handle stays behind.
fn needs<T: Send>() {}

fn main() {
    needs::<flyweight::WeakShared<std::cell::Cell<u8>>>();
}
