fn main() {
    let mut words = flyweight::StrPool::new();
    let moss = words.intern("moss");
    words.clear();
    println!("{moss}");
}
