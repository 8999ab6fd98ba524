flyweight::symbols! {
    struct Name in NamePool { MAIN = "main" }
}

fn main() {
    flyweight::StrPool::new().resolve(Name::MAIN.to_id());
}
