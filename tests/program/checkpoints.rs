//! `solve --checkpoint`, the lines of progress, and the choice of a back end.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use crate::{assert_prints, run, shell};

#[test]
fn a_search_that_is_killed_goes_on_from_its_checkpoint() {
    const SOLVE: &str = "exec fliptile solve --lit 125 --checkpoint run --time-limit none";
    let folder = tempfile::tempdir().unwrap();
    let saved = || std::fs::read(folder.path().join("run")).unwrap_or_default();
    let script = format!("FLIPTILE_BACKEND=portable {SOLVE} --threads 1");
    let mut child = shell(folder.path(), &script).stdout(Stdio::null()).spawn().unwrap();
    while saved().len() < 5000 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let before = saved();
    let output = shell(folder.path(), SOLVE).output().unwrap();
    assert!(output.status.success() && saved().starts_with(&before[..1000]));
    assert_prints("fliptile solve --lit 125 --time-limit none", &String::from_utf8(output.stdout).unwrap());
}

#[test]
fn a_checkpoint_that_cannot_serve_is_an_error() {
    for (script, why) in [
        ("printf '10\\n01\\n\\n11\\n01\\n' > b; fliptile solve b --checkpoint run", "one board"),
        ("echo 11/01 > b; fliptile solve 11/01 --checkpoint b", "something else"),
        ("fliptile solve --lit 39 --checkpoint none/run", "checkpoint none/run: "),
        ("trap '' XFSZ; ulimit -f 1; fliptile solve --lit 65 --checkpoint run", "checkpoint run: "),
    ] {
        let (status, printed, said) = run(script);
        assert!(status == 2 && printed.is_empty() && said.contains(why), "{script}: {said}");
    }
}

#[test]
fn off_a_terminal_a_long_search_says_at_once_how_long_it_will_take() {
    let (folder, script) =
        (tempfile::tempdir().unwrap(), "exec fliptile solve --lit 131 --time-limit 50s --threads 1");
    let mut child =
        shell(folder.path(), script).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    let line = line.unwrap().unwrap();
    assert!(line.starts_with("progress: best ") && line.contains("a proof needs about"), "{line}");
}

#[test]
fn the_environment_picks_a_back_end_and_a_wrong_name_is_refused() {
    assert_prints("FLIPTILE_BACKEND=portable fliptile solve --lit 39 --format count", "561\n");
    let (status, _, said) = run("FLIPTILE_BACKEND=avx3 fliptile solve --lit 5");
    assert!(status == 2 && said.contains("FLIPTILE_BACKEND") && said.contains("portable"), "{said}");
}
