// A request may briefly hold the last handle, and drop the value.
fn needs<T: Sync>() {}

fn main() {
    needs::<flyweight::CountedPool<std::sync::MutexGuard<'static, u8>>>();
}
