fn main() {
    flyweight::CountedPool::<std::path::Path>::new();
}
