//! The time stamp that starts each row.

#[derive(PartialEq)]
pub(super) struct Time {
    /// As `2019-02-06T00:40Z`.
    pub text: String,
    /// From a fixed day long past.
    pub minutes: u32,
}

/// Reads year, month, day, hour and an optional minute; `None` if there is no such time.
pub(super) fn stamp(words: &[&str]) -> Option<Time> {
    let numbers = words.iter().map(|word| word.parse().ok()).collect::<Option<Vec<u32>>>()?;
    let (year, month, day, hour, minute) = match numbers[..] {
        [year, month, day, hour] => (year, month, day, hour, 0),
        [year, month, day, hour, minute] => (year, month, day, hour, minute),
        _ => return None,
    };
    let year = match year {
        // NDBC's two-digit years all precede 2000.
        70..=99 => year + 1900,
        1970..=2999 => year,
        _ => return None,
    };
    let leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let days = match month {
        1 | 3 | 5 | 7 | 8 | 10 | 12 => 31,
        4 | 6 | 9 | 11 => 30,
        2 => 28 + u32::from(leap),
        _ => return None,
    };
    ((1..=days).contains(&day) && hour < 24 && minute < 60).then(|| {
        // In years that start with March, the leap day comes last, and five months have 153 days.
        let (years, months) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
        let days = 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day;
        let text = format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}Z");
        Time { text, minutes: (days * 24 + hour) * 60 + minute }
    })
}
