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

#[derive(Flyweight)]
#[flyweight(crate = "renamed")]
struct Elsewhere(String);

fn main() {}
