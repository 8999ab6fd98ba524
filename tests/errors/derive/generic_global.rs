use flyweight::Flyweight;

#[derive(Flyweight)]
#[flyweight(global)]
struct Wrapper<T>(T);

fn main() {
    WrapperFactory::<u8>::new().get(1);
}
