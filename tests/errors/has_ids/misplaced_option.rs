use flyweight::HasIds;

#[derive(HasIds)]
#[has_ids(skip)]
struct Name(#[has_ids(bound = "")] u8, #[has_ids(ignore)] u8);

#[derive(HasIds)]
enum Shape {
    #[has_ids(skip)]
    Circle(u8),
}

fn main() {}
