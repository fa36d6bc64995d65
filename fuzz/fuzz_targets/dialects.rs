//! Every contest dialect, on the bytes as its input and as a contestant's output.

#![no_main]

use std::io::{self, Read};
use std::sync::LazyLock;

use fliptile::judge::{Problem, Test, Verdict};
use fliptile_fuzz::accepted;

/// Answers are exact, however long they take. No board that fits in this many bytes takes long.
const LONGEST: usize = 600;

static TESTS: LazyLock<Vec<Test>> =
    LazyLock::new(|| Problem::all().iter().map(|problem| problem.tests(1, 30).unwrap().remove(10)).collect());

/// Gives one byte a read, so that no fast path ever has enough to work on.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, rest)) = data.split_first() else { return };
    let (index, text) = (usize::from(choice) % Problem::all().len(), &rest[..rest.len().min(LONGEST)]);
    let answer = |input: &mut dyn Read| {
        let mut output = Vec::new();
        let ending = Problem::all()[index].answer(input, &mut output);
        let fault = ending.as_ref().err().map(ToString::to_string);
        accepted(ending);
        (output, fault)
    };
    // A code page is guessed from what has not been passed on yet, which depends on how the bytes arrive.
    let (at_once, trickled) = (answer(&mut { text }), answer(&mut Trickle(text)));
    assert!(at_once == trickled || str::from_utf8(text).is_err(), "{at_once:?} {trickled:?}");
    TESTS[index].diagnose(text).unwrap();
    if let (output, None) = at_once {
        let checked = Problem::all()[index].check(text, &output[..], None).unwrap();
        assert_eq!(checked.verdict(), Verdict::Accepted, "{checked:?}");
    }
});
