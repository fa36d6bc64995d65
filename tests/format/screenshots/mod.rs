//! Screenshots. Above all, none may be read wrongly without a refusal.

#[cfg(all(feature = "png", feature = "jpeg"))]
mod files;
#[cfg(all(feature = "png", feature = "jpeg"))]
mod games;
mod scene;
#[cfg(all(feature = "png", feature = "jpeg"))]
mod style;

use fliptile::format::{Lattice, Screenshot};
use fliptile::{Board, ErrorKind, Result};
use rand::RngExt;
use scene::{Picture, Scene};

use crate::seeded;

/// How many scenes each test draws. `FLIPTILE_SCENES` asks for more.
fn count() -> usize {
    std::env::var("FLIPTILE_SCENES").map_or(24, |count| count.parse().unwrap())
}

fn scenes(seed: u64) -> impl Iterator<Item = Scene> {
    let mut rng = seeded(seed);
    (0..count()).map(move |_| Scene::random(&mut rng))
}

impl Picture {
    fn screenshot(&self) -> Screenshot<'_> {
        Screenshot::new(self.width, self.height, &self.rgba).unwrap()
    }
}

fn read(screenshot: Screenshot, rows: usize, columns: usize, states: u8) -> Result<Board> {
    screenshot.read(&screenshot.find(rows, columns)?, states, false)
}

fn read_own(scene: &Scene) -> Result<Board> {
    read(scene.draw().screenshot(), scene.rows, scene.columns, scene.states)
}

/// Cropped to the board and this many pixels around it.
fn cropped<'a>(picture: &'a Picture, scene: &Scene, slack: f64) -> Screenshot<'a> {
    let [left, top, right, bottom] = scene.bounds();
    let [x, y] = [left, top].map(|edge| (edge - slack).round() as usize);
    let [right, bottom] = [right, bottom].map(|edge| (edge + slack).round() as usize);
    picture.screenshot().crop(x, y, right.min(picture.width) - x, bottom.min(picture.height) - y).unwrap()
}

fn seamless(scene: Scene) -> Scene {
    Scene { gap: 0.0, roundness: 0.0, glow: 0.0, ..scene }
}

#[test]
fn boards_are_found_and_read_in_every_style() {
    for scene in scenes(1) {
        let picture = scene.draw();
        for screenshot in [picture.screenshot(), cropped(&picture, &scene, 0.0)] {
            let lattice =
                screenshot.find(scene.rows, scene.columns).unwrap_or_else(|e| panic!("{e}: {scene:?}"));
            let is_near = |(found, drawn): (f64, f64)| (found - drawn).abs() < 0.1 * scene.pitch;
            assert!(lattice.bounds().into_iter().zip(scene.bounds()).all(is_near), "{lattice:?}: {scene:?}");
            assert_eq!(screenshot.read(&lattice, scene.states, false), Ok(scene.board()), "{scene:?}");
        }
    }
}

#[test]
fn boards_with_no_gaps_are_read() {
    for scene in scenes(2).map(seamless) {
        assert_eq!(read_own(&scene), Ok(scene.board()), "{scene:?}");
        let bare = Scene { margins: [0.0; 4], has_furniture: false, ..scene };
        assert_eq!(read_own(&bare), Ok(bare.board()), "{bare:?}");
    }
}

#[test]
fn a_large_picture_is_read() {
    let scene = Scene { rows: 3, columns: 3, pitch: 500.0, ..scenes(3).next().unwrap() };
    let scene = Scene { cells: vec![1, 0, 0, 1, 1, 0, 0, 0, 1], states: 2, ..scene };
    assert_eq!(read_own(&scene), Ok(scene.board()));
}

#[test]
fn given_corners_are_used_and_dark_can_be_lit() {
    for scene in scenes(4) {
        let lattice = Lattice::new(scene.rows, scene.columns, scene.bounds().map(|edge| edge + 1.5)).unwrap();
        let board = scene.draw().screenshot().read(&lattice, scene.states, true).unwrap();
        let reversed = Vec::from_iter(scene.cells.iter().map(|state| scene.states - 1 - state));
        assert_eq!(board.to_bytes(), reversed, "{scene:?}");
    }
}

#[test]
fn a_wrong_size_is_refused() {
    for (at, scene) in scenes(5).enumerate() {
        let scene = if at % 3 == 0 { seamless(scene) } else { scene };
        let (picture, Scene { rows, columns, .. }) = (scene.draw(), &scene);
        let sizes =
            [(rows - 1, columns - 1), (rows + 1, *columns), (2 * rows, 2 * columns), (*columns, *rows)];
        for size in sizes.into_iter().filter(|&size| size != (*rows, *columns)) {
            let screenshot = if at % 2 == 0 { picture.screenshot() } else { cropped(&picture, &scene, 0.0) };
            let board = read(screenshot, size.0, size.1, scene.states);
            assert!(
                board.as_ref().is_err_and(|e| e.help().unwrap().contains("--crop X,Y,W,H")),
                "{size:?}: {scene:?}"
            );
        }
    }
}

#[test]
fn a_loose_crop_misleads_nobody() {
    for (at, scene) in scenes(6).enumerate() {
        let scene = if at % 2 == 0 { seamless(scene) } else { scene };
        let board = read(
            cropped(&scene.draw(), &scene, 4.0 + (at % 40) as f64),
            scene.rows,
            scene.columns,
            scene.states,
        );
        assert!(board.map_or(scene.gap == 0.0, |board| board == scene.board()), "{at}: {scene:?}");
    }
}

#[test]
fn a_board_of_an_unexpected_size_is_found_if_any_size_will_do() {
    for scene in scenes(11) {
        let picture = scene.draw();
        let lattice = picture.screenshot().find_any_size(5, 5).unwrap_or_else(|e| panic!("{e}: {scene:?}"));
        assert_eq!(picture.screenshot().read(&lattice, scene.states, false), Ok(scene.board()), "{scene:?}");
    }
}

#[test]
fn a_crop_is_cut_evenly_where_unlit_cells_cannot_be_seen() {
    for scene in scenes(12) {
        // Lit cells on a diagonal make no grid, nor do they tell how far the board goes.
        let is_lit = |cell: usize| u8::from(cell / scene.columns == cell % scene.columns);
        let cells = Vec::from_iter((0..scene.cells.len()).map(is_lit));
        let unseen = Vec::from_iter((0..cells.len()).filter(|&cell| cells[cell] == 0));
        let scene = Scene { cells, unseen, states: 2, glow: 0.0, theme: scene.theme % 2, ..scene };
        let scene = Scene { gap: scene.gap.min(0.15), ..scene };
        let picture = scene.draw();
        assert!(read_own(&scene).is_err(), "{scene:?}");
        let close = cropped(&picture, &scene, 0.0);
        assert_eq!(read(close, scene.rows, scene.columns, 2), Ok(scene.board()), "{scene:?}");
        assert!(read(close, scene.rows + 1, scene.columns + 1, 2).is_err(), "{scene:?}");
    }
}

#[test]
fn a_board_with_holes_is_refused() {
    let mut rng = seeded(13);
    for scene in scenes(13) {
        // Each state stays on show, or a hole could pass for the one that is missing.
        let is_spare = |&cell: &usize| scene.cells[..cell].contains(&scene.cells[cell]);
        let spare = Vec::from_iter((0..scene.cells.len()).filter(is_spare));
        let unseen = (0..rng.random_range(1..4)).map(|_| spare[rng.random_range(0..spare.len())]).collect();
        assert_refused(&Scene { unseen, ..scene });
    }
}

#[test]
fn rows_that_are_staggered_like_hexagons_are_refused() {
    for scene in scenes(14) {
        let margins = scene.margins.map(|margin| margin + scene.pitch);
        assert_refused(&Scene {
            is_staggered: true,
            roundness: 1.0,
            gap: scene.gap.max(0.15),
            margins,
            ..scene
        });
    }
}

fn assert_refused(scene: &Scene) {
    let picture = scene.draw();
    for screenshot in [picture.screenshot(), cropped(&picture, scene, 0.0)] {
        assert!(read(screenshot, scene.rows, scene.columns, scene.states).is_err(), "{scene:?}");
    }
}

#[test]
fn a_wrong_number_of_states_is_refused() {
    for scene in scenes(7) {
        assert!(
            read(scene.draw().screenshot(), scene.rows, scene.columns, 5 - scene.states).is_err(),
            "{scene:?}"
        );
    }
}

#[test]
fn a_board_all_in_one_state_is_refused() {
    for (at, mut scene) in scenes(8).enumerate() {
        scene.cells.fill(at as u8 % scene.states);
        let error = read_own(&scene).expect_err("nothing tells which state");
        let reason = if scene.has_labels { "colour" } else { "1 colour" };
        assert!(error.message().contains(reason), "{error}: {scene:?}");
    }
}

#[test]
fn a_picture_with_no_board_is_refused() {
    let mut rng = seeded(9);
    for scene in scenes(9).take(8) {
        let mut picture = Scene { cells: Vec::new(), ..scene }.draw();
        for noise in [0, 20, 255] {
            for (_, sample) in picture.rgba.iter_mut().enumerate().filter(|(at, _)| at % 4 < 3) {
                *sample = sample.wrapping_add(rng.random_range(0..=noise));
            }
            let crop = picture.screenshot().crop(0, 0, 75, 75).unwrap();
            assert!(read(picture.screenshot(), 3, 3, 2).is_err() && read(crop, 5, 5, 2).is_err());
        }
    }
}

#[test]
fn of_two_boards_a_crop_must_choose() {
    let top = scenes(10).next().unwrap();
    let bottom = Scene { cells: top.cells.iter().rev().copied().collect(), ..top.clone() };
    let Picture { width, height, rgba } = top.draw();
    let both = Picture { width, height: 2 * height, rgba: [rgba, bottom.draw().rgba].concat() };
    assert!(both.screenshot().find(top.rows, top.columns).unwrap_err().message().contains("more than one"));
    let lower = both.screenshot().crop(0, height, width, height).unwrap();
    assert_eq!(read(lower, top.rows, top.columns, top.states), Ok(bottom.board()));
}

#[test]
fn nonsense_is_refused() {
    assert_eq!(Screenshot::new(1 << 14, 1 << 13, &[]).unwrap_err().kind(), ErrorKind::TooLarge);
    assert!(Screenshot::new(0, 0, &[]).is_err() && Screenshot::new(2, 2, &[0; 12]).is_err());
    for (width, height) in [(1, 1), (1, 36), (36, 1), (6, 6)] {
        let screenshot = Screenshot::new(width, height, &[255; 144][..4 * width * height]).unwrap();
        assert!([0, 1, 2, 101].iter().all(|&side| screenshot.find(side, side).is_err()));
        assert!(screenshot.crop(usize::MAX, 0, 2, 1).is_err() && screenshot.crop(0, 0, 0, 1).is_err());
        assert!(screenshot.read(&Lattice::new(2, 2, [-9.0, 0.0, 1e300, 9.0]).unwrap(), 2, false).is_err());
    }
    assert!([f64::NAN, f64::INFINITY, -5.0].iter().all(|&x| Lattice::new(2, 2, [0.0, 0.0, x, 9.0]).is_err()));
}
