//! Turns the text of any one NDBC band file into checked rows.

use super::BuoyError;
use super::header::{Header, Layout, check_frequencies};
use super::names::{Name, spectrum_file};
use super::quantity::{Quantity, number, number_or_missing};
use super::time::{self, Time};

/// No measured spectrum is a whole number in this many bands, whereas historical directional rows always are.
const WHOLE_BANDS_OF_A_DIRECTIONAL_ROW: usize = 30;

pub(super) struct Row {
    pub line: usize,
    pub time: Time,
    pub frequencies: Vec<f64>,
    /// One for each frequency; `None` where missing.
    pub values: Vec<Option<f64>>,
}

/// Reads a file that should hold `wanted`. The result has at least one row.
pub(super) fn read(name: &str, text: &str, wanted: Quantity) -> Result<Vec<Row>, BuoyError> {
    let mut header: Option<Header> = None;
    let mut rows: Vec<Row> = Vec::new();
    let mut section_start = 0;
    let mut has_title = false;
    for (line, content) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        // Joining files leaves each one's byte-order mark at the start of a line.
        let content = content.trim_start_matches(['\u{feff}', '"']).trim();
        let words = split(content.trim_start_matches('#').trim());
        let Some(first) = words.first() else { continue };
        if let Some(found) = Header::parse(&words).map_err(|cause| damaged(name, line, cause))? {
            check_kind(name, line, &found.layout, wanted)?;
            header = Some(found);
            section_start = rows.len();
            continue;
        }
        let is_remark = content.starts_with('#') || first.eq_ignore_ascii_case("yr");
        match &header {
            Some(_) if is_remark => {}
            Some(header) => {
                rows.push(row(line, &words, header, wanted).map_err(|cause| damaged(name, line, cause))?);
                if let [.., previous, last] = &rows[section_start..] {
                    check_not_cut(name, previous, last)?;
                    check_not_cut(name, last, previous)?;
                }
            }
            None if !is_remark && words.len() > 5 && time::stamp(&words[..4]).is_some() => {
                let cause = "this record has no header above it; keep the line starting with \"#YY MM DD hh\"";
                return Err(damaged(name, line, cause.to_owned()));
            }
            None => has_title = true,
        }
    }
    if header.is_none() && has_title {
        return Err(BuoyError::NoHeader { file: name.to_owned() });
    }
    if rows.is_empty() {
        return Err(BuoyError::Empty { file: name.to_owned() });
    }
    if wanted == Quantity::Density && looks_directional(&rows) {
        return Err(directional(name, true));
    }
    Ok(rows)
}

/// Splits a line as NDBC wrote it or as a spreadsheet saved it. It starts with a year or a name, so a comma that comes
/// next separates columns. Otherwise commas are decimal.
fn split(line: &str) -> Vec<&str> {
    let commas = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '"').trim_start().starts_with(',');
    let separates = |c: char| c.is_whitespace() || c == ';' || c == '"' || (commas && c == ',');
    line.trim_end_matches(',').split(separates).filter(|word| !word.is_empty()).collect()
}

fn damaged(name: &str, line: usize, cause: String) -> BuoyError {
    BuoyError::Line { file: name.to_owned(), line, cause }
}

fn directional(name: &str, historical: bool) -> BuoyError {
    BuoyError::Directional { file: name.to_owned(), spectrum_file: spectrum_file(name, historical) }
}

fn check_kind(name: &str, line: usize, layout: &Layout, wanted: Quantity) -> Result<(), BuoyError> {
    let (found, historical) = match layout {
        Layout::Summary => {
            return Err(BuoyError::Summary { file: name.to_owned(), spectrum_file: spectrum_file(name, false) });
        }
        Layout::Realtime { quantity, .. } => (*quantity, false),
        Layout::Historical { .. } => (Name::recognise(name).map_or(wanted, |name| name.quantity), true),
    };
    if found == wanted {
        Ok(())
    } else if wanted == Quantity::Density {
        Err(directional(name, historical))
    } else {
        let cause = format!("the header says {}, but a file of this name holds {}", found.label(), wanted.label());
        Err(damaged(name, line, cause))
    }
}

/// Catches a renamed historical companion, whose header is the same as a spectrum's.
fn looks_directional(rows: &[Row]) -> bool {
    let values = || rows.iter().flat_map(|row| row.values.iter().flatten());
    rows.iter().all(|row| row.values.len() >= WHOLE_BANDS_OF_A_DIRECTIONAL_ROW)
        && values().all(|value| value.fract() == 0.0)
        && values().filter(|value| **value > 0.0).count() >= WHOLE_BANDS_OF_A_DIRECTIONAL_ROW
}

/// A realtime header gives no band count, so only a neighbour reveals a row that was cut between two pairs.
fn check_not_cut(name: &str, row: &Row, neighbour: &Row) -> Result<(), BuoyError> {
    let (bands, expected) = (row.frequencies.len(), neighbour.frequencies.len());
    if bands < expected && neighbour.frequencies.starts_with(&row.frequencies) {
        let cause = format!("the row is cut short: it has {bands} bands, and line {} has {expected}", neighbour.line);
        return Err(damaged(name, row.line, cause));
    }
    Ok(())
}

fn row(line: usize, words: &[&str], header: &Header, quantity: Quantity) -> Result<Row, String> {
    let (when, rest) = words
        .split_at_checked(header.time_columns)
        .ok_or_else(|| format!("the row is cut short or is not a record: {:?}", words.join(" ")))?;
    let time = time::stamp(when).ok_or_else(|| format!("{:?} is not a valid date and time", when.join(" ")))?;
    let (frequencies, values) = match &header.layout {
        Layout::Historical { frequencies } => (frequencies.clone(), columns(rest, frequencies.len(), quantity)?),
        Layout::Realtime { separation: true, .. } if !rest.is_empty() => {
            number_or_missing(rest[0])?;
            pairs(&rest[1..], quantity)?
        }
        _ => pairs(rest, quantity)?,
    };
    Ok(Row { line, time, frequencies, values })
}

fn columns(words: &[&str], bands: usize, quantity: Quantity) -> Result<Vec<Option<f64>>, String> {
    if words.len() != bands {
        let fault = if words.len() < bands { "cut short" } else { "too long" };
        return Err(format!("the row is {fault}: it has {} values for the header's {bands} bands", words.len()));
    }
    words.iter().map(|word| quantity.value(word, true)).collect()
}

fn pairs(words: &[&str], quantity: Quantity) -> Result<(Vec<f64>, Vec<Option<f64>>), String> {
    let (mut frequencies, mut values) = (Vec::new(), Vec::new());
    for pair in words.chunks(2) {
        let frequency = pair.get(1).and_then(|word| word.strip_prefix('(')?.strip_suffix(')')).ok_or_else(|| {
            format!("the row is cut short or damaged: {:?} is not a \"value (frequency)\" pair", pair.join(" "))
        })?;
        frequencies.push(number(frequency)?);
        values.push(quantity.value(pair[0], false)?);
    }
    check_frequencies(&frequencies)?;
    Ok((frequencies, values))
}
