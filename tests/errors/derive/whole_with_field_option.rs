use flyweight::Flyweight;

#[derive(Flyweight, Clone, PartialEq, Eq, Hash)]
#[flyweight(whole)]
struct Page(String, #[flyweight(skip)] u32);

#[derive(Flyweight, Clone, PartialEq, Eq, Hash)]
#[flyweight(whole)]
struct Name(#[flyweight(borrow = str)] String);

#[derive(Flyweight, Clone, PartialEq, Eq, Hash)]
#[flyweight(whole)]
enum Image {
    Loaded(#[flyweight(supplied)] Vec<u8>),
}

fn main() {
    PageFactory::new().get(&Page(String::new(), 0));
    NameFactory::new().get(&Name(String::new()));
    ImageFactory::new().get(&Image::Loaded(Vec::new()));
}
