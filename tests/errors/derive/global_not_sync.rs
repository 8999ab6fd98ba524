use flyweight::Flyweight;

#[derive(Flyweight)]
#[flyweight(global)]
struct Name(std::rc::Rc<str>);

fn main() {}
