// Any handle may be the last, and drop the value.
fn needs<T: Send>() {}

fn main() {
    needs::<flyweight::Shared<std::sync::MutexGuard<'static, u8>>>();
}
