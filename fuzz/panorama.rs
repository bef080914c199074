//! Radiance files.

#![no_main]

use neaptide::Panorama;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Panorama::from_hdr(bytes);
});
