//! What holds for any file.

use image::ImageFormat;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::exporters::{KTX2, with_ktx2};
use super::{TRIANGLE, add, file_with, load_bytes, primitive, textured};
use crate::testing::{damaged, seeded};

/// JSON with each integer written in the next of the styles.
fn written(value: &Value, styles: &mut impl Iterator<Item = &'static str>) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(|it| written(it, styles))).join(", ")),
        Value::Object(members) => {
            let members = members.iter().map(|(key, it)| format!("{key:?}:\n{}", written(it, styles)));
            format!("{{{}}}", Vec::from_iter(members).join(","))
        }
        Value::Number(number) if number.is_u64() => format!("{number}{}", styles.next().unwrap()),
        _ => value.to_string(),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_mesh_loads_whole_however_its_integers_are_written(
        corners in prop::collection::vec(prop::array::uniform3(-1e4..1e4_f32), 3..20),
        triangles in prop::collection::vec(any::<[Index; 3]>(), 1..20),
        (component, size) in select(&[(5121, 1), (5123, 2), (5125, 4)][..]),
        styles in prop::collection::vec(select(&["", ".0", ".000", "e0", ".0E+0"][..]), 1..9),
    ) {
        let indices: Vec<usize> = triangles.as_flattened().iter().map(|it| it.index(corners.len())).collect();
        let bytes: Vec<u8> = indices.iter().flat_map(|it| it.to_le_bytes().into_iter().take(size)).collect();
        let mut file = file_with(corners.as_flattened());
        primitive(&mut file)["indices"] = add(&mut file, "SCALAR", component, indices.len(), &bytes);
        primitive(&mut file)["mode"] = json!(4);
        let model = load_bytes(written(&file, &mut styles.into_iter().cycle()).as_bytes()).unwrap();
        let mesh = &model.meshes[0];
        let found = mesh.indices.iter().map(|index| mesh.vertices[*index as usize].position);
        prop_assert_eq!(Vec::from_iter(found), Vec::from_iter(indices.iter().map(|index| corners[*index])));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_file_is_refused_or_is_safe_to_draw(
        file in select(vec![file_with(&TRIANGLE), textured(2, ImageFormat::Png), with_ktx2(KTX2[0]), with_ktx2(KTX2[1])]),
        harm: Vec<(Index, u8)>,
    ) {
        let Ok(model) = load_bytes(&damaged(file.to_string().as_bytes(), &harm)) else { return Ok(()) };
        for mesh in &model.meshes {
            prop_assert!(mesh.material < model.materials.len() && mesh.indices.len().is_multiple_of(3));
            prop_assert!(mesh.indices.iter().all(|index| (*index as usize) < mesh.vertices.len()));
        }
        prop_assert!(model.bounds().is_none_or(|(min, max)| min.is_finite() && max.is_finite()));
    }
}
