// The values go with the interner.
fn needs<T: Send>() {}

fn main() {
    needs::<flyweight::Interner<u8, std::sync::MutexGuard<'static, u8>>>();
}
