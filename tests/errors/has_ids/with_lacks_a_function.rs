use flyweight::HasIds;

mod reading {
    pub fn visit_ids(_: &u8, _: &mut flyweight::IdVisitor) {}
}

#[derive(HasIds)]
struct Half(#[has_ids(with = reading)] u8);

fn main() {}
