//! Numbers that may have a fraction or an exponent.

/// As `str::parse`. In WebAssembly that would add 11 kB to the download, mostly a table that does not
/// compress, so the parser of `serde_json`, which is there anyway, does the work.
pub(super) fn parse(text: &str) -> Option<f64> {
    if cfg!(target_family = "wasm") { by_way_of_json(text) } else { text.parse().ok() }
}

/// Exact for whole numbers of up to 15 digits, however they are written. Others may be off in the last bits.
fn by_way_of_json(text: &str) -> Option<f64> {
    fn unsigned(text: &str) -> &str {
        text.strip_prefix(['+', '-']).unwrap_or(text)
    }
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let size = match &*unsigned(text).to_ascii_lowercase() {
        "inf" | "infinity" => f64::INFINITY,
        "nan" => f64::NAN,
        number => {
            let (significand, exponent) = number.split_once('e').unwrap_or((number, "0"));
            let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
            let has_digits = whole.len() + fraction.len() > 0 && !unsigned(exponent).is_empty();
            if !has_digits || ![whole, fraction, unsigned(exponent)].into_iter().all(is_digits) {
                return None;
            }
            // JSON takes no leading zeros and no bare point. All that it can still refuse is an overflow.
            let whole = Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty()).unwrap_or("0");
            let fraction = fraction.trim_end_matches('0');
            let point = if fraction.is_empty() { "" } else { "." };
            serde_json::from_str(&format!("{whole}{point}{fraction}e{exponent}")).unwrap_or(f64::INFINITY)
        }
    };
    Some(if text.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::by_way_of_json;

    #[test]
    fn every_short_text_is_read_as_the_standard_library_reads_it() {
        let mut texts = vec![String::new()];
        for _ in 0..5 {
            texts = texts
                .iter()
                .flat_map(|text| "019.+-eE ".chars().map(move |c| format!("{text}{c}")))
                .collect();
            for text in &texts {
                match (by_way_of_json(text), text.parse::<f64>().ok()) {
                    (Some(ours), Some(theirs)) => {
                        assert!(ours == theirs || (ours / theirs - 1.0).abs() < 1e-15, "{text}")
                    }
                    (ours, theirs) => assert_eq!(ours, theirs, "{text}"),
                }
            }
        }
        assert_eq!(by_way_of_json("-Infinity"), Some(f64::NEG_INFINITY));
        assert!(by_way_of_json("NaN").is_some_and(f64::is_nan) && by_way_of_json("").is_none());
    }

    #[test]
    fn whole_numbers_are_exact_as_numpy_and_spreadsheets_write_them() {
        for number in
            (-70_000_i64..70_000).step_by(7).chain([999_999_999_999_999]).map(|number| number as f64)
        {
            for text in [format!("{number:.18e}"), format!("{number:+.2}"), format!("{number:.30}")] {
                assert_eq!(by_way_of_json(&text), Some(number), "{text}");
            }
        }
    }
}
