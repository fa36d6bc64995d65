//! PBM, PNG and SVG.

use fliptile::format::{self, Reader};
use fliptile::{Presses, Shape};

use crate::{assert_refused, boards, outcome, puzzle, random_board, seeded, written};

#[test]
fn pbm_is_read_as_netpbm_defines_it() {
    for file in [
        &b"P1\n3 2\n1 0 0\n0 1 1\n"[..],
        b"P1#a\r\n 3#b\n\t2 100#c\n011",
        b"P1 3 2 10 0011\nany text",
        b"P4 3 2 \x80\x60",
        b"P4\n# the padding means nothing\n3 2\n\x9f\x7f",
        b"P4\n3 2#comment\n\x80\x60\n",
        b"P4\n3 2#comment\n\n\x80\x60",
    ] {
        assert_eq!(boards(&Reader::new(), file), ["1 0 0/0 1 1"]);
    }
    assert_eq!(boards(&Reader::new(), b"P4 3 1#c\n P4 3 1#c\n\n P4 3 1#c\n "), ["0 0 1"; 3]);
    // The raster may start with what looks like white space or a comment.
    assert_eq!(boards(&Reader::new(), b"P4 3 2\n #P4 1 1\n\x80"), ["0 0 1/0 0 1", "1"]);
}

#[test]
fn a_damaged_pbm_is_refused() {
    assert_refused(
        &Reader::new(),
        b"P4 3 2\n\x80",
        "promises 2 rows of 3 pixels, but the file ends after 1 whole row",
    );
    assert_refused(&Reader::new(), b"P4\r\n3 2\r\n\x80 ", "saved as text");
    assert_refused(&Reader::new(), "P1 2 1 101", "more pixels than its header says");
    assert_refused(&Reader::new(), "P1 2 1 12", "a pixel is 0 or 1, not '2'");
    assert_refused(&Reader::new(), "P1 2 -1 11", "height is not a whole number");
    assert_refused(&Reader::new(), "P1 0 1 ", "at least one cell");
}

#[test]
fn pbm_reads_back_around_word_boundaries() {
    let mut rng = seeded(4);
    for columns in [1, 7, 8, 9, 63, 64, 65, 128, 129] {
        let board = random_board(&mut rng, Shape::grid(3, columns), 2, false);
        let raw = written(|out| format::write_pbm(out, &Presses::new(board.shape(), board.values())?));
        assert_eq!(*puzzle(&Reader::new(), raw).board(), board);
        assert_eq!(*puzzle(&Reader::new(), format!("P1 {columns} 3\n{board}")).board(), board);
    }
}

#[test]
fn an_svg_has_a_ring_for_each_press_and_keeps_names_as_text() {
    let svg = |text: &str| {
        let puzzle = puzzle(&Reader::new(), text);
        String::from_utf8(written(|out| format::write_svg(out, &puzzle, &outcome(&puzzle)))).unwrap()
    };
    assert_eq!(svg("1001/0110/0110/1001").matches("<circle").count(), 4);
    assert_eq!(svg("1 0").matches("<polygon").count(), 2);
    let named = svg("board = [1]\nedges = []\ncell_names = ['<script>&']");
    assert!(named.contains(">&lt;script&gt;&amp;</text>") && !named.contains("<script"));
}

#[cfg(feature = "png")]
mod png_files {
    use png::{BitDepth, ColorType};

    use super::*;
    use crate::with;

    fn encode(info: png::Info<'static>, data: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::with_info(&mut file, info).unwrap();
        encoder.set_compression(png::Compression::Balanced);
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        file
    }

    fn info(width: u32, height: u32, colour: ColorType, depth: BitDepth) -> png::Info<'static> {
        let mut info = png::Info::with_size(width, height);
        (info.color_type, info.bit_depth) = (colour, depth);
        info
    }

    /// A header, and these filtered rows in one stored deflate block.
    fn by_hand(info: png::Info<'static>, rows: &[u8]) -> Vec<u8> {
        let (a, b) = rows
            .iter()
            .fold((1, 0), |(a, b), &byte| ((a + u32::from(byte)) % 65521, (a + u32::from(byte) + b) % 65521));
        let length = rows.len() as u16;
        let data = [
            &[0x78, 1, 1][..],
            &length.to_le_bytes(),
            &(!length).to_le_bytes(),
            rows,
            &((b << 16) | a).to_be_bytes(),
        ];
        let mut file = Vec::new();
        let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &data.concat()).unwrap();
        drop(writer);
        file
    }

    #[test]
    fn every_colour_type_is_read_once_the_lit_colour_is_named() {
        use {BitDepth::*, ColorType::*};
        for (colour, depth, data, palette, transparent) in [
            (Grayscale, One, &[0b0110_0000][..], &[][..], &[][..]),
            (Grayscale, Two, &[0b0011_1100], &[], &[]),
            (Grayscale, Four, &[0x1e, 0xe0], &[], &[]),
            (Grayscale, Eight, &[0, 9, 9], &[], &[0, 9]),
            (Grayscale, Sixteen, &[0, 255, 255, 0, 255, 0], &[], &[]),
            (GrayscaleAlpha, Eight, &[0, 255, 0, 0, 255, 0], &[], &[]),
            (Rgb, Eight, &[0, 0, 90, 255, 255, 0, 255, 255, 0], &[], &[]),
            (Rgba, Eight, &[0, 0, 0, 255, 0, 0, 0, 20, 0, 0, 0, 20], &[], &[]),
            (Indexed, One, &[0b1000_0000], &[255, 255, 255, 0, 0, 0], &[]),
            (Indexed, Eight, &[1, 0, 2], &[0, 0, 0, 0, 0, 0, 255, 255, 255], &[0, 255, 0]),
        ] {
            let mut info = info(3, 1, colour, depth);
            info.palette = (!palette.is_empty()).then(|| palette.to_vec().into());
            info.trns = (!transparent.is_empty()).then(|| transparent.to_vec().into());
            let file = encode(info, data);
            assert_eq!(boards(&with("on=dark"), &file), ["1 0 0"], "{colour:?} {depth:?}");
            assert_eq!(boards(&with("on=light"), &file), ["0 1 1"], "{colour:?} {depth:?}");
        }
    }

    #[test]
    fn only_ones_and_opaque_pixels_are_lit_without_a_word() {
        use {BitDepth::*, ColorType::*};
        for (colour, depth, data, how) in [
            (Grayscale, Eight, &[1, 0, 0][..], "1 as lit"),
            (Grayscale, Sixteen, &[0, 1, 0, 0, 0, 0], "1 as lit"),
            (Rgb, Eight, &[1, 1, 1, 0, 0, 0, 0, 0, 0], "1 as lit"),
            (GrayscaleAlpha, Eight, &[255, 255, 0, 0, 0, 0], "opaque"),
        ] {
            let file = encode(info(3, 1, colour, depth), data);
            assert_eq!(boards(&Reader::new(), &file), ["1 0 0"], "{data:?}");
            assert!(crate::remarks(&Reader::new(), &file).contains(how), "{data:?}");
        }
        let grey = |data: [u8; 3]| encode(info(3, 1, Grayscale, Eight), &data);
        assert_refused(&Reader::new(), grey([0, 255, 0]), "--on '#000000' or --on '#ffffff'");
        assert_refused(&Reader::new(), grey([0; 3]), "cannot tell which colour is lit");
        assert_eq!(boards(&with("on=white"), grey([0; 3])), ["0 0 0"]);
        assert_refused(&with("on=dark"), grey([90; 3]), "may be one state");
        assert_refused(&with("on=dark"), grey([0, 128, 255]), "--size");
        assert_refused(&with("size=1x3&on=dark"), grey([0, 1, 2]), "has 2 colours, and this has more");
        assert_refused(&with("states=3&on=dark"), grey([0, 255, 0]), "holds 2 states");
        assert_refused(&with("size=5x5"), grey([0; 3]), "has 1 x 3 pixels");
    }

    #[test]
    fn a_board_that_is_enlarged_is_never_read_as_its_pixels() {
        let mut rng = seeded(6);
        for (side, zoom) in [(5, 2), (3, 7), (5, 20), (12, 3), (30, 4)] {
            let enlarged = |board: &fliptile::Board, zoom: usize| {
                let width = side * zoom;
                let cell = |at: usize| board.get(at / width / zoom * side + at % width / zoom).unwrap();
                let pixels = Vec::from_iter((0..width * width).map(|at| 255 * cell(at)));
                encode(info(width as u32, width as u32, ColorType::Grayscale, BitDepth::Eight), &pixels)
            };
            let board = random_board(&mut rng, Shape::grid(side, side), 2, false);
            assert_eq!(*puzzle(&with("on=white"), enlarged(&board, 1)).board(), board);
            let (file, width) = (enlarged(&board, zoom), side * zoom);
            assert_refused(&with("on=white"), &file, &format!("or --size {width}x{width}"));
            assert_eq!(*puzzle(&with(&format!("on=white&size={side}x{side}")), &file).board(), board);
        }
    }

    #[test]
    fn a_large_answer_reads_back_however_regular_it_is() {
        // Each button turns only its own cell, so the presses are the board.
        let patterns: [fn(usize, usize) -> bool; 4] =
            [|_, _| true, |_, _| false, |y, x| y % 10 < 8 && x % 10 < 8, |y, x| (y / 10 + x / 10) % 2 == 0];
        for is_lit in patterns {
            let row = |y| String::from_iter((0..50).map(|x| if is_lit(y, x) { '1' } else { '0' }));
            let original = puzzle(&with("stencil=1"), Vec::from_iter((0..50).map(row)).join("/"));
            let answer = written(|out| format::write_png(out, &original, &outcome(&original)));
            assert_eq!(puzzle(&Reader::new(), answer).board(), original.board());
        }
    }

    #[test]
    fn an_interlaced_picture_is_put_back_in_order() {
        const PASS: [&[u8; 8]; 8] = [
            b"16462646",
            b"77777777",
            b"56565656",
            b"77777777",
            b"36463646",
            b"77777777",
            b"56565656",
            b"77777777",
        ];
        let mut rng = seeded(5);
        for (rows, columns) in [(1, 1), (1, 9), (9, 1), (3, 4), (11, 19)] {
            let (board, mut data) =
                (random_board(&mut rng, Shape::grid(rows, columns), 2, false), Vec::new());
            for (pass, row) in (b'1'..=b'7').flat_map(|pass| (0..rows).map(move |row| (pass, row))) {
                let in_pass = (0..columns).filter(|column| PASS[row % 8][column % 8] == pass);
                let pixels: Vec<u8> =
                    in_pass.map(|column| 255 * (1 - board.get(row * columns + column).unwrap())).collect();
                data.extend((!pixels.is_empty()).then_some(0).into_iter().chain(pixels));
            }
            let mut info = info(columns as u32, rows as u32, ColorType::Grayscale, BitDepth::Eight);
            info.interlaced = true;
            assert_eq!(*puzzle(&with("on=dark"), by_hand(info, &data)).board(), board);
        }
    }

    #[test]
    fn a_small_file_that_claims_a_huge_picture_is_refused() {
        let file = by_hand(info(30_000, 30_000, ColorType::Rgba, BitDepth::Eight), &[0; 9]);
        assert_refused(&Reader::new(), file, "promises 30000 x 30000 pixels");
        let file = encode(info(2, 1, ColorType::Grayscale, BitDepth::Eight), &[0, 255]);
        assert!((4..file.len() - 4).all(|length| Reader::new().read(&file[..length]).is_err()));
    }

    #[test]
    fn a_drawing_reads_back_as_its_board_or_not_at_all() {
        let original = puzzle(&Reader::new(), "1_01/0110");
        let drawing = written(|out| format::write_png(out, &original, &outcome(&original)));
        assert_eq!(puzzle(&Reader::new(), &drawing), original);

        let mut decoder = png::Decoder::new(std::io::Cursor::new(drawing)).read_info().unwrap();
        let mut pixels = vec![0; decoder.output_buffer_size().unwrap()];
        let frame = decoder.next_frame(&mut pixels).unwrap();
        let stripped = encode(info(frame.width, frame.height, frame.color_type, frame.bit_depth), &pixels);
        assert_refused(&Reader::new(), stripped, "this is a drawing of an answer");

        // Its first three pixels lie in three passes of an interlaced copy.
        let mut interlaced = info(3, 1, ColorType::Rgb, BitDepth::Eight);
        interlaced.interlaced = true;
        let passes = [&[0], &pixels[..3], &[0], &pixels[6..9], &[0], &pixels[3..6]].concat();
        assert_refused(&Reader::new(), by_hand(interlaced, &passes), "this is a drawing of an answer");

        let mut moved = Vec::new();
        let header = info(frame.width, frame.height, frame.color_type, frame.bit_depth);
        let mut writer = png::Encoder::with_info(&mut moved, header).unwrap().write_header().unwrap();
        writer.write_image_data(&pixels).unwrap();
        writer.write_text_chunk(&png::text_metadata::ITXtChunk::new("Fliptile board", "1_01/0110")).unwrap();
        writer.finish().unwrap();
        assert_eq!(puzzle(&Reader::new(), moved), original);
    }
}
