fn main() {
    let _ = flyweight::SlicePool::<String>::new();
}
