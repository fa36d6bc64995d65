//! A link reads back as its puzzle, and says it briefly.

use fliptile::Preset;
use fliptile::format::Reader;
use fliptile_formats::link;

use crate::puzzle;

fn query(parameters: &link::Parameters) -> String {
    Vec::from_iter(parameters.iter().map(|(name, value)| format!("{name}={value}"))).join("&")
}

#[test]
fn a_link_is_written_as_it_was_read() {
    for text in [
        "size=5x5",
        "lit=2x1",
        "board=110100000",
        "board=_12/201/11_&wrap=&states=3&goal=2",
        "board=NE/SW&state-names=N,E,S,W&goal=N?/?E",
        "board=eagle,snake/whale,eagle&state-names=eagle,snake,whale&two-way=&stops=&goal=whale",
        "lit=2x3&stencil=x&only=lit&broken=1,2/2,3&name=The first&par=4",
        "board=101/101&costs=9,1,9/9,1,9",
        "board=100/000/001&preset=merlin&neighbours-only=&broken=2,2",
        "preset=orbix&broken=12&goal=off",
        "board=3x3:d074191345d1644c17058,ff8&broken=1,2",
        r#"board={"states":3,"board":[1,2],"goal":"off","buttons":[[1,2],[2]],"cell_names":["a","b"]}&par=2"#,
    ] {
        let pairs = text.split('&').map(|pair| pair.split_once('=').unwrap());
        let given = Vec::from_iter(pairs.map(|(name, value)| (name.to_owned(), value.to_owned())));
        let written = query(&link::write(&link::read(&given).unwrap().0).unwrap());
        assert_eq!(written, text);
    }
}

#[test]
fn every_preset_keeps_its_shape_and_its_rules() {
    for known in Preset::all() {
        let broken = if known.name() == "orbix" { "3" } else { "2,1" };
        for more in [String::new(), format!("&neighbours-only=&broken={broken}&two-way=")] {
            let original = crate::with(&format!("preset={}{more}", known.name())).filled(None, 1).unwrap();
            let link = link::write(&original).unwrap();
            assert!(!query(&link).contains('{'), "{link:?}");
            let (read, _) = link::read(&link).unwrap();
            assert_eq!((read.rules(), read.goal()), (original.rules(), original.goal()), "{link:?}");
        }
    }
}

#[test]
fn a_link_does_not_give_a_level_away() {
    let level = puzzle(&Reader::new(), r#"{"board":[[1,1,0]],"name":"a","par":1,"solution":[[1,0,0]]}"#);
    assert_eq!(query(&link::write(&level).unwrap()), "board=110&name=a&par=1");
}
