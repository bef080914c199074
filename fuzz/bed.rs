//! Height maps. The first byte picks the name and the keys.

#![no_main]

use neaptide_stage::{Files, Scene, Stage};

const KINDS: [(&str, &str); 6] = [
    ("map", ""),
    ("map", "heights = [-9, 9]"),
    ("map", "encoding = 'terrarium'"),
    ("map.raw", "heights = [0, 9]"),
    ("map.r16", "heights = [0, 9]\ncolumns = 3"),
    ("map.r32", ""),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((kind, bytes)) = bytes.split_first() else { return };
    let (name, keys) = KINDS[usize::from(*kind) % KINDS.len()];
    let bed = format!("file = '{name}'\norigin = [0, 0]\nsize = [9, 9]\nresolution = 9\n{keys}");
    let text = format!("version = 1\n[[object]]\nshape = 'box'\nfloat.mass = 1\n[bed]\n{bed}");
    let files = Files::Memory([(name.into(), bytes.into())].into());
    if let Ok(stage) = Stage::new(Scene::parse("a.toml", &text).unwrap(), files) {
        assert!(stage.bed().unwrap().heights.iter().all(|height| height.is_finite()));
    }
});
