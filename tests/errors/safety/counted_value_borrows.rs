#[derive(flyweight::Flyweight)]
#[flyweight(counted)]
struct Word<'a>(&'a str);

fn main() {
    let text = String::from("moss");
    WordFactory::new().get(text.as_str());
}
