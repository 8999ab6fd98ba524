//! The program's output.

use std::io::{self, Write};

use crate::door::Door;
use crate::key_list::KeyList;
use crate::path::{Path, Turn};
use crate::person::Person;

/// Writes the maze as a tree, and under it a table of each person's way out.
pub fn show(out: &mut impl Write, entrance: &dyn Door, people: &[Person]) -> io::Result<()> {
    writeln!(out, "{}", entrance.outline())?;
    write_row(out, ["Destination", "Height", "Keys", "Way out"])?;
    for person in people {
        let height = format!("{:.1} ft", person.height);
        let keys = describe_keys(&person.keys);
        let path = describe_path(&entrance.escape_path(person));
        write_row(out, [person.destination, &height, &keys, &path])?;
    }
    Ok(())
}

fn write_row(out: &mut impl Write, [destination, height, keys, path]: [&str; 4]) -> io::Result<()> {
    writeln!(out, "{destination:<12} {height:<7} {keys:<13} {path}")
}

fn describe_keys(keys: &KeyList) -> String {
    if let KeyList::Empty = keys {
        return "none".to_owned();
    }
    let names: Vec<_> = keys.colors().map(|color| color.to_string()).collect();
    names.join(", ")
}

fn describe_path(path: &Path) -> String {
    match path {
        Path::Failure => "no way out".to_owned(),
        Path::Success(turns) if turns.is_empty() => "straight ahead".to_owned(),
        Path::Success(turns) => {
            let names = turns.iter().map(|turn| match turn {
                Turn::Left => "left",
                Turn::Right => "right",
            });
            names.collect::<Vec<_>>().join(", ")
        }
    }
}
