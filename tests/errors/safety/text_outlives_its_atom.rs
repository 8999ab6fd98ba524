fn main() {
    let text = flyweight::Atom::new("moss").as_str();
    println!("{text}");
}
