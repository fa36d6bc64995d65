//! The checker, in the library.

use std::io::{self, Read};

use fliptile::judge::{Problem, Verdict};

use crate::{lines, problem};

#[track_caller]
fn verdict(name: &str, input: &str, output: impl AsRef<[u8]>) -> Verdict {
    problem(name).check(input.as_bytes(), output.as_ref(), None).unwrap().verdict()
}

/// The lines of a text, without all that the manual says is tolerated.
fn essence(text: &[u8]) -> Vec<&[u8]> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii_end();
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).collect()
}

/// Every problem but `poj2965` has one right text, and that one has one for each order of its presses.
fn is_right(problem: &Problem, output: &[u8], expected: &[u8]) -> bool {
    let [output, expected] = [output, expected].map(|text| {
        let mut lines = essence(text);
        if problem.name() == "poj2965" {
            lines[1..].sort_unstable();
        }
        lines
    });
    output == expected
}

fn mutated(text: &[u8], below: &mut impl FnMut(usize) -> usize) -> Vec<u8> {
    const BYTES: &[u8] = b"001123459  \t\r\n\n-+#i\0\xff";
    let (mut text, at) = (text.to_vec(), below(text.len() + 1));
    let mut lines = Vec::from_iter(text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::to_vec));
    let (line, other) = (below(lines.len()), below(lines.len()));
    match below(8) {
        0 | 1 => text.insert(at, BYTES[below(BYTES.len())]),
        _ if at == text.len() => text.extend(b"\r\n \n"),
        2 => text[at] = BYTES[below(BYTES.len())],
        3 => text[at] ^= [1, 32][below(2)],
        4 => drop(text.remove(at)),
        5 => text.truncate(at),
        6 => {
            lines.swap(line, other);
            text = lines.concat();
        }
        _ => {
            lines.insert(line, lines[other].clone());
            text = lines.concat();
        }
    }
    text
}

#[test]
fn a_mutated_output_is_accepted_just_if_it_is_still_right_and_as_an_answer_blames_the_jury() {
    let mut state = 1u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((state >> 32) * bound as u64) >> 32) as usize
    };
    for problem in Problem::all() {
        let mut seen = Vec::new();
        for test in problem.tests(3, 24).unwrap().iter().step_by(2) {
            let (input, expected) = (test.input().as_bytes(), test.expected().as_bytes());
            let mut output = Vec::new();
            for round in 0..40 {
                output = mutated(if round % 3 == 2 { &output } else { expected }, &mut below);
                let found = problem.check(input, &output[..], Some(&mut &expected[..])).unwrap();
                let (is_right, shown) = (is_right(problem, &output, expected), output.escape_ascii());
                assert_eq!(found.verdict() == Verdict::Accepted, is_right, "{test:?}: {shown}: {found:?}");
                assert_eq!(problem.check(input, expected, Some(&mut &output[..])).is_ok(), is_right);
                seen.push(found.verdict());
            }
        }
        assert!(seen.contains(&Verdict::Accepted) && seen.contains(&Verdict::Malformed), "{problem:?}");
        assert!(
            seen.iter().any(|found| !matches!(found, Verdict::Accepted | Verdict::Malformed)),
            "{problem:?}"
        );
    }
}

#[test]
fn each_fault_gets_its_verdict() {
    use Verdict::*;
    let (tie, fridge, clocks) = ("1 2 1 1", "-+-- ---- ---- -+--", "3 3 0 2 2 2 2 1 2");
    let cases = [
        ("fliptile", tie, "\u{feff}0 1 \t\r/\r/", Accepted),
        ("fliptile", tie, "1 0", NotSmallest),
        ("fliptile", tie, "1 1", DoesNotClear),
        ("fliptile", tie, "IMPOSSIBLE", ImpossibleClaimed),
        ("fliptile", tie, "0/1", Malformed),
        ("fliptile", tie, "0  1", Malformed),
        ("fliptile", tie, "/0 1", Malformed),
        ("fliptile", tie, "01", Malformed),
        ("fliptile", "1 2 0 0", "1 1", NotFewest),
        ("fliptile", "1 2 1 0", "0 0", ImpossibleMissed),
        ("fliptile", "1 2 1 0", "Impossible", Malformed),
        ("fliptile", "2 1 0 0", "0 0", Malformed),
        ("flip", "2 bb bw", "0", WrongCount),
        ("flip", "2 bb bw", "01", Malformed),
        ("poj2965", fridge, "6/4 4/1 1/4 3/1 4/4 1/1 3", Accepted),
        ("poj2965", fridge, "8/2 2/2 2/4 4/1 1/4 3/1 4/4 1/1 3", NotFewest),
        ("poj2965", fridge, "6/4 4/1 1/4 3/1 4/4 1/4 1", DoesNotClear),
        ("poj2965", fridge, "6/4 4/1 1/4 3/1 4/4 1/1 5", Malformed),
        ("clocks", clocks, "4 5 8 9", Accepted),
        ("clocks", clocks, "1 1 1 1 4 5 8 9", NotFewest),
        ("clocks", clocks, "5 4 8 9", Malformed),
        ("clocks", "0 0 0 0 0 0 0 0 0 3 3 0 2 2 2 2 1 2", "/4 5 8 9", Accepted),
    ];
    for (name, input, output, wanted) in cases {
        assert_eq!(verdict(name, input, lines(output)), wanted, "{name}: {output}");
    }
    assert_eq!(verdict("fliptile", "2 2 0 0 0 0", ""), Malformed);
}

#[test]
fn a_count_of_solutions_may_pass_64_bits_and_a_name_may_be_in_a_code_page() {
    let links = String::from_iter((1..=70).flat_map(|a| (1..=70).map(move |b| format!("{a} {b}\n"))));
    let input = format!("1 70 {}{links}0 0", "0 ".repeat(140));
    assert_eq!(verdict("poj1830", &input, (1u128 << 69).to_string()), Verdict::Accepted);
    assert_eq!(verdict("poj1830", &input, (1u128 << 70).to_string()), Verdict::WrongCount);

    let input = [b"caf\xe9\n", "##########\n".repeat(10).as_bytes(), b"end\n"].concat();
    let check = |output: &[u8]| problem("uva10309").check(&input[..], output, None).unwrap().verdict();
    assert_eq!([check(b"caf\xe9 0"), check(b"tea\xe9 0")], [Verdict::Accepted, Verdict::Malformed]);
}

/// Repeats a text for ever.
struct Endless(Vec<u8>, usize);

impl Read for Endless {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let length = (&self.0[self.1..]).read(into)?;
        self.1 = (self.1 + length) % self.0.len();
        Ok(length)
    }
}

#[test]
fn an_endless_output_is_malformed() {
    let blank_line = " ".repeat(1000) + "\n";
    for (name, input, start, text) in [
        ("flip", "1 b", "", "\0"),
        ("flip", "1 b", "0\n", "0\n"),
        ("flip", "1 b", "0\n", &blank_line),
        ("clocks", "0 0 0 0 0 0 0 0 0", "", "1 "),
    ] {
        let output = start.as_bytes().chain(Endless(text.repeat(1000).into(), 0));
        let found = problem(name).check(input.as_bytes(), output, None).unwrap();
        assert!(found.verdict() == Verdict::Malformed && found.message().len() < 200, "{found:?}");
    }
}

#[test]
fn a_fault_of_the_jury_outweighs_an_earlier_one_of_the_entry() {
    let blamed = |input: &str, answer: &str| {
        let checked = problem("poj1681").check(input.as_bytes(), &b"?"[..], Some(&mut answer.as_bytes()));
        checked.unwrap_err().to_string()
    };
    assert!(blamed("2\n1 w\n1 v", "1\n1").starts_with("the jury's input: line 3: case 2: "));
    assert_eq!(
        blamed("2\n1 w\n1 y", "1\n2"),
        "the jury's answer: not the fewest: 2 presses, where 0 will do (case 2 of 2)"
    );
}
