//! Input that arrives piece by piece, and in any encoding.

use std::io::{self, Read};

use fliptile::format::Reader;
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{assert_refused, boards, puzzle, remarks, seeded, with};

/// A writer that has sent all it will until it gets an answer.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the reader waited"))
    }
}

/// Hands bytes over in pieces of random lengths, up to this one.
struct Pieces<'a>(&'a [u8], usize, Xoshiro256PlusPlus);

impl Read for Pieces<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.2.random_range(1..=self.1) as u64).read(into)
    }
}

/// All that a caller sees of an input: each puzzle or error, with the remarks on it.
fn transcript<'a>(reader: &Reader, input: impl Read + 'a, is_graph: bool) -> Vec<String> {
    let mut puzzles = match if is_graph { reader.graphs(input) } else { reader.puzzles(input) } {
        Ok(puzzles) => puzzles,
        Err(error) => return vec![format!("{error:?}")],
    };
    std::iter::from_fn(|| Some(format!("{:?} {:?}", puzzles.next()?, puzzles.take_remarks()))).collect()
}

#[test]
fn each_puzzle_is_yielded_without_waiting_for_the_next() {
    for (reader, text) in [
        (Reader::new(), "11/11\n"),
        (Reader::new(), "#./..\r\n"),
        (Reader::new(), "0 1/1 0\n"),
        (Reader::new(), "10,01\n"),
        (Reader::new(), "2 2\n10\n01\n"),
        (Reader::new(), "3\n101\n010\n101\n"),
        (Reader::new(), "Level 1\n11\n11\n\n"),
        (Reader::new(), "[[1,0],\n[0,1]]\n"),
        (Reader::new(), "{\"board\": [[1]]}\n"),
        (Reader::new(), "2x1:d,4\n"),
        (Reader::new(), "P1 2 1 1 0\n"),
        (with("size=2x2"), "1 0 0 1\n"),
        (with("preset=orbix"), "100000000001\n"),
    ] {
        for times in 1..=3 {
            let text = text.repeat(times);
            let mut puzzles = reader
                .puzzles(text.as_bytes().chain(Waiting))
                .unwrap_or_else(|error| panic!("{text:?}: {error}"));
            for done in 1..=times {
                assert!(matches!(puzzles.next(), Some(Ok(_))), "{text:?}: board {done}");
            }
        }
    }
    assert!(Reader::new().graphs("Bw\n".as_bytes().chain(Waiting)).unwrap().next().unwrap().is_ok());
}

#[test]
fn a_board_waits_while_its_symbols_could_mean_something_else() {
    assert_eq!(boards(&Reader::new(), "##/##\n#./.."), ["1 1/1 1", "1 0/0 0"]);
    assert_eq!(boards(&Reader::new(), "ww/ww\nw./.."), ["1 1/1 1", "1 0/0 0"]);
    assert_eq!(boards(&Reader::new(), "ww/ww\nwb/ww"), ["0 0/0 0", "0 1/0 0"]);
}

#[test]
fn any_text_reads_alike_whole_and_in_pieces() {
    let utf16 = Vec::from_iter("\u{feff}●.\r\n.●".encode_utf16().flat_map(u16::to_le_bytes));
    let samples = [
        "\u{feff}Étage 1\r\n●.\r\n.●\r\n\r\n●●\r\n..".as_bytes(),
        b"10\n00\n\n11\n",
        b"2\n101\n010\n111\n000\n",
        b"2\n2 2\n10\n01\n1 2\n11\n",
        b"caf\xe9 cr\xe8me\n10/01\n.\x95/..\n",
        b",a,b\n0,1,0\n1,0,1\n\nLevel two\n[[1,0],\n[0,1]]\n",
        b"// a pack\n[{\"board\": [[1]]},\n{\"board\": [[0]]}]",
        b"# a lock\n#\nname = 'x'\nboard = [[1]]",
        b"P4 3 1#c\n\n P4 1 1 \x80",
        b"2x1:d,4\n2x1:d,8\n",
        b"Bw\n:An\n",
        b"source,target\na,b\nb,c\n",
        b"0 1 1\n1 0 0\n1 0 0\n",
        &utf16,
    ];
    let (readers, pool) = ([Reader::new(), with("size=2x2"), with("states=3&blank=off")], samples.concat());
    let (mut rng, mut answered) = (seeded(9), 0);
    for round in 0..6000 {
        let mut text = samples[round % samples.len()].to_vec();
        for _ in 0..rng.random_range(0..3) {
            let (at, from) = (rng.random_range(0..=text.len()), rng.random_range(0..pool.len() - 9));
            let end = (at + rng.random_range(0..3)).min(text.len());
            text.splice(at..end, pool[from..from + rng.random_range(0..9)].iter().copied());
        }
        let (reader, is_graph) = (&readers[rng.random_range(0..3)], rng.random_range(0..4) == 0);
        let (whole, pieces) = (
            transcript(reader, &text[..], is_graph),
            Pieces(&text, rng.random_range(1..9), seeded(round as u64)),
        );
        assert_eq!(transcript(reader, pieces, is_graph), whole, "{}", text.escape_ascii());
        answered += usize::from(whole[0].starts_with("Ok"));
    }
    assert!(answered > 1000, "only {answered} texts could be read");
}

#[test]
fn a_text_reads_alike_wherever_it_meets_the_end_of_a_buffer() {
    for text in ["10\n00\n\n11\n", "10\r\n00\r\n\r\n11\r\n01", "●.\n.●\n"] {
        let read = |blanks: usize| {
            let puzzles = Reader::new().read(format!("Level one{}\n{text}", " ".repeat(blanks)).as_bytes());
            puzzles.map(|reading| reading.into_items())
        };
        let expected = read(0);
        assert!((65_510..65_530).all(|blanks| read(blanks) == expected), "{text:?}");
    }
}

#[test]
fn a_code_page_is_guessed_and_named() {
    let file = |name: &[u8]| [b"board = [1]\nbuttons = [[1]]\nbutton_names = ['", name, b"']"].concat();
    let cyrillic = file(b"\xea\xf0\xe0\xf1\xed\xe0\xff \xea\xed\xee\xef\xea\xe0");
    assert_eq!(puzzle(&Reader::new(), &cyrillic).button_name(0), Some("красная кнопка"));
    assert!(remarks(&Reader::new(), &cyrillic).contains("windows-1251"));
    assert_eq!(puzzle(&Reader::new(), file(b"gr\xfcner Hebel")).button_name(0), Some("grüner Hebel"));
    assert_refused(&Reader::new(), b"caf\xe9 au lait\n10\n1", "save it as UTF-8");
    assert_refused(&Reader::new(), b"\xff\xfe1\x000\x001", "this line is damaged");
    assert_refused(&Reader::new(), b"\xe2\x97\x8f.\n.\x95", "line 2: this line is damaged");
}
