use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::directions::ASSUMED_R1;
use super::{Record, parse, parse_with_directions};
use crate::MeasuredSpectrum;

const HISTORICAL: &str = "#YY MM DD hh mm .1000 .2000\n";
const REALTIME: &str = "#YY MM DD hh mm Sep_Freq < spec_1 (freq_1) ... >\n";

fn historical(rows: &str) -> String {
    format!("{HISTORICAL}{rows}")
}

fn realtime(rows: &str) -> String {
    format!("{REALTIME}{rows}")
}

fn spectrum(record: &Record) -> &MeasuredSpectrum {
    record.spectrum.as_ref().unwrap()
}

#[track_caller]
fn assert_refused(name: &str, text: &str, parts: &[&str]) {
    let message = parse(name, text).unwrap_err().to_string();
    assert!(message.starts_with(name) && parts.iter().all(|part| message.contains(*part)), "{message}");
}

fn with_companions(name: &str, text: &str, files: &[(&str, String)]) -> Vec<Record> {
    let read = |path: &str| -> io::Result<String> {
        let file = files.iter().find(|file| file.0 == path).ok_or(ErrorKind::NotFound)?;
        Ok(file.1.clone())
    };
    parse_with_directions(name, text, &read).unwrap()
}

/// alpha1, r1, alpha2 and r2 of each band.
fn directions(record: &Record) -> Vec<Option<[f64; 4]>> {
    let bands = spectrum(record).directions.iter();
    bands.map(|band| band.as_ref().map(|band| [band.from_deg, band.r1, band.principal_deg, band.r2])).collect()
}

#[test]
fn every_layout_gives_its_time_and_bands() {
    for (text, time) in [
        ("YY MM DD hh .100 .200\n97 03 04 05 .50 250.25".to_owned(), "1997-03-04T05:00Z"),
        ("YYYY MM DD hh .100 .200\n2000 02 29 05 .50 250.25".to_owned(), "2000-02-29T05:00Z"),
        ("YYYY MM DD hh mm .1000 .2000\n2005 03 04 05 30 0.50 250.25".to_owned(), "2005-03-04T05:30Z"),
        (historical("2021 03 04 05 40 0.50 250.25"), "2021-03-04T05:40Z"),
        (realtime("2021 03 04 05 50 9.999 0.500 (0.100) 250.250 (0.200)"), "2021-03-04T05:50Z"),
    ] {
        let records = parse("sea.txt", &text).unwrap();
        assert_eq!(records.len(), 1);
        assert_eq!(records[0].time, time);
        assert_eq!(spectrum(&records[0]).frequencies, [0.1, 0.2]);
        assert_eq!(spectrum(&records[0]).densities, [0.5, 250.25]);
        assert!(directions(&records[0]).is_empty());
    }
}

#[test]
fn the_way_a_file_was_saved_does_not_change_its_records() {
    let plain = historical("2021 03 04 05 40 0.5 1.5\n2021 03 04 06 40 2.5 3.5\n");
    for text in [
        format!("\u{feff}{plain}"),
        format!("Station report\n\n# saved today\n{plain}"),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', "  \n\n"),
        plain.replace(' ', "\t"),
        plain.replace(' ', " , "),
        plain.replacen('\n', "\n#yr mo dy hr mn Hz Hz\n", 1),
        plain.replace(' ', ",").replace('\n', ",,\n,,,\n"),
        plain.replace(' ', ";").replace('.', ","),
        plain.replace(' ', "\t").replace('.', ","),
        plain.lines().map(|line| ["\"", &line.replace(' ', "\",\""), "\"\n"].concat()).collect(),
        plain.to_lowercase(),
        plain.to_uppercase(),
    ] {
        assert_eq!(parse("sea.txt", &text).unwrap(), parse("sea.txt", &plain).unwrap(), "{text:?}");
    }
}

#[test]
fn joined_years_keep_their_own_bands() {
    let text = format!("YY MM DD hh .1 .2 .3\n98 12 31 23 1 2 3\n{}", historical("2021 01 01 00 40 4 5"));
    let records = parse("sea.txt", &text).unwrap();
    assert_eq!(spectrum(&records[0]).frequencies, [0.1, 0.2, 0.3]);
    assert_eq!(spectrum(&records[1]).frequencies, [0.1, 0.2]);
}

#[test]
fn a_missing_band_makes_the_record_missing() {
    for values in ["999.00 999.00", "MM MM", "0.5 999.0"] {
        let records = parse("sea.txt", &historical(&format!("2021 03 04 05 40 {values}"))).unwrap();
        assert!(records[0].spectrum.is_none());
    }
}

#[test]
fn a_damaged_row_is_refused_with_its_line_and_cause() {
    for (text, cause) in [
        (historical("2021 03"), "cut short"),
        (historical("2021 03 04 05 40 0.5"), "cut short"),
        (historical("2021 03 04 05 40 0.5 1 2"), "too long"),
        (historical("2021 03 04 05 40 0.5 n/a"), "\"n/a\" is not a number"),
        (historical("2021 03 04 05 40 0.5 NaN"), "\"NaN\" is not a number"),
        (historical("2021 03 04 05 40 0.5 -1"), "negative"),
        (historical("2021 03 04 05 40 0.5 9e307"), "above 10000"),
        (historical("2021,03,04,05,40,\"0,5\",1"), "too long"),
        (historical("2021;03;04;05;40;;1"), "cut short"),
        (realtime("2021 03 04 05 50 0.2 1 (1e-308) 2 (0.1)"), "0.001 to 10 Hz"),
        ("\nYY MM DD hh .1 1e308".to_owned(), "0.001 to 10 Hz"),
        (historical("2021 02 29 05 40 0.5 1"), "date"),
        (historical("2021 13 04 05 40 0.5 1"), "date"),
        (historical("2021 03 04 24 40 0.5 1"), "date"),
        (historical("21 03 04 05 40 0.5 1"), "date"),
        (realtime("2021 03 04 05 50"), "cut short"),
        (realtime("2021 03 04 05 50 0.2 1 (0.1) 2"), "cut short"),
        (realtime("2021 03 04 05 50 0.2 1 (0.1) 2 (0.2"), "cut short"),
        (realtime("2021 03 04 05 50 0.2 1 (0.2) 2 (0.1)"), "rising"),
        ("\nYY MM DD hh .2 .1".to_owned(), "rising"),
        ("\nYY MM DD hh WDIR WSPD".to_owned(), "WDIR"),
        ("\n2021 03 04 05 40 0.5 1".to_owned(), "no header"),
    ] {
        assert_refused("sea.txt", &text.replace('\n', "\r\n"), &["line 2:", cause]);
    }
}

#[test]
fn a_realtime_row_cut_between_pairs_is_refused() {
    let short = "2021 03 04 05 50 0.2 1 (0.1) 2 (0.2)";
    assert_refused("sea", &realtime(&format!("{short} 3 (0.3)\n{short}")), &["line 3:", "cut short"]);
    assert_refused("sea", &realtime(&format!("{short}\n{short} 3 (0.3)")), &["line 2:", "cut short"]);
}

#[test]
fn a_file_without_records_is_refused() {
    for text in ["", " \n\n", HISTORICAL] {
        assert_refused("sea.txt", text, &["empty"]);
    }
    assert_refused("sea.txt", "<html>Not found</html>", &["no header"]);
}

#[test]
fn a_summary_table_points_to_the_spectrum() {
    let text = "#YY MM DD hh mm WVHT SwH\n2021 03 04 05 40 1.0 0.5";
    assert_refused("12345.spec", text, &["summary", "12345.data_spec"]);
    assert_refused("sea.txt", text, &["summary", "<station>.data_spec"]);
}

#[test]
fn a_companion_points_to_the_spectrum() {
    let text = "#YY MM DD hh mm r1_1 (freq_1) ... >\n2021 03 04 05 50 0.5 (0.1) 0.5 (0.2)";
    assert_refused("in/12345.swr1", text, &["directions", "in/12345.data_spec"]);
    assert_refused("sea.txt", text, &["directions", "<station>.data_spec"]);
    assert_refused("12345d2021.txt.gz", &historical("2021 03 04 05 40 10 20"), &["12345w2021.txt.gz"]);

    let bands: Vec<String> = (10..50).map(|band| format!(".{band}")).collect();
    let renamed = format!("YYYY MM DD hh {}\n2001 03 04 05{}", bands.join(" "), " 120".repeat(40));
    assert_refused("sea.txt", &renamed, &["directions", "<station>w<year>.txt"]);
}

#[test]
fn an_ordinary_name_is_not_taken_for_a_companion() {
    for name in ["island2019.txt", "12345d2021/sea.txt", "1234é2021.txt", "12345é2021.txt", ""] {
        assert!(parse(name, &historical("2021 03 04 05 40 0.5 1.5")).is_ok(), "{name}");
    }
}

#[test]
fn companions_keep_the_folder_suffix_and_letter_case() {
    for (name, expected) in [
        ("w.d/12345w2021.txt.gz", ["d", "i", "j", "k"].map(|letter| format!("w.d/12345{letter}2021.txt.gz"))),
        ("C:\\ABCD1W2021.TXT", ["D", "I", "J", "K"].map(|letter| format!("C:\\ABCD1{letter}2021.TXT"))),
        ("a/12345.data_spec.txt", ["swdir", "swdir2", "swr1", "swr2"].map(|kind| format!("a/12345.{kind}.txt"))),
        ("12345.DATA_SPEC", ["SWDIR", "SWDIR2", "SWR1", "SWR2"].map(|kind| format!("12345.{kind}"))),
    ] {
        let asked = RefCell::new(Vec::new());
        let read = |path: &str| -> io::Result<String> {
            asked.borrow_mut().push(path.to_owned());
            Err(ErrorKind::NotFound.into())
        };
        let records = parse_with_directions(name, &historical("2021 03 04 05 40 0.5 1.5"), &read).unwrap();
        assert!(directions(&records[0]).is_empty());
        assert!(expected.iter().all(|path| asked.borrow().contains(path)), "{asked:?}");
    }
}

#[test]
fn directions_are_matched_by_time_and_frequency() {
    let files = [
        ("12345d2021.txt", "YYYY MM DD hh mm .05 .1 .2\n2021 03 04 04 40 1 2 3\n2021 03 04 05 40 10 20 999".to_owned()),
        ("12345i2021.txt", historical("2021 03 04 05 40 30 40")),
        ("12345j2021.txt", historical("2021 03 04 05 40 75 60")),
        ("12345k2021.txt", historical("2021 03 04 05 40 25 10")),
    ];
    let text = historical("2021 03 04 05 40 0.5 1.5\n2021 03 04 06 40 0.5 1.5");
    let records = with_companions("12345w2021.txt", &text, &files);
    assert_eq!(directions(&records[0]), [Some([20.0, 0.75, 30.0, 0.25]), None]);
    assert_eq!(directions(&records[1]), directions(&records[0]));
}

#[test]
fn a_record_takes_the_directions_nearest_in_time() {
    let rows = "2020 02 28 22 00 10 10\n2020 03 01 00 00 999 999\n2020 03 01 01 00 30 30\n2020 02 29 22 00 20 20";
    let text = historical("2019 12 31 23 00 1 2\n2020 02 29 11 00 1 2\n2020 02 29 23 40 1 2\n2020 03 01 00 00 1 2");
    let records = with_companions("12345w2020.txt", &text, &[("12345d2020.txt", historical(rows))]);
    assert_eq!(Vec::from_iter(records.iter().map(|it| directions(it)[0].unwrap()[0])), [10.0, 20.0, 30.0, 30.0]);
}

#[test]
fn companions_are_found_however_each_file_was_saved() {
    for (density, direction) in [
        ("12345w2021.txt", "12345d2021.txt.gz"),
        ("12345w2021.txt.gz", "12345d2021.txt"),
        ("12345w2021.csv", "12345d2021.txt"),
        ("12345w2021 (1).txt", "12345d2021.csv"),
        ("12345.data_spec.txt", "12345.swdir"),
        ("12345.data_spec", "12345.swdir.txt"),
    ] {
        let files = [(direction, historical("2021 03 04 05 40 30 30"))];
        let records = with_companions(density, &historical("2021 03 04 05 40 0.5 1.5"), &files);
        assert_eq!(directions(&records[0])[0].unwrap()[0], 30.0, "{density} with {direction}");
    }
}

#[test]
fn absent_companions_leave_a_plain_spread_about_the_mean_direction() {
    let file = |label: &str, pairs: &str| format!("#YY MM DD hh mm {label}_1 (freq_1) ... >\n2021 03 04 05 50 {pairs}");
    let files = [
        ("12345.swdir", file("alpha1", "90.0 (0.1) 100.0 (0.2)")),
        ("12345.swr1", file("r1", "0.50 (0.1) 999.00 (0.2)")),
        ("12345.swr2", file("r2", "0.30 (0.1) 0.30 (0.2)")),
    ];
    let records = with_companions("12345.data_spec", &realtime("2021 03 04 05 50 MM 1 (0.1) 2 (0.2)"), &files);
    assert_eq!(directions(&records[0]), [Some([90.0, 0.5, 90.0, 0.0]), Some([100.0, ASSUMED_R1, 100.0, 0.0])]);
}

#[test]
fn a_bad_companion_is_reported_under_its_own_name() {
    let text = historical("2021 03 04 05 40 0.5 1.5");
    let locked = parse_with_directions("12345w2021.txt", &text, &|_| Err(io::Error::other("locked")));
    assert_eq!(locked.unwrap_err().to_string(), "12345d2021.txt: cannot read this directional file: locked");
    for (values, start) in [("10 400", "12345d2021.txt, line 2:"), ("0.5 0.5", "12345j2021.txt, line 2:")] {
        let companion = historical(&format!("2021 03 04 05 40 {values}"));
        let error = parse_with_directions("12345w2021.txt", &text, &|_| Ok(companion.clone())).unwrap_err();
        assert!(error.to_string().starts_with(start), "{error}");
    }
}

#[test]
#[ignore = "needs NEAPTIDE_TEST_DATA"]
fn real_files_agree_with_reference_readers() {
    let data = std::env::var_os("NEAPTIDE_TEST_DATA").expect("NEAPTIDE_TEST_DATA names a folder");
    let folder = Path::new(&data).join("ndbc");
    let read = |name: &str| std::fs::read_to_string(folder.join(name));
    let expected = read("expected.csv").unwrap();
    assert!(expected.lines().count() > 1);
    for line in expected.lines().skip(1) {
        let fields: Vec<&str> = line.split(',').collect();
        let [file, index, time, height, period, _, _, alpha1, note] = fields[..] else { panic!("{line}") };
        let number = |field: &str| field.parse::<f64>().unwrap();
        let records = parse_with_directions(file, &read(file).unwrap(), &read).unwrap();
        let record = &records[index.parse::<usize>().unwrap()];
        assert_eq!(record.time, time);
        assert_eq!(record.spectrum.is_none(), note == "missing", "{line}");
        let Some(measured) = &record.spectrum else { continue };
        assert!((measured.significant_height() / number(height) - 1.0).abs() < 0.01, "{line}");
        let peak_period = measured.peak_period().unwrap();
        assert!((peak_period - number(period)).abs() < 0.001, "{line}");
        let peak = measured.frequencies.iter().position(|f| (f * peak_period - 1.0).abs() < 1e-3).unwrap();
        let from_deg = directions(record).get(peak).copied().flatten().map(|band| band[0]);
        assert_eq!(from_deg, alpha1.parse::<f64>().ok(), "{line}");
    }
}
