//! `fliptile judge --check`: the checker, as testlib's judges and Kattis's call one.
//!
//! A judge reads the status alone, so whatever is not the contestant's fault, bad usage too, must end as the jury's.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::path::Path;

use fliptile::judge::{Problem, Verdict};

use crate::common::argument::Argument;
use crate::common::destination::Destination;
use crate::common::escape;
use crate::common::exit::Failure;

/// A verdict as each convention gives it.
#[derive(PartialEq)]
struct Ruling {
    /// How testlib starts its message, and what its XML calls the outcome.
    prefix: &'static str,
    outcome: &'static str,
    testlib_status: i32,
    kattis_status: i32,
}

const RIGHT: Ruling = Ruling { prefix: "ok", outcome: "accepted", testlib_status: 0, kattis_status: 42 };
const WRONG: Ruling =
    Ruling { prefix: "wrong answer", outcome: "wrong-answer", testlib_status: 1, kattis_status: 43 };
const MALFORMED: Ruling = Ruling {
    prefix: "wrong output format",
    outcome: "presentation-error",
    testlib_status: 2,
    kattis_status: 43,
};
const JURY: Ruling = Ruling { prefix: "FAIL", outcome: "fail", testlib_status: 3, kattis_status: 3 };

/// The flags of Kattis's default validator that ask for what this one always does.
const KATTIS_FLAGS: [&str; 2] = ["case_sensitive", "space_change_sensitive"];

/// What the judge's arguments name.
struct Call<'a> {
    input: &'a OsStr,
    output: &'a OsStr,
    answer: Option<&'a OsStr>,
    /// Where the message goes, besides standard error.
    report: Option<OsString>,
    is_xml: bool,
    /// Whether the caller named the report. After a stray argument, that name is the answer's.
    is_report_named: bool,
}

impl<'a> Call<'a> {
    fn testlib(words: &'a [OsString]) -> Result<Self, Failure> {
        let is_xml = words.len() == 5 && words[4].eq_ignore_ascii_case("-appes");
        let [input, output, more @ ..] = words else { return Err(usage(false)) };
        let is_flag = |word: &OsString| word.len() > 1 && word.as_encoded_bytes().starts_with(b"-");
        if more.len() > 2 && !is_xml || words.iter().take(4).any(is_flag) {
            return Err(usage(false));
        } else if more.first().is_some_and(|answer| Path::new(answer).is_dir()) {
            return Err(usage(true));
        }
        Ok(Self {
            input,
            output,
            answer: more.first().map(|word| &**word),
            report: more.get(1).cloned(),
            is_xml,
            is_report_named: true,
        })
    }

    fn kattis(words: &'a [OsString]) -> Result<Self, Failure> {
        let [input, answer, folder, flags @ ..] = words else { return Err(usage(true)) };
        if !flags.iter().all(|flag| KATTIS_FLAGS.iter().any(|known| flag == known)) {
            return Err(usage(true));
        }
        // An answer file must exist there, but may be empty.
        let is_empty = Path::new(answer).metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
        let report = Some(Path::new(folder).join("judgemessage.txt").into());
        let answer = (!is_empty).then_some(&**answer);
        Ok(Self { input, output: "-".as_ref(), answer, report, is_xml: false, is_report_named: false })
    }

    fn judge(&self, problem: &str) -> Result<(Ruling, String), Failure> {
        let open = |name: &OsStr| Argument::or_itself(name, false).open();
        let (input, mut answer) = (open(self.input)?, self.answer.map(open).transpose()?);
        // As in testlib, an entry that wrote no file is at fault, unless the jury is too.
        let is_missing = self.output != "-" && !Path::new(self.output).try_exists()?;
        let output = if is_missing { Box::new(io::empty()) } else { open(self.output)? };
        let answer = answer.as_mut().map(|answer| answer as &mut dyn Read);
        let found = problem.parse::<Problem>()?.check(input, output, answer)?;
        let ruling = match found.verdict() {
            _ if is_missing => return Ok((MALFORMED, format!("there is no file {}", self.output.display()))),
            Verdict::Accepted => RIGHT,
            Verdict::Malformed => MALFORMED,
            _ => WRONG,
        };
        // The prefix says as much as these headlines.
        let detail =
            ["accepted: ", "malformed: "].iter().find_map(|start| found.message().strip_prefix(start));
        Ok((ruling, detail.unwrap_or(found.message()).into()))
    }

    /// Judges, and writes any report.
    fn answer(&self, problem: &str) -> Result<(Ruling, String), Failure> {
        let (ruling, message) = self.judge(problem).unwrap_or_else(|failure| (JURY, failure.in_one_line()));
        let has_text = |report: &OsString| Path::new(report).metadata().is_ok_and(|file| file.len() > 0);
        let is_spared = |report: &&OsString| self.is_report_named && ruling == JURY && has_text(report);
        let Some(report) = self.report.as_ref().filter(|report| !is_spared(report)) else {
            return Ok((ruling, message));
        };
        let is_judged = |file| Some(&**report) == file;
        if [Some(self.input), Some(self.output), self.answer].into_iter().any(is_judged) {
            return Err(Failure::new("the report would overwrite a file that is judged"));
        }
        let text = if self.is_xml { xml(&ruling, &message) } else { escape::word(&message) };
        Destination::of_flag("--check", report.as_ref())?.write(|out| Ok(writeln!(out, "{text}")?))?;
        Ok((ruling, message))
    }
}

fn usage(is_kattis: bool) -> Failure {
    Failure::new(match is_kattis {
        true => {
            "the arguments are PROBLEM --check --kattis INPUT ANSWER FOLDER, with the output on standard input"
        }
        false => "the arguments are PROBLEM --check INPUT OUTPUT [ANSWER [REPORT [-appes]]]",
    })
}

/// The report that `-appes` asks for. It is all ASCII, so it is in the encoding that testlib declares.
fn xml(ruling: &Ruling, message: &str) -> String {
    let escaped =
        |c: char| if c.is_ascii() && !"<&>".contains(c) { c.into() } else { format!("&#{};", c as u32) };
    let (outcome, message) = (ruling.outcome, String::from_iter(escape::word(message).chars().map(escaped)));
    format!(
        r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">{message}</result>"#
    )
}

/// A judge may tell a testlib checker, anywhere among its arguments, which set and which group a test is of.
fn without_labels(words: &[OsString]) -> Vec<OsString> {
    let mut words = words.to_vec();
    while let Some(at) = words.windows(2).position(|pair| pair[0] == "--testset" || pair[0] == "--group") {
        words.drain(at..at + 2);
    }
    words
}

/// Ends the program with the verdict.
pub fn run(problem: Option<&str>, words: &[OsString], is_kattis: bool) -> ! {
    let words = &without_labels(words);
    let call = if is_kattis { Call::kattis(words) } else { Call::testlib(words) };
    let answered = call.and_then(|call| call.answer(problem.ok_or_else(|| usage(is_kattis))?));
    let (ruling, message) = answered.unwrap_or_else(|failure| (JURY, failure.in_one_line()));
    // If standard error is closed, the status is all that can be said.
    let _ = writeln!(io::stderr(), "{} {}", ruling.prefix, escape::word(&message));
    std::process::exit(if is_kattis { ruling.kattis_status } else { ruling.testlib_status })
}
