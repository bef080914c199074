//! glTF and GLB files, with what they embed.

#![no_main]

use std::io::ErrorKind;

use neaptide_stage::Model;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(model) = Model::from_gltf(bytes, &|_| Err(ErrorKind::NotFound.into())) {
        assert!(model.bounds().is_none_or(|(min, max)| min.is_finite() && max.is_finite()));
    }
});
