use flyweight::HasIds;

#[derive(HasIds)]
#[has_ids(bound = T: HasIds)]
struct Unquoted<T>(T);

#[derive(HasIds)]
#[has_ids(bound = "HasIds")]
struct NoSubject<T>(T);

#[derive(HasIds)]
struct Valued(#[has_ids(skip = true)] fn());

#[derive(HasIds)]
struct Bare(#[has_ids] u8);

fn main() {}
