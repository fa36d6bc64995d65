//! `--output` harms nothing that was there.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::path::Path;

use rustix::fs::{XattrFlags, getxattr, setxattr};

use crate::{assert_prints, run, shell};

#[test]
fn a_log_that_is_open_is_added_to_under_any_name() {
    for (name, redirection) in [
        ("/dev/stdout", ">>"),
        ("/dev/fd/1", ">>"),
        ("-", ">>"),
        ("log", ">>"),
        ("/dev/stderr", "2>>"),
        ("/dev/fd/3", "3>>"),
    ] {
        let solve = format!("fliptile solve 11/11 --format count -o {name}");
        let script =
            format!("echo old > log; {{ {solve}; echo new >> log; }} {redirection} log; cat log; ls -A");
        assert_prints(&script, "old\n4\nnew\nlog\n");
    }
    let between = "{ echo a; fliptile solve 11/11 --format count -o /dev/stdout; echo b; } > log; cat log";
    assert_prints(between, "a\n4\nb\n");
}

#[test]
fn a_dash_is_standard_output() {
    assert_prints("fliptile solve 11 -o -; ls -A", "0 1\n");
}

#[test]
fn a_dangling_link_gets_its_file() {
    let links = "mkdir in; ln -s ../real.txt in/b.txt; ln -s in/b.txt a.txt";
    let script =
        format!("{links}; fliptile solve 11 -o a.txt && test -L a.txt -a -L in/b.txt && cat real.txt");
    assert_prints(&script, "0 1\n");
    assert_eq!(run("ln -s a.txt a.txt; fliptile solve 11 -o a.txt").0, 2);
}

#[test]
fn hard_links_stay_one_file_whether_it_grows_or_shrinks() {
    for old in ["x", "a much longer text"] {
        let script =
            format!("echo {old} > a.txt; ln a.txt b.txt; fliptile solve 11 -o a.txt; cat b.txt; ls -A");
        assert_prints(&script, "0 1\na.txt\nb.txt\n");
    }
}

#[test]
fn a_replaced_file_keeps_its_owner() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.txt");
    fs::write(&file, "old").unwrap();
    // Only root may give a file away. For anyone else it stays their own.
    let _ = chown(&file, Some(12345), Some(54321));
    let owner = || file.metadata().map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    assert!(shell(folder.path(), "fliptile solve 11 -o a.txt").status().unwrap().success());
    assert_eq!((owner(), &*fs::read_to_string(&file).unwrap()), (before, "0 1\n"));
}

const ACL: &str = "system.posix_acl_access";

/// `user::rw- user:12345:rw- group::--- mask::rw- other::---`, as Linux stores it.
fn acl_for_one_colleague() -> Vec<u8> {
    const VERSION: u32 = 2;
    const NOBODY: u32 = u32::MAX;
    let entries =
        [(0x01, 6, NOBODY), (0x02, 6, 12345), (0x04, 0, NOBODY), (0x10, 6, NOBODY), (0x20, 0, NOBODY)];
    let words = entries.into_iter().flat_map(|(tag, rights, id)| [tag | rights << 16, id]);
    [VERSION].into_iter().chain(words).flat_map(u32::to_le_bytes).collect()
}

fn attribute(file: &Path, name: &str) -> Option<Vec<u8>> {
    let mut value = [0; 256];
    getxattr(file, name, &mut value).ok().map(|length| value[..length].into())
}

#[test]
fn a_replaced_file_keeps_its_acl_and_its_attributes() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let file = folder.path().join("a.txt");
    fs::write(&file, "old").unwrap();
    setxattr(&file, ACL, &acl_for_one_colleague(), XattrFlags::empty()).unwrap();
    setxattr(&file, "user.origin", b"a contest", XattrFlags::empty()).unwrap();
    let before = file.metadata().unwrap();
    assert!(shell(folder.path(), "fliptile solve 11 -o a.txt").status().unwrap().success());
    assert_eq!(fs::read_to_string(&file).unwrap(), "0 1\n");
    assert_eq!(attribute(&file, ACL), Some(acl_for_one_colleague()));
    assert_eq!(attribute(&file, "user.origin").unwrap(), b"a contest");
    let after = file.metadata().unwrap();
    assert_eq!(after.mode(), before.mode());
    assert_ne!(after.ino(), before.ino(), "it is replaced at one stroke");
}

#[test]
fn only_a_new_file_inherits_its_folders_acl() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [old, new] = ["old.txt", "new.txt"].map(|name| folder.path().join(name));
    fs::write(&old, "old").unwrap();
    let mode = old.metadata().unwrap().mode();
    setxattr(folder.path(), "system.posix_acl_default", &acl_for_one_colleague(), XattrFlags::empty())
        .unwrap();
    let script = "fliptile solve 11 -o old.txt && fliptile solve 11 -o new.txt";
    assert!(shell(folder.path(), script).status().unwrap().success());
    assert_eq!((attribute(&old, ACL), old.metadata().unwrap().mode()), (None, mode));
    assert_eq!(attribute(&new, ACL), Some(acl_for_one_colleague()));
}

#[test]
fn bad_input_after_many_good_boards_leaves_the_old_file() {
    let script = "echo old > a.txt; (yes 11/11 | head -n 20000; echo 1/10) | fliptile solve -o a.txt";
    assert_prints(&format!("{script}; echo $?; cat a.txt; ls -A"), "2\nold\na.txt\n");
}
