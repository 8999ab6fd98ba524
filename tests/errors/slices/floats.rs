fn main() {
    let _ = flyweight::SlicePool::<[f32]>::new();
}
