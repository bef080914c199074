//! The header line, which says how the rows below it are laid out.

use super::quantity::{Quantity, number};

pub(super) struct Header {
    /// 4, or 5 with minutes.
    pub time_columns: usize,
    pub layout: Layout,
}

pub(super) enum Layout {
    /// The header lists the frequencies, and rows hold one value for each.
    Historical { frequencies: Vec<f64> },
    /// Rows hold `value (frequency)` pairs, after the frequency that separates swell from wind sea if there is one.
    Realtime { quantity: Quantity, separation: bool },
    /// Heights and periods, with no bands.
    Summary,
}

impl Header {
    /// `None` if the line is not a header. `words` has no leading `#`.
    pub fn parse(words: &[&str]) -> Result<Option<Self>, String> {
        let is = |index: usize, name: &str| words.get(index).is_some_and(|word| word.eq_ignore_ascii_case(name));
        if !((is(0, "YY") || is(0, "YYYY")) && is(1, "MM") && is(2, "DD") && is(3, "hh")) {
            return Ok(None);
        }
        let time_columns = 4 + usize::from(is(4, "mm"));
        let columns = &words[time_columns..];
        let has = |name: &str| columns.iter().any(|word| word.eq_ignore_ascii_case(name));
        let layout = if has("WVHT") {
            Layout::Summary
        } else if let Some(quantity) = Quantity::ALL.into_iter().find(|q| has(&format!("{}_1", q.label()))) {
            Layout::Realtime { quantity, separation: has("Sep_Freq") }
        } else {
            let frequencies: Result<Vec<f64>, String> = columns.iter().copied().map(number).collect();
            let frequencies =
                frequencies.map_err(|cause| format!("a spectrum's header lists frequencies, but {cause}"))?;
            check_frequencies(&frequencies)?;
            Layout::Historical { frequencies }
        };
        Ok(Some(Self { time_columns, layout }))
    }
}

pub(super) fn check_frequencies(frequencies: &[f64]) -> Result<(), String> {
    if frequencies.len() < 2 {
        return Err("the line is cut short: a spectrum needs at least two frequencies".to_owned());
    }
    let mut previous = 0.0;
    for &frequency in frequencies {
        if frequency <= previous || !(0.001..=10.0).contains(&frequency) {
            return Err(format!("frequencies must be rising, from 0.001 to 10 Hz, and {frequency} does not fit"));
        }
        previous = frequency;
    }
    Ok(())
}
