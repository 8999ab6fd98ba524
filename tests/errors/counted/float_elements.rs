fn main() {
    flyweight::CountedPool::<[f32]>::new().intern(&[1.0]);
}
