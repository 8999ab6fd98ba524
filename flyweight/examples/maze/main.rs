//! A maze of doors and rooms, and people looking for their way out of it.
//!
//! Run it with `cargo run -p flyweight --example maze`. The flyweights are in `color.rs` and
//! `key_list.rs`.
//!
//! `Room` is the trait that every room has, `Fork` is the room with two doors, and `IntoRoom` is the
//! door that leads to a room.

mod color;
mod door;
mod key_list;
mod path;
mod person;
mod room;
mod sample;
#[cfg(test)]
mod tests;
mod view;

use std::io;

use clap::Parser;

/// Shows a maze as a tree, and the way out that each of several people finds
#[derive(Parser)]
struct Arguments;

fn main() -> io::Result<()> {
    Arguments::parse();
    match view::show(&mut io::stdout(), &*sample::maze(), &sample::people()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
