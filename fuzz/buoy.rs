//! Buoy files. NUL bytes part the name, the spectrum and its four companions.

#![no_main]

use std::cell::RefCell;
use std::io::ErrorKind;

use neaptide::sim::buoy;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parts = RefCell::new(bytes.split(|byte| *byte == 0));
    let read = |_: &str| buoy::text(parts.borrow_mut().next().ok_or(ErrorKind::NotFound)?);
    let (Ok(name), Ok(text)) = (read(""), read("")) else { return };
    for spectrum in buoy::parse_with_directions(&name, &text, &read).iter().flatten().flat_map(|it| &it.spectrum) {
        assert!(spectrum.significant_height().is_finite());
    }
});
