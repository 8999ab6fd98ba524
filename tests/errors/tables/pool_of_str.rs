fn main() {
    let _ = flyweight::Pool::<str>::new();
}
