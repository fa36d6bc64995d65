//! Gives a new file all that an old one has beside its bytes, so that it can take the old one's place.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// Copies the owner, the extended attributes and the permissions. Linux keeps an ACL as such an attribute.
#[cfg(target_os = "linux")]
pub fn copy(path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use rustix::fs::{XattrFlags, flistxattr, fremovexattr, fsetxattr, getxattr, listxattr};

    /// The kernel's limit on a value, and on a list of names.
    const MOST_BYTES: usize = 1 << 16;

    fchown(new, Some(old.uid()), Some(old.gid()))?;
    let mut buffer = vec![0; MOST_BYTES];
    let wanted = names(listxattr(path, &mut buffer[..]), &buffer)?;
    // A new file inherits its folder's default ACL, which the old one may not have.
    for name in names(flistxattr(new, &mut buffer[..]), &buffer)? {
        if !wanted.contains(&name) {
            fremovexattr(new, name)?;
        }
    }
    for name in &wanted {
        let length = getxattr(path, name, &mut buffer[..])?;
        fsetxattr(new, name, &buffer[..length], XattrFlags::empty())?;
    }
    // Last, since with no ACL in place its mask would be the group's rights.
    new.set_permissions(old.permissions())
}

/// The names in a list of attributes, but for those that vouch for the old bytes.
#[cfg(target_os = "linux")]
fn names(length: rustix::io::Result<usize>, list: &[u8]) -> io::Result<Vec<Vec<u8>>> {
    const OF_THE_CONTENT: [&[u8]; 3] = [b"security.capability", b"security.evm", b"security.ima"];
    let length = if length == Err(rustix::io::Errno::NOTSUP) { 0 } else { length? };
    let names = list[..length].split(|&byte| byte == 0);
    Ok(names.filter(|name| !name.is_empty() && !OF_THE_CONTENT.contains(name)).map(Vec::from).collect())
}

/// Other systems keep their ACLs out of reach, so the old file itself must stay.
#[cfg(not(target_os = "linux"))]
pub fn copy(_path: &Path, _old: &Metadata, _new: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
