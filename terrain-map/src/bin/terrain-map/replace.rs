//! Writing a file so that a failure leaves the old one as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Writes beside the file, and renames the result over it.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    // Opening the old file shows that we may change it, which renaming would not ask.
    let permissions = match File::options().write(true).open(path) {
        // A pipe or a device has nothing to lose, and must stay what it is.
        Ok(old) if !old.metadata()?.is_file() => return fill(&old),
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = behind_links(path);
    let folder = path.parent().unwrap_or(&path);
    let mut builder = tempfile::Builder::new();
    // Made by `create_new`, it gets the permissions of any new file, and not private ones.
    let new = (builder.prefix(".terrain-map-")).make_in(folder, |it| File::create_new(it))?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    fill(new.as_file())?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}

/// Where a chain of symbolic links ends, whether or not a file is there yet. Opening the path has
/// shown that the chain is no loop.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}
