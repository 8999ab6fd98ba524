use flyweight::Flyweight;

#[derive(Flyweight, Clone, PartialEq, Eq, Hash)]
#[flyweight(whole)]
struct Boxed<T>(T);

fn main() {
    BoxedFactory::<f32>::new().get(&Boxed(0.5));
}
