// It owns copies of the elements.
fn needs<T: Send>() {}

type NotSend = std::marker::PhantomData<std::sync::MutexGuard<'static, ()>>;

fn main() {
    needs::<flyweight::SlicePool<[NotSend]>>();
}
