fn main() {
    let words = flyweight::StrPool::new();
    words.key(words.intern("moss").to_id());
}
