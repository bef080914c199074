//! Lists of points.

#![no_main]

#[path = "../crates/neaptide-cli/src/points.rs"]
mod points;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = points::parse(&neaptide_stage::decode_text(bytes));
});
