use flyweight::HasIds;

#[derive(HasIds)]
struct Quoted(#[has_ids(with = "reading")] u8);

#[derive(HasIds)]
struct Both(#[has_ids(skip, with = reading)] u8);

fn main() {}
