use flyweight::Pool;

fn main() {
    let (words, numbers) = (Pool::<String>::new(), Pool::<u8>::new());
    words.resolve(numbers.intern(&7).to_id());
}
