// A guard is `Sync` but not `Send`: one thread could add it and another drop it.
fn needs<T: Sync>() {}

fn main() {
    needs::<flyweight::Interner<std::sync::MutexGuard<'static, u8>, u8>>();
}
