//! What the schema does not say about a key: its place, its unit, a useful range and a value to start from.

/// A key, or `table.key` where one key has two meanings; the unit; the slider's ends; and the starting value as JSON.
type Row = (&'static str, &'static str, Option<(f64, f64)>, &'static str);

/// In the order that the form shows them. A slider's range is the useful one: any allowed value can be typed.
const ROWS: &[Row] = &[
    ("camera", "", None, ""),
    ("sky", "", None, ""),
    ("water", "", None, "[{}]"),
    ("light", "", None, "[{}]"),
    ("tide.range", "m", Some((0.0, 10.0)), "2"),
    ("range", "m", Some((1.0, 500.0)), "50"),
    ("zone.radius", "m", Some((1.0, 2000.0)), "100"),
    ("radius", "m", Some((0.01, 2.0)), "0.1"),
    ("spot", "", None, "{}"),
    ("direction", "", None, "[0, -1, 0]"),
    ("inner_deg", "°", Some((0.0, 90.0)), "0"),
    ("outer_deg", "°", Some((1.0, 90.0)), "45"),
    ("object", "", None, r#"[{"shape": "box"}]"#),
    ("bed", "", None, ""),
    ("floor", "", None, ""),
    ("fog", "", None, ""),
    ("render", "", None, ""),
    ("seed", "", None, "0"),
    ("wave_model", "", None, "2"),
    ("version", "", None, "1"),
    ("name", "", None, r#""Water""#),
    ("id", "", None, "0"),
    ("kind", "", None, ""),
    ("preset", "", None, ""),
    ("style", "", None, ""),
    ("reflection", "", None, ""),
    ("shape", "", None, ""),
    ("model", "", None, r#""builtin:ship""#),
    ("sun_elevation_deg", "°", Some((-20.0, 90.0)), "35"),
    ("sun_bearing_deg", "°", Some((0.0, 360.0)), "120"),
    ("haze", "", Some((0.0, 20.0)), "1"),
    ("cloud_cover", "", Some((0.0, 1.0)), "0"),
    ("cloud_velocity", "m/s", None, "[10, 0]"),
    ("moon_elevation_deg", "°", Some((-10.0, 90.0)), "25"),
    ("moon_bearing_deg", "°", Some((0.0, 360.0)), "120"),
    ("moon_phase", "", Some((0.0, 1.0)), "0.5"),
    ("radiance", "", Some((0.0, 2.0)), "[1, 1, 1]"),
    ("bed.file", "", None, r#""heights.png""#),
    ("columns", "", None, "1025"),
    ("file", "", None, r#""""#),
    ("intensity", "×", Some((0.01, 100.0)), "1"),
    ("sky.rotation_deg", "°", Some((0.0, 360.0)), "0"),
    ("position", "m", None, "[0, 0, 0]"),
    ("look_at", "m", None, "[0, 0, 0]"),
    ("rotation_deg", "°", None, "[0, 0, 0]"),
    ("resolution", "", None, "256"),
    ("origin", "m", None, "[-500, -500]"),
    ("bed.size", "m", None, "[1000, 1000]"),
    ("size", "m", None, "[1, 1, 1]"),
    ("heights", "m", None, "[-20, 20]"),
    ("scale", "×", Some((0.01, 100.0)), "1"),
    ("float", "", None, r#"{"density": 400}"#),
    ("mass", "kg", Some((1.0, 1e7)), "1000"),
    ("float.density", "kg/m³", Some((10.0, 3000.0)), "400"),
    ("spring", "m", None, "[0, 0]"),
    ("discharge", "m³/s", Some((0.1, 500.0)), "5"),
    ("water.course", "", None, r#"[{"position": [0, 2, -50], "width": 8}, {"position": [0, 0, 50], "width": 8}]"#),
    ("course", "", None, r#"{"speed": 4, "bearing_deg": 90}"#),
    ("speed", "m/s", Some((0.0, 20.0)), "4"),
    ("bearing_deg", "°", Some((0.0, 360.0)), "90"),
    ("waypoints", "m", None, "[[100, 0], [0, 100]]"),
    ("zone.velocity", "m/s", None, "[0, 0]"),
    ("velocity", "m/s", None, "[0, 0, 0]"),
    ("mask", "", None, "true"),
    ("mask_model", "", None, r#""builtin:ship""#),
    ("follow", "", None, "0"),
    ("fov_deg", "°", Some((5.0, 120.0)), "55"),
    ("camera.near", "m", Some((0.01, 2.0)), "0.05"),
    ("roll_deg", "°", Some((-180.0, 180.0)), "0"),
    ("ortho_height", "m", Some((1.0, 2000.0)), "50"),
    ("exposure", "×", Some((0.05, 20.0)), "2"),
    ("level", "m", Some((-20.0, 20.0)), "0"),
    ("bottom", "m", Some((-100.0, 20.0)), "-20"),
    ("tide", "", None, r#"{"range": 2, "period": 120}"#),
    ("period", "s", Some((10.0, 50_000.0)), "120"),
    ("high_at", "s", Some((0.0, 600.0)), "0"),
    ("density", "kg/m³", Some((900.0, 1300.0)), "1025"),
    ("start", "s", Some((0.0, 600.0)), "10"),
    ("duration", "s", Some((1.0, 600.0)), "20"),
    ("whitecaps", "×", Some((0.0, 4.0)), "1"),
    ("contact_foam", "×", Some((0.0, 4.0)), "1"),
    ("rain", "mm/h", Some((0.0, 100.0)), "10"),
    ("waves", "", None, ""),
    ("optics", "", None, ""),
    ("look", "", None, ""),
    ("emission", "", Some((0.0, 10.0)), "[1, 0.2, 0]"),
    ("glow", "×", Some((0.0, 6.0)), "1"),
    ("relief", "", Some((0.0, 2.0)), "0"),
    ("gloss", "×", Some((0.0, 1.0)), "1"),
    ("ripples", "×", Some((0.1, 2.0)), "1"),
    ("toon", "", Some((0.0, 1.0)), "0"),
    ("crust", "", Some((0.0, 1.0)), "0"),
    ("weed", "", Some((0.0, 1.0)), "0"),
    ("foam_color", "", Some((0.0, 1.0)), "[1, 1, 1]"),
    ("weather", "", None, r#"[{"start": 10, "duration": 20, "waves": {"beaufort": 7}}]"#),
    ("zone", "", None, r#"[{"radius": 100, "wave_scale": 0.2}]"#),
    ("centre", "m", None, "[0, 0]"),
    ("falloff", "m", Some((1.0, 1000.0)), "50"),
    ("wave_scale", "×", Some((0.0, 4.0)), "1"),
    ("current", "m/s", None, "[0, 0]"),
    ("swirl", "m/s", Some((-8.0, 8.0)), "0"),
    ("outline", "m", None, "[[-50, -50], [50, -50], [50, 50], [-50, 50]]"),
    ("fill", "m", None, "[0, 0]"),
    ("holes", "m", None, "[[[-10, -10], [10, -10], [10, 10], [-10, 10]]]"),
    ("width", "m", Some((1.0, 200.0)), "8"),
    ("mirror_priority", "", Some((0.0, 10.0)), "1"),
    ("wind_speed", "m/s", Some((0.0, 35.0)), "8"),
    ("beaufort", "", Some((0.0, 12.0)), "4"),
    ("significant_height", "m", Some((0.002, 15.0)), "1"),
    ("peak_period", "s", Some((0.2, 20.0)), "8"),
    ("buoy_file", "", None, r#""""#),
    ("record", "", None, "0"),
    ("measured", "", None, r#"{"frequencies": [0.08, 0.12, 0.2, 0.4], "densities": [0, 1.5, 0.3, 0]}"#),
    ("frequencies", "Hz", Some((0.02, 1.0)), "[0.1]"),
    ("densities", "m²/Hz", Some((0.0, 20.0)), "[1]"),
    ("directions", "", None, r#"[{"from_deg": 270, "r1": 0.8, "principal_deg": 270, "r2": 0}]"#),
    ("wind_from_deg", "°", Some((0.0, 360.0)), "270"),
    ("from_deg", "°", Some((0.0, 360.0)), "270"),
    ("spread_deg", "°", Some((5.0, 90.0)), "12"),
    ("r1", "", Some((0.0, 1.0)), "0.8"),
    ("principal_deg", "°", Some((0.0, 360.0)), "270"),
    ("r2", "", Some((0.0, 1.0)), "0"),
    ("fetch_km", "km", Some((0.01, 2000.0)), "100"),
    ("peak_enhancement", "", Some((1.0, 10.0)), "3.3"),
    ("floor.depth", "m", Some((1.0, 200.0)), "12"),
    ("depth", "m", Some((0.5, 500.0)), "20"),
    ("choppiness", "×", Some((0.0, 2.0)), "1"),
    ("swell", "", None, r#"[{"significant_height": 1, "peak_period": 12, "from_deg": 200}]"#),
    ("jerlov", "", None, ""),
    ("absorption", "/m", Some((0.0, 1.0)), "[0.34, 0.06, 0.04]"),
    ("scattering", "/m", Some((0.0, 1.0)), "[0.1, 0.1, 0.1]"),
    ("optics.color", "", Some((0.0, 0.2)), "[0.005, 0.04, 0.06]"),
    ("color", "", Some((0.0, 1.0)), "[0.7, 0.7, 0.7]"),
    ("optics.visibility", "m", Some((0.1, 100.0)), "15"),
    ("visibility", "m", Some((10.0, 200_000.0)), "30000"),
    ("height", "m", Some((1.0, 10_000.0)), "1200"),
    ("quality", "", None, ""),
    ("mirror_scale", "×", Some((0.05, 1.0)), "1"),
    ("auto_mirrors", "", None, "1"),
    ("caustics", "", None, "true"),
    ("light_shafts", "", None, "true"),
    ("spray", "", None, "true"),
];

/// How to show one key.
#[derive(Clone, Copy, Default)]
pub struct Hint {
    pub unit: &'static str,
    pub range: Option<(f64, f64)>,
    /// JSON, or empty. A list's is the list that an empty one grows into.
    pub start: &'static str,
}

/// The hint for a path such as `water.0.waves.depth`. The items of a list share the list's.
pub fn find(path: &str) -> Option<Hint> {
    let mut keys = path.rsplit('.').filter(|key| key.parse::<usize>().is_err());
    let (key, table) = (keys.next()?, keys.next().unwrap_or_default());
    let row = ROWS.iter().find(|row| row.0 == key || row.0.split_once('.') == Some((table, key)));
    row.map(|&(_, unit, range, start)| Hint { unit, range, start })
}

/// Sorts keys. Those without a row come last.
pub fn rank(key: &str) -> usize {
    ROWS.iter().position(|row| row.0 == key).unwrap_or(ROWS.len())
}

#[cfg(test)]
mod tests {
    use super::super::schema::Kind;
    use super::*;

    fn gaps(path: &str, kind: &Kind, found: &mut Vec<String>) {
        match kind {
            Kind::Flag | Kind::Choice(_) => {}
            Kind::Unknown => found.push(format!("{path} has no widget")),
            Kind::Table(fields) => {
                for field in fields {
                    let path = format!("{path}.{}", field.key);
                    if field.about.is_empty() {
                        found.push(format!("{path} has no description"));
                    }
                    gaps(&path, &field.kind, found);
                }
            }
            _ => {
                if find(path).is_none_or(|hint| serde_json::from_str::<serde_json::Value>(hint.start).is_err()) {
                    found.push(format!("{path} has no row with a starting value"));
                }
                if let Kind::List(item) = kind {
                    gaps(&format!("{path}.0"), item, found);
                }
            }
        }
    }

    #[test]
    fn every_setting_has_a_widget_a_description_and_a_row() {
        let mut found = Vec::new();
        gaps("scene", &Kind::of_scene(), &mut found);
        assert!(found.is_empty(), "{found:#?}");
    }
}
