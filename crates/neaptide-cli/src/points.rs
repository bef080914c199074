//! Reads a list of `x,z` points as editors and spreadsheets save it.

use anyhow::{Context, Result, bail, ensure};
use csv::{Reader, ReaderBuilder, StringRecord};
use glam::DVec2;

/// What spreadsheets call a row of sums, which would otherwise pass for a point.
const SUM_LABELS: [&str; 5] = ["total", "totals", "subtotal", "grand total", "sum"];

/// Reads the columns named `x` and `z`. Lines above the header, empty rows and other columns are ignored.
pub fn parse(text: &str) -> Result<Vec<DVec2>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{2212}', "-");
    let lines: Vec<&str> = text.split('\n').collect();
    // NumPy writes its header as a comment, but a real header outranks a comment that mentions the columns.
    let (header_line, separator, names) = find_header(&lines, false)
        .or_else(|| find_header(&lines, true))
        .context("no header names the columns x and z; start the list with the line \"x,z\"")?;
    let mut columns = Vec::new();
    for axis in ["x", "z"] {
        let found: Vec<usize> = (0..names.len()).filter(|&column| names[column] == axis).collect();
        ensure!(found.len() == 1, "line {header_line}: more than one column is named {axis}; rename the others");
        columns.push((axis, found[0]));
    }

    // Comments are blanked rather than dropped, to keep the line numbers.
    let body = lines[header_line..].iter().map(|&line| if line.starts_with("# ") { "" } else { line });
    let body = body.collect::<Vec<_>>().join("\n");
    let (mut rows, mut row, mut cells) = (reader(&body, separator), StringRecord::new(), Vec::new());
    let (mut start, mut lines_read) = (0, header_line);
    while rows.read_record(&mut row)? {
        let end = rows.position().byte() as usize;
        let raw = &body[start..end];
        // The reader's own line count points at the blank lines before a row.
        let line = lines_read + 1 + raw.bytes().take_while(|&byte| byte == b'\n').count();
        (start, lines_read) = (end, lines_read + raw.matches('\n').count());
        let closed = !raw.trim().contains('\n') || raw.matches('"').count().is_multiple_of(2);
        ensure!(closed, "line {line}: a quote is never closed; close or remove it");
        if row.iter().all(|field| clean(field).is_empty()) {
            continue;
        }
        if let Some(extra) = row.iter().skip(names.len()).map(clean).find(|field| !field.is_empty()) {
            bail!("line {line}: {extra:?} is beyond the header's last column; write numbers like 1234.5, or name it");
        }
        if let Some(label) = row.iter().map(clean).find(|field| is_sum_label(field)) {
            bail!("line {line}: {label:?} looks like a row of sums; remove it, or rename it if it is a point");
        }
        for &(axis, column) in &columns {
            cells.push((line, axis, clean(row.get(column).unwrap_or("")).to_owned()));
        }
    }

    // One value such as 12,5 settles how 1,234 is meant. Failing that, semicolons go with decimal commas.
    let usual = if separator == b';' { ',' } else { '.' };
    let mark = cells.iter().find_map(|(_, _, value)| evident_decimal_mark(value)).unwrap_or(usual);
    let numbers = cells.iter().map(|(line, axis, value)| number(*line, axis, value, mark));
    Ok(numbers.collect::<Result<Vec<f64>>>()?.chunks(2).map(DVec2::from_slice).collect())
}

/// The header's line number (from 1), its separator and its column names in lower case.
fn find_header(lines: &[&str], commented: bool) -> Option<(usize, u8, Vec<String>)> {
    lines.iter().enumerate().filter(|(_, line)| commented || !line.starts_with('#')).find_map(|(index, line)| {
        b",;\t".iter().find_map(|&separator| {
            let fields = reader(line.trim_start_matches('#'), separator).into_records().next()?.ok()?;
            let names: Vec<String> = fields.iter().map(|name| clean(name).to_lowercase()).collect();
            let has = |axis: &str| names.iter().any(|name| name == axis);
            (has("x") && has("z")).then_some((index + 1, separator, names))
        })
    })
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// The reader leaves quotes in place when a space comes before them.
fn clean(field: &str) -> &str {
    field.trim().trim_matches('"').trim()
}

fn is_sum_label(field: &str) -> bool {
    SUM_LABELS.iter().any(|label| field.trim_end_matches(':').eq_ignore_ascii_case(label))
}

/// The value's point or comma, unless it could be separating thousands.
fn evident_decimal_mark(value: &str) -> Option<char> {
    value.replace(',', ".").parse::<f64>().ok()?;
    let (whole, fraction) = value.trim_start_matches(['-', '+']).split_once(['.', ','])?;
    let grouped = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3;
    (!grouped).then_some(if value.contains(',') { ',' } else { '.' })
}

fn number(line: usize, axis: &str, value: &str, mark: char) -> Result<f64> {
    ensure!(!value.is_empty(), "line {line}: {axis} is empty; fill it in or remove the row");
    let other = if mark == '.' { ',' } else { '.' };
    ensure!(
        !value.contains(other) || value.replace(['.', ','], "").parse::<f64>().is_err(),
        "line {line}: {axis} is {value:?}, which is ambiguous: '{other}' may mark thousands or decimals; \
         write every number like 1234{mark}5, with no thousands separator"
    );
    let parsed = value.replace(mark, ".").parse::<f64>().ok();
    parsed.with_context(|| format!("line {line}: {axis} is {value:?}, which is not a number; write it like -12{mark}5"))
}
