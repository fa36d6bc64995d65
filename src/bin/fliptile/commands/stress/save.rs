//! Saves a set of tests as numbered files: all of them, or none.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fliptile::judge::Test;

use crate::common::escape;
use crate::common::exit::Failure;

pub fn save(tests: &[Test], folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| Failure::from(error).within(escape::path(folder)))?;
    let mut made = Vec::new();
    let saved = save_each(tests, folder, &mut made);
    if saved.is_err() {
        for path in made {
            // The first error is the one to report.
            let _ = fs::remove_file(path);
        }
    }
    saved
}

fn save_each(tests: &[Test], folder: &Path, made: &mut Vec<PathBuf>) -> Result<(), Failure> {
    for (index, test) in tests.iter().enumerate() {
        for (extension, text) in [("in", test.input()), ("out", test.expected())] {
            // With no leading zeros, any two sets collide at 1.in, and so are never mixed.
            let path = folder.join(format!("{}.{extension}", index + 1));
            let written = File::create_new(&path).and_then(|mut file| {
                made.push(path.clone());
                file.write_all(text.as_bytes())
            });
            written.map_err(|error| explain(error).within(escape::path(&path)))?;
        }
    }
    Ok(())
}

fn explain(error: io::Error) -> Failure {
    if error.kind() != io::ErrorKind::AlreadyExists {
        return error.into();
    }
    Failure::new("this file exists already, so nothing was saved").with_help("choose an empty or new folder")
}
