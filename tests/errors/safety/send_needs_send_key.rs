// The keys go with the interner.
fn needs<T: Send>() {}

fn main() {
    needs::<flyweight::Interner<std::sync::MutexGuard<'static, u8>, u8>>();
}
