//! Tables of steps and lists of turns, under settings that the first byte chooses.

#![no_main]

use fliptile::Setting;
use fliptile_fuzz::{accepted, solve, with};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // A few bytes can state millions of cells, which is allowed, and only slow.
    let is_small = |text: &[u8]| !text.windows(5).any(|digits| digits.iter().all(u8::is_ascii_digit));
    let Some((&choice, text)) = data.split_first().filter(|(_, text)| is_small(text)) else { return };
    let mut reader =
        with(["states=6", "states=3&header=yes", "header=no", "states=3&blank=off"][usize::from(choice % 4)]);
    let setting = if choice & 12 == 0 { Setting::Turns } else { Setting::Steps };
    if accepted(reader.set_from(setting, text)).is_some() {
        accepted(reader.read_settings()).iter().flat_map(|reading| reading.items()).for_each(solve);
    }
});
