//! The settings as text to take away.

use serde_json::{Value, json};

use crate::document::Document;

/// A language to write the settings in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Toml,
    TypeScript,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Toml => "toml",
            Self::TypeScript => "ts",
        }
    }

    pub fn write(self, document: &Document) -> Result<String, String> {
        match self {
            Self::Toml => document.scene().to_toml().map_err(|error| error.to_string()),
            Self::TypeScript => Ok(snippet(document)),
        }
    }
}

fn snippet(document: &Document) -> String {
    let scene = document.scene();
    let options = json!({ "seed": scene.seed, "sky": scene.sky, "render": scene.render });
    let mut text = format!(
        "import {{ createWater }} from \"neaptide/three\";\n\nconst water = await createWater({});\n",
        literal(&options, "")
    );
    for (given, loaded) in scene.water.iter().zip(document.stage().world().bodies()) {
        // A page has no files beside it, so a buoy's spectrum is written out.
        let mut seas = given.weather.iter().map(|change| &change.waves).chain([&given.waves]);
        let body = if seas.any(|waves| waves.buoy_file.is_some()) { loaded.settings() } else { given };
        text += &format!("water.add({});\n", literal(&json!(body), ""));
    }
    text
}

/// JSON as people write it in a script: bare keys, and lists on one line.
fn literal(value: &Value, indent: &str) -> String {
    match value {
        Value::Object(table) if !table.is_empty() => {
            let inner = format!("{indent}  ");
            let lines: Vec<_> =
                table.iter().map(|(key, it)| format!("{inner}{key}: {},", literal(it, &inner))).collect();
            format!("{{\n{}\n{indent}}}", lines.join("\n"))
        }
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| literal(item, indent)).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use neaptide_stage::{Scene, Stage};

    use super::*;

    #[test]
    fn exports_hold_the_edits_and_the_camera() {
        let mut document = Document::new("open-sea".into(), Stage::open("open-sea", &[]).unwrap());
        document.draft["water"][0]["waves"]["wind_speed"] = json!(7.25);
        document.apply();
        let mut camera = document.camera();
        camera.position[0] = 0.1 + 0.2;
        document.move_camera(camera);

        let read = Scene::parse("export.toml", &Format::Toml.write(&document).unwrap()).unwrap();
        assert_eq!(read, document.scene());
        assert_eq!(read.camera, camera);
        let snippet = Format::TypeScript.write(&document).unwrap();
        assert!(snippet.contains("water.add({") && snippet.contains("    wind_speed: 7.25,\n"), "{snippet}");
    }
}
