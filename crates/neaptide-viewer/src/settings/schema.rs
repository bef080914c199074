//! The scene's JSON Schema, reduced to what a form needs.

use neaptide_stage::Scene;
use serde_json::Value;

use super::hints;

/// One key of a table.
pub struct Field {
    pub key: String,
    pub about: String,
    /// Leaving it out means something other than any value.
    pub optional: bool,
    pub kind: Kind,
}

/// What a key holds.
pub enum Kind {
    Flag,
    Number,
    Count,
    Text,
    /// Each name, with its description.
    Choice(Vec<(String, String)>),
    /// This many numbers.
    Vector(usize),
    List(Box<Kind>),
    Table(Vec<Field>),
    /// A shape of schema that has no widget.
    Unknown,
}

impl Kind {
    pub fn of_scene() -> Self {
        let schema = Scene::json_schema();
        Self::read(&schema, &schema)
    }

    fn read(root: &Value, schema: &Value) -> Self {
        if let Some(target) = schema["$ref"].as_str().and_then(|path| root.pointer(path.trim_start_matches('#'))) {
            return Self::read(root, target);
        }
        if let Some(given) = members(&schema["anyOf"]).find(|member| member["type"] != "null") {
            return Self::read(root, given);
        }
        let choices = choices(schema);
        if !choices.is_empty() {
            return Self::Choice(choices);
        }
        match types(schema).find(|name| *name != "null") {
            Some("boolean") => Self::Flag,
            Some("number") => Self::Number,
            Some("integer") => Self::Count,
            Some("string") => Self::Text,
            Some("array") => match (Self::read(root, &schema["items"]), schema["maxItems"].as_u64()) {
                (Self::Number, Some(count)) if schema["minItems"] == count => Self::Vector(count as usize),
                (item, _) => Self::List(Box::new(item)),
            },
            Some("object") => {
                let properties = schema["properties"].as_object().into_iter().flatten();
                // `$schema` is for editors, and is no setting.
                let settings = properties.filter(|(key, _)| !key.starts_with('$'));
                let mut fields: Vec<_> = settings.map(|(key, schema)| Field::read(root, key, schema)).collect();
                fields.sort_by_key(|field| hints::rank(&field.key));
                Self::Table(fields)
            }
            _ => Self::Unknown,
        }
    }

    /// The keys of a table, or of each table in a list.
    pub fn fields(&self) -> &[Field] {
        match self {
            Self::Table(fields) => fields,
            Self::List(item) => item.fields(),
            _ => &[],
        }
    }

    /// The choices at the end of a path of keys.
    pub fn choices_at(&self, keys: &[&str]) -> &[(String, String)] {
        match (self, keys) {
            (Self::Choice(choices), []) => choices,
            (_, [key, rest @ ..]) => match self.fields().iter().find(|field| field.key == *key) {
                Some(field) => field.kind.choices_at(rest),
                None => &[],
            },
            _ => &[],
        }
    }
}

impl Field {
    fn read(root: &Value, key: &str, schema: &Value) -> Self {
        let optional = members(&schema["anyOf"]).chain([schema]).flat_map(types).any(|name| name == "null");
        Self { key: key.to_owned(), about: about(schema), optional, kind: Kind::read(root, schema) }
    }
}

fn members(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn types(schema: &Value) -> impl Iterator<Item = &str> {
    members(&schema["type"]).chain([&schema["type"]]).filter_map(Value::as_str)
}

/// Doc comments break their lines for the source's width, and bracket the names that they link to.
fn about(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ").replace("[`", "`").replace("`]", "`")
}

fn choices(schema: &Value) -> Vec<(String, String)> {
    let mut choices = Vec::new();
    for member in members(&schema["oneOf"]).chain([schema]) {
        let names = members(&member["enum"]).chain([&member["const"]]).filter_map(Value::as_str);
        choices.extend(names.map(|name| (name.to_owned(), about(member))));
    }
    choices
}
