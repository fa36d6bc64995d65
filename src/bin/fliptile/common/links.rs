//! Follows symbolic links to a file that need not exist, which `fs::canonicalize` cannot do.

use std::fs;
use std::path::{Path, PathBuf};

/// The file that writing to `name` reaches. `None` if the links lead to a descriptor, as `/dev/fd/3` does.
pub fn end_of(name: &Path) -> Option<PathBuf> {
    /// As many as Linux follows. Any more are a circle, which opening the file reports.
    const MOST_LINKS: usize = 40;
    let mut path = name.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = fs::canonicalize(folder_of(&path)).unwrap_or_default();
        if folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd") {
            return None;
        }
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    Some(path)
}

/// As [`end_of`], but canonical. `None` also if its folder does not exist.
pub fn resolved(name: &Path) -> Option<PathBuf> {
    let end = end_of(name)?;
    Some(fs::canonicalize(folder_of(&end)).ok()?.join(end.file_name()?))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
}
