//! Runs the contestant's program on one test, and says how it did.
//!
//! Its streams are files, as on a judge. So nothing here can block on a program that never reads its
//! input, or on a child that keeps the output open.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use fliptile::judge::{Test, Verdict};

use super::family::Family;
use crate::common::exit::Failure;
use crate::common::{escape, interrupt};

pub struct Program {
    command: Vec<OsString>,
    /// The names of its input and its output, unless it uses the standard streams.
    files: Option<[String; 2]>,
    time_limit: Duration,
}

/// The ways to fail. Shrinking keeps to one of them, so that it stays with one bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Wrong(Verdict),
    Crashed,
    TooSlow,
    Flooded,
    NoFile,
}

pub struct Run {
    pub fault: Option<Fault>,
    pub diagnosis: String,
    pub help: Option<String>,
    pub output: Vec<u8>,
    pub standard_error: Vec<u8>,
    pub time: Duration,
}

enum Ending {
    Exited(ExitStatus),
    TooSlow,
    Flooded,
    Interrupted,
}

/// Where one run's streams go. Without `--files`, `answer` is `standard_output`.
struct Paths {
    input: PathBuf,
    answer: PathBuf,
    standard_output: PathBuf,
    standard_error: PathBuf,
}

impl Program {
    /// `command` is not empty.
    pub fn new(
        mut command: Vec<OsString>,
        files: Option<[String; 2]>,
        time_limit: Duration,
    ) -> Result<Self, Failure> {
        // The program will run elsewhere, but `./a.out` and `flip.py` mean the files here.
        if let Some(own_files) = &files {
            for (index, word) in command.iter_mut().enumerate() {
                let is_path = has_folder(word) || (index > 0 && word.as_encoded_bytes().contains(&b'.'));
                let is_own =
                    own_files.iter().any(|name| Path::new(".").join(&*word) == Path::new(".").join(name));
                if is_path && !is_own && Path::new(word).exists() {
                    *word = path::absolute(&*word)?.into();
                }
            }
        }
        Ok(Self { command, files, time_limit })
    }

    /// `None` if a signal cut the run short.
    pub fn run(&self, test: &Test) -> Result<Option<Run>, Failure> {
        let scratch = tempfile::Builder::new().prefix("fliptile-").tempdir()?;
        let (mut command, paths) = self.prepare(test, scratch.path())?;
        let mut family = Family::start(&mut command).map_err(|error| self.cannot_start(&error))?;
        let (ending, time) = self.watch(&mut family, &paths, test.output_limit())?;
        family.end()?;

        let output = read_start(&paths.answer, test.output_limit())?;
        let (fault, diagnosis, help) = match (ending, &output) {
            (Ending::Interrupted, _) => return Ok(None),
            (Ending::TooSlow, _) => (
                Some(Fault::TooSlow),
                format!("too slow: still running after {}", humantime::format_duration(self.time_limit)),
                Some("to check its answers all the same, allow more time with --time-limit".into()),
            ),
            (Ending::Flooded, _) => (
                Some(Fault::Flooded),
                format!("floods its output: stopped after {} MB", test.output_limit() >> 20),
                Some("does its reading loop stop when the input ends?".into()),
            ),
            (Ending::Exited(status), _) if !status.success() => {
                (Some(Fault::Crashed), format!("crashed: {status}"), None)
            }
            (Ending::Exited(_), None) => (
                Some(Fault::NoFile),
                format!("malformed: it wrote no {}", paths.answer.file_name().unwrap_or_default().display()),
                Some("leave out --files for a program that uses standard input and output".into()),
            ),
            (Ending::Exited(_), Some(output)) => {
                let found = test.diagnose(output)?;
                let fault = (found.verdict() != Verdict::Accepted).then_some(Fault::Wrong(found.verdict()));
                let is_silent = fault.is_some() && output.is_empty() && self.files.is_none();
                let help = is_silent.then_some("if it reads and writes files, say so with --files");
                (fault, found.message().into(), help.or(found.help()).map(Into::into))
            }
        };
        let standard_error = read_start(&paths.standard_error, test.output_limit())?.unwrap_or_default();
        Ok(Some(Run { fault, diagnosis, help, output: output.unwrap_or_default(), standard_error, time }))
    }

    fn prepare(&self, test: &Test, scratch: &Path) -> io::Result<(Command, Paths)> {
        let [input, standard_output, standard_error, folder] =
            ["stdin", "stdout", "stderr", "run"].map(|name| scratch.join(name));
        let mut paths = Paths { input, answer: standard_output.clone(), standard_output, standard_error };
        let mut command = Command::new(&self.command[0]);
        if let Some([input, output]) = &self.files {
            fs::create_dir(&folder)?;
            (paths.input, paths.answer) = (folder.join(input), folder.join(output));
            command.current_dir(folder);
        }
        fs::write(&paths.input, test.input())?;
        command
            .args(&self.command[1..])
            .stdin(if self.files.is_some() { Stdio::null() } else { File::open(&paths.input)?.into() })
            .stdout(File::create(&paths.standard_output)?)
            .stderr(File::create(&paths.standard_error)?);
        Ok((command, paths))
    }

    fn watch(&self, family: &mut Family, paths: &Paths, output_limit: u64) -> io::Result<(Ending, Duration)> {
        let is_flooded = |path: &PathBuf| fs::metadata(path).is_ok_and(|file| file.len() > output_limit);
        let started = Instant::now();
        loop {
            let (time, exited) = (started.elapsed(), family.has_exited()?);
            let ending = if interrupt::asked() {
                Ending::Interrupted
            } else if [&paths.answer, &paths.standard_output, &paths.standard_error]
                .into_iter()
                .any(is_flooded)
            {
                Ending::Flooded
            } else if exited {
                Ending::Exited(family.end()?)
            } else if time > self.time_limit {
                Ending::TooSlow
            } else {
                // Most runs take a millisecond, so look often at first.
                std::thread::sleep((time / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)));
                continue;
            };
            return Ok((ending, time));
        }
    }

    fn cannot_start(&self, error: &io::Error) -> Failure {
        let program = Path::new(&self.command[0]);
        let name = escape::path(program);
        let failure = Failure::new(format!("cannot start {name}: {error}"));
        if !has_folder(program.as_os_str()) && program.is_file() {
            failure.with_help(format!(
                "write ./{name} for a program here; a source file needs its compiler first"
            ))
        } else if !program.exists() && name.contains(' ') {
            failure
                .with_help("no shell reads the command: give the program and each argument as separate words")
        } else {
            failure.with_help(
                "name a compiled program, or an interpreter and a script, as in -- python3 entry.py",
            )
        }
    }
}

fn has_folder(word: &OsStr) -> bool {
    Path::new(word).components().count() > 1
}

/// The start of a file, if it is there and is an ordinary one.
fn read_start(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    if !path.is_file() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}
