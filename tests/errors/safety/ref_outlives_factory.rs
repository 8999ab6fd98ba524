fn main() {
    let words = flyweight::Pool::<String>::new();
    let moss = words.intern("moss");
    drop(words);
    println!("{moss}");
}
