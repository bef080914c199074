//! Properties of the reader of points, over more lists than the command could be started for.

#[path = "../../src/points.rs"]
mod reader;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_list_keeps_its_points_however_it_is_saved(
        points in prop::collection::vec(prop::array::uniform2(-1e7..1e7_f64), 0..9),
        (separator, mark) in select(&[(",", "."), (" , ", "."), (";", ","), (";", "."), ("\t", ","), ("\t", ".")][..]),
        (title, quote, end) in ("(\u{feff})?(Survey\n)?", "\"?", "\r\n|\n|\r"),
    ) {
        let line = |cells: [String; 3]| cells.map(|cell| format!("{quote}{cell}{quote}")).join(separator) + &end;
        let number = |value: f64| value.to_string().replace('.', mark);
        let rows: String = points.iter().map(|[x, z]| line([number(*z), "buoy".into(), number(*x)])).collect();
        let found = reader::parse(&format!("{title}{}{rows}", line(["Z", "name", "x"].map(String::from)))).unwrap();
        prop_assert_eq!(Vec::from_iter(found.iter().map(|point| point.to_array())), points);
    }

    #[test]
    fn any_rows_give_no_more_points_than_lines_or_name_a_line(rows in "[0-9,,;.e\"é\n\n\r #-]{0,40}") {
        match reader::parse(&format!("x,z\n{rows}")) {
            Ok(points) => prop_assert!(points.len() <= rows.split(['\n', '\r']).count()),
            Err(error) => prop_assert!(error.to_string().starts_with("line "), "{error}"),
        }
    }
}
