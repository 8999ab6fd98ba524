// Any thread may add elements, which the owner then has.
fn needs<T: Sync>() {}

type NotSend = std::marker::PhantomData<std::sync::MutexGuard<'static, ()>>;

fn main() {
    needs::<flyweight::SlicePool<[NotSend]>>();
}
