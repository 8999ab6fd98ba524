fn main() {
    let paths: flyweight::SlicePool<[String]> = flyweight::SlicePool::new();
    drop(paths);
}
