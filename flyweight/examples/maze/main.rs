//! A maze of doors and rooms, and people looking for their way out of it.
//!
//! Run it with `cargo run -p flyweight --example maze`. The flyweights are in `color.rs` and
//! `key_list.rs`.
//!
//! Three names differ from those in the customer's description of the maze:
//!
//! | Theirs | Here | Why |
//! |---|---|---|
//! | `IRoom` | `Room` | A Rust trait takes no prefix. |
//! | `Room` | `Fork` | The trait has that name, and this is the room with two doors. |
//! | `Into` | `IntoRoom` | `Into` would hide the standard trait. |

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
