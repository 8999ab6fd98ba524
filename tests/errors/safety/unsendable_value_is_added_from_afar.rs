use std::sync::MutexGuard;

fn share(_: &impl Sync) {}

fn main() {
    // A guard is `Sync` but not `Send`: one thread could add it and another drop it.
    share(&flyweight::Interner::<u8, MutexGuard<'static, u8>>::new());
}
