use flyweight::Flyweight;

#[derive(Flyweight)]
#[flyweight(factory = "Names")]
struct Quoted(String);

#[derive(Flyweight)]
#[flyweight(global = true, key)]
struct Valued(String);

#[derive(Flyweight)]
#[flyweight]
struct Bare(String);

fn main() {}
