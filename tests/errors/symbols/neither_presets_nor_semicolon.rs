flyweight::symbols! { struct Host in HostPool }

fn main() {}
