//! `generate`: levels and packs, and what the other commands make of them.

use assert_cmd::Command;
use serde_json::{Value, json};

use super::{DIALS, printed, run};

#[test]
fn what_generate_prints_is_solved_and_then_checked_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("levels.txt");
    // In toggle mode the last press is on a lit cell, so every par is odd.
    let presets = fliptile::Preset::all()
        .iter()
        .filter(|preset| !["alien-tiles", "deluxe-toggle"].contains(&preset.name()));
    let presets = presets.map(|preset| (String::new(), format!("--preset {}", preset.name())));
    let others =
        [("--size 2x2 ", "--states 12"), ("_00/000/00_ ", "--goal uniform"), ("--size 3x4 ", "--wrap")];
    for (layout, rules) in presets.chain(others.map(|(layout, rules)| (layout.into(), rules.into()))) {
        let levels = printed(&format!("generate {layout}{rules} --presses 2 --count 3 --seed 5"), "", 0);
        assert_eq!(printed(&format!("solve {rules} --format count"), &levels, 0), "2\n2\n2\n", "{rules}");
        // A grid does not tell the order.
        let is_ordered = rules.ends_with("deluxe-lit");
        for format in ["grid", "moves", "json"].into_iter().skip(is_ordered.into()) {
            std::fs::write(&file, printed(&format!("solve {rules} --format {format}"), &levels, 0)).unwrap();
            let mut check = Command::new(env!("CARGO_BIN_EXE_fliptile"));
            check.args(["check", "-"]).arg(&file).args(rules.split(' ')).write_stdin(levels.clone());
            // Two moves on a board of two rows and two columns are a press grid too.
            check.args((format == "moves" && layout.contains("2x2")).then_some("--moves"));
            let line = |board| format!("board {board}: valid: 2 presses, the fewest possible\n");
            check.assert().success().stdout(line(1) + &line(2) + &line(3) + "3 boards: 3 valid, 0 wrong\n");
        }
    }
}

#[test]
fn levels_of_a_puzzle_file_are_puzzle_files() {
    let level = printed("generate - --presses 3 --seed 1", DIALS, 0);
    let moves = printed("solve --format moves", &level, 0);
    assert_eq!(moves.lines().filter(|name| ["left", "right"].contains(name)).count(), 3);
}

#[test]
fn the_seed_that_generate_picks_makes_the_same_levels_again() {
    let (_, levels, remark) = run("generate --size 8x8 --count 2", "");
    let seed = remark.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(run(&format!("generate --size 8x8 --count 2 --seed {seed}"), ""), (0, levels, String::new()));
}

#[test]
fn generate_says_what_it_moved() {
    let (status, levels, remarks) =
        run("generate --size 4x4 --presses 1..3 --count 15 --distinct --seed 1", "");
    assert_eq!((status, &*remarks), (0, "note: par 1 has only 3 levels, so par 2 gets 2 more\n"));
    assert_eq!(printed("solve --format count", &levels, 0).replace('\n', ""), "111222222233333");
}

/// The flags of puzzles under each rule.
const RULES: [&str; 8] = [
    "--size 3x3 --states 5 --two-way --first-state 1 --goal 3",
    "--size 2x2 --states 3,4,5,7",
    "--size 3x4 --wrap=klein --broken 2,2",
    "--size 3x3 --stencil lines --states 3",
    "--size 4x4 --stencil block:2x2",
    "--size 3x3 --neighbours-only --wrap=cylinder --goal 1?0/0?1/111",
    "--preset cube",
    "--preset arrow-hard --goal on",
];

#[test]
fn text_levels_are_read_back_under_the_same_flags() {
    for rules in
        RULES.into_iter().chain(["--graph examples/islands.txt", "--buttons examples/levers.csv --states 4"])
    {
        let levels = printed(&format!("generate {rules} --presses 1..3 --count 3 --seed 1"), "", 0);
        assert_eq!(printed(&format!("solve - {rules} --format count"), &levels, 0), "1\n2\n3\n", "{rules}");
    }
}

#[test]
fn json_levels_record_their_rules_par_and_solution() {
    for rules in RULES {
        let pack =
            printed(&format!("generate {rules} --presses 1..3 --count 3 --seed 1 --format json"), "", 0);
        assert_eq!(printed("solve --format count", &pack, 0), "1\n2\n3\n", "{rules}");
        printed("check -", &pack, 0);
        for (line, par) in pack.lines().zip(1..) {
            let level: Value = serde_json::from_str(line).unwrap();
            let solved: Value = serde_json::from_str(&printed("solve --format json", line, 0)).unwrap();
            assert_eq!((&level["name"], &level["par"]), (&json!(format!("Level {par}")), &json!(par)));
            assert_eq!(level["solution"], solved["presses"], "{rules}");
            let drawn = |flags: &str| printed(format!("explain {flags}").trim_end(), line, 0);
            assert!(!rules.contains("--preset") || drawn("") == drawn(rules), "{rules}");
            assert!(printed("explain", line, 0).contains("\nSolved:\n"), "{rules}");
        }
        let analysis = |arguments: &str, input| -> Value {
            let line = printed(&format!("analyze {arguments} --format json"), input, 0);
            serde_json::from_str::<Value>(&line).unwrap()["solvable_one_in"].clone()
        };
        assert_eq!(analysis("-", pack.lines().next().unwrap()), analysis(rules, ""), "{rules}");
    }
    let impossible = printed("generate --size 4x4 --impossible --seed 1 --format json", "", 0);
    assert!(!impossible.contains("par") && !impossible.contains("solution"));
}

#[test]
fn a_pack_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |flags: &str, name: &str, status: i32| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fliptile"));
        command.args(["generate", "--preset", "classic", "--seed", "1"]).args(flags.split(' '));
        command.arg("--output").arg(folder.path().join(name)).assert().code(status).stdout("");
        std::fs::read_to_string(folder.path().join(name)).ok()
    };
    let pack = generate("--presses 3..4 --count 4", "pack.json", 0);
    assert_eq!(pack.as_ref().unwrap().matches("\"par\":4").count(), 2);
    assert_eq!(generate("--presses 14..15 --count 2 --unique", "pack.json", 2), pack);
    let sheet = generate("--presses 3..4 --count 4", "sheet.svg", 0).unwrap();
    assert!(
        sheet.contains(">Level 1, par 3<")
            && sheet.contains(">Level 4, par 4<")
            && !sheet.contains("<circle")
    );
    assert_eq!(generate("--presses 3", "pack.pdf", 2), None);
    assert_eq!(generate("--presses 4..3", "pack.txt", 2), None);
}

#[test]
fn levels_of_a_uniform_goal_come_from_every_ending() {
    let rules = "--size 2x2 --states 3 --stops --two-way --goal uniform";
    let levels = printed(&format!("generate {rules} --presses 1 --count 16 --seed 1 --format json"), "", 0);
    assert_eq!(levels.lines().count(), 16);
}

#[test]
fn every_level_of_a_low_par_is_found_where_cells_stop() {
    for seed in 0..10 {
        let levels = |rules: &str, count: usize| {
            let pack =
                printed(&format!("generate {rules} --count {count} --seed {seed} --format json"), "", 0);
            assert_eq!(pack.lines().count(), count);
        };
        levels("--size 3x3 --states 4 --stops --goal 3 --presses 1", 9);
        levels("examples/counters.toml --presses 3", 15);
    }
}
