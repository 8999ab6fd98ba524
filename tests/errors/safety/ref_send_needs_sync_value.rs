// A `Ref` is a shared borrow.
fn needs<T: Send>() {}

fn main() {
    needs::<flyweight::Ref<'static, std::cell::Cell<u8>>>();
}
