use flyweight::HasIds;

#[derive(HasIds)]
union Bits {
    int: u32,
    float: f32,
}

#[derive(HasIds)]
#[repr(C, packed)]
struct Header(u8, u32);

fn main() {}
