//! Games in many styles and colours are read rightly or refused, whatever is said of them.

use fliptile::format::Reader;

use super::files::{jpeg, png};
use super::style::{Game, STYLES, Style};
use super::{count, scene::Scene};
use crate::{seeded, with};

fn games(style: Style, seed: u64) -> impl Iterator<Item = Game> {
    let mut rng = seeded(100 * seed + style as u64);
    (0..count() / 3).map(move |_| Game::random(&mut rng, style))
}

/// Whether the game's board was read. No other may be.
#[track_caller]
fn is_read(game: &Game, file: &[u8], settings: &str) -> bool {
    let reader = if settings.is_empty() { Reader::new() } else { with(settings) };
    let Ok(reading) = reader.read(file) else { return false };
    assert_eq!(reading.items()[0].board(), &game.scene.board(), "{settings}: {game:?}");
    true
}

fn size(scene: &Scene) -> String {
    format!("size={}x{}", scene.rows, scene.columns)
}

#[test]
fn most_games_of_each_style_are_read_and_none_is_misread() {
    for style in STYLES {
        let mut read = [0; 5];
        for game in games(style, 1) {
            let (picture, on) = (game.draw(), format!("on={}", game.name));
            let (file, named) = (png(&picture), format!("{}&{on}", size(&game.scene)));
            let [left, top, right, bottom] = game.scene.bounds().map(|edge| edge as usize);
            let [x, y] = [left / 2, top - 20];
            let crop = format!("crop={x},{y},{},{}", (right + picture.width) / 2 - x, bottom + 9 - y);
            let trials = [
                (&file, named.clone()),
                (&file, format!("{crop}&{named}")),
                (&jpeg(&picture, 85, 1), named),
                (&file, on),
                (&file, size(&game.scene)),
            ];
            for ((file, settings), read) in trials.iter().zip(&mut read) {
                *read += usize::from(is_read(&game, file, settings));
            }
        }
        let all = games(style, 1).count();
        println!("{style:?}, of {all}: whole, cropped, as JPEG, with no size, with no colour: {read:?}");
        // A strong highlight is a third colour, and is rightly refused.
        let least = if style == Style::Hover { all / 4 } else { 3 * all / 4 };
        assert!(read[0].min(read[1]) >= least, "{style:?}");
    }
}

#[test]
fn a_game_is_not_read_at_a_wrong_size() {
    for game in STYLES.into_iter().flat_map(|style| games(style, 2)) {
        let (file, Scene { rows, columns, .. }) = (png(&game.draw()), &game.scene);
        for (rows, columns) in
            [(rows - 1, *columns), (rows + 1, *columns), (rows.div_ceil(2), columns.div_ceil(2))]
        {
            assert!(!is_read(&game, &file, &format!("on={}&size={rows}x{columns}", game.name)));
        }
    }
}

#[test]
fn a_hole_is_no_faint_cell() {
    for mut game in games(Style::Faint, 4) {
        game.scene.cells[..3].copy_from_slice(&[1, 0, 0]);
        game.scene.unseen = vec![1];
        assert!(!is_read(&game, &png(&game.draw()), &format!("on={}&{}", game.name, size(&game.scene))));
    }
}

#[test]
fn a_cursor_a_mark_or_a_highlight_is_no_second_state() {
    for style in [Style::Cursor, Style::Marks, Style::Hover] {
        for (at, mut game) in games(style, 3).enumerate() {
            game.scene.cells.fill(at as u8 % 2);
            let (file, size) = (png(&game.draw()), size(&game.scene));
            for settings in
                [String::new(), format!("on=light&{size}"), format!("on={}&{size}", game.name), size]
            {
                assert!(!is_read(&game, &file, &settings));
            }
        }
    }
}
