//! Changes to the tree that touch more than one value.

use neaptide::Waves;
use serde_json::{Value, json};

use super::hints;
use super::schema::Kind;

/// The value that a key takes when nothing suggests a better one.
pub fn start(path: &str, kind: &Kind) -> Value {
    let hinted = hints::find(path).and_then(|hint| serde_json::from_str::<Value>(hint.start).ok());
    match (kind, hinted) {
        (Kind::Choice(choices), _) => json!(choices.first().map(|choice| &choice.0)),
        (_, Some(value)) => value,
        (Kind::Flag, _) => json!(true),
        (Kind::Number | Kind::Count, _) => json!(1),
        (Kind::Text, _) => json!(""),
        (Kind::Vector(count), _) => json!(vec![0.0; *count]),
        (Kind::List(_), _) => json!([]),
        (Kind::Table(_) | Kind::Unknown, _) => json!({}),
    }
}

/// Sets a key of the table at `path`, and drops or adds the keys that cannot stay as they are beside it.
pub fn set(path: &str, table: &mut Value, key: &str, value: Value) {
    if path.ends_with(".waves")
        && let Some(waves) = over(table, key, &value)
    {
        *table = waves;
        return;
    }
    match key {
        "shape" => unset(table, &["model"]),
        "model" if path.starts_with("object.") => unset(table, &["shape", "size"]),
        "kind" if value == "ocean" => unset(table, &["outline", "fill", "course", "spring", "discharge"]),
        "kind" if value == "river" => {
            unset(table, &["outline", "fill", "holes", "level"]);
            if table["course"].is_null() && table["spring"].is_null() {
                table["course"] = start("water.course", &Kind::Unknown);
            }
        }
        "kind" => {
            unset(table, &["course", "spring", "discharge"]);
            if table["outline"].is_null() && table["fill"].is_null() {
                table["outline"] = start("outline", &Kind::Unknown);
            }
        }
        "spring" => unset(table, &["course", "bottom"]),
        "course" if path.starts_with("water.") => unset(table, &["spring", "discharge"]),
        "fill" => unset(table, &["outline"]),
        _ => {}
    }
    table[key] = value;
}

fn over(waves: &Value, key: &str, value: &Value) -> Option<Value> {
    let before: Waves = serde_json::from_value(waves.clone()).ok()?;
    let change: Waves = serde_json::from_value(json!({ key: value })).ok()?;
    serde_json::to_value(change.over(&before)).ok()
}

/// Leaves keys out of a table.
pub fn unset(table: &mut Value, keys: &[&str]) {
    if let Some(table) = table.as_object_mut() {
        table.retain(|key, _| !keys.contains(&key.as_str()));
    }
}

/// Makes a list longer, with an item that is likely to be allowed after the last.
pub fn grow(path: &str, item: &Kind, items: &mut Vec<Value>) {
    let (Some(first), Some(last)) = (items.first(), items.last()) else {
        match start(path, item) {
            Value::Array(start) => *items = start,
            one => items.push(one),
        }
        return;
    };
    let number = |value: &Value| value.as_f64().unwrap_or_default();
    let mut next = last.clone();
    match path.rsplit('.').next() {
        Some("weather") => next["start"] = json!(number(&last["start"]) + 2.0 * number(&last["duration"])),
        Some("frequencies") => next = json!(number(last) * 1.1),
        Some("outline") => {
            let middle = |axis: usize| f64::midpoint(number(&first[axis]), number(&last[axis]));
            next = json!([middle(0), middle(1)]);
        }
        _ => {}
    }
    items.push(next);
}

/// Gives a body a preset, and drops the keys that would hide it. The wind keeps its bearing.
pub fn use_preset(body: &mut Value, preset: &str) {
    let bearing = body["waves"]["wind_from_deg"].clone();
    body["waves"] = json!({ "wind_from_deg": bearing });
    body["optics"] = json!({});
    body["preset"] = json!(preset);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_of_kind_replaces_the_shape() {
        let mut body = json!({ "kind": "lake", "level": 7.0, "fill": [0.0, 0.0] });
        for (kind, keys) in
            [("river", vec!["kind", "course"]), ("lake", vec!["kind", "outline"]), ("ocean", vec!["kind"])]
        {
            set("water.0", &mut body, "kind", json!(kind));
            assert_eq!(body.as_object().unwrap().len(), keys.len(), "{body}");
            assert!(keys.iter().all(|key| !body[*key].is_null()), "{body}");
        }
    }

    #[test]
    fn another_way_to_describe_the_sea_replaces_its_rivals() {
        let mut waves = json!({ "wind_speed": 9.0, "fetch_km": 40.0, "depth": 12.0 });
        set("water.0.waves", &mut waves, "significant_height", json!(2.0));
        assert_eq!(waves, json!({ "significant_height": 2.0, "depth": 12.0 }));
        set("water.0.waves", &mut waves, "peak_period", json!(7.0));
        set("water.0.waves", &mut waves, "beaufort", json!(3.0));
        assert_eq!(waves, json!({ "beaufort": 3.0, "depth": 12.0 }));
    }
}
