// Elements are lent outside the lock.
fn needs<T: Sync>() {}

type NotSync = std::marker::PhantomData<std::cell::Cell<u8>>;

fn main() {
    needs::<flyweight::SlicePool<[NotSync]>>();
}
