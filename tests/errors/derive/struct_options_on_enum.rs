use flyweight::Flyweight;

#[derive(Flyweight)]
#[flyweight(get_vis = pub(crate))]
enum Hidden {
    Only,
}

#[derive(Flyweight)]
enum Asset {
    Image(String, #[flyweight(supplied)] Vec<u8>),
}

fn main() {}
