//! `neaptide schema`.

use std::io::{self, Write};

use anyhow::Result;
use neaptide_stage::Scene;
use serde_json::Value;

const INTRODUCTION: &str = "\
# Settings

Every key of a scene file. [Scenes](scenes.md) has the ranges and examples. `N` is a place in a list, from 0, and a dash
means that the key may be left out. `neaptide schema --markdown` writes this page from the doc comments of the settings.
";

#[derive(clap::Args)]
pub struct Options {
    /// Print every key with its type, default and meaning, as a Markdown page
    #[arg(long)]
    markdown: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let schema = Scene::json_schema();
    let text = if options.markdown {
        let sections = Page { root: &schema, described: Vec::new() }.sections("", &schema);
        format!("{INTRODUCTION}{sections}")
    } else {
        format!("{schema:#}\n")
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

struct Page<'a> {
    root: &'a Value,
    /// Each definition that has a section, and the path where it was first met, which is its heading.
    described: Vec<(&'a str, String)>,
}

impl<'a> Page<'a> {
    /// The section of a table or a choice, followed by those of the definitions that it is the first to use.
    fn sections(&mut self, path: &str, schema: &'a Value) -> String {
        let heading = if path.is_empty() { "Top level".to_owned() } else { format!("`{path}`") };
        let mut text = format!("\n## {heading}\n\n{}\n\n", description(schema));
        let Some(properties) = schema["properties"].as_object() else {
            text += "| Value | Meaning |\n|---|---|\n";
            for choice in members(&schema["oneOf"]) {
                text += &format!("| `{}` | {} |\n", choice["const"], description(choice));
            }
            return text;
        };
        text += "| Key | Type | Default | Meaning |\n|---|---|---|---|\n";
        let mut later = String::new();
        for (key, field) in properties {
            let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
            let kind = self.kind(&path, field, &mut later);
            let default = match &field["default"] {
                _ if members(&schema["required"]).any(|name| name.as_str() == Some(key.as_str())) => "Required".into(),
                Value::Null | Value::Object(_) => "-".into(),
                value => format!("`{}`", value.to_string().replace(',', ", ")),
            };
            text += &format!("| `{key}` | {kind} | {default} | {} |\n", description(field));
        }
        text + &later
    }

    /// Names a key's type. A definition that is new adds its sections to `later`.
    fn kind(&mut self, path: &str, schema: &'a Value, later: &mut String) -> String {
        if let Some(given) = members(&schema["anyOf"]).find(|member| member["type"] != "null") {
            return self.kind(path, given, later);
        }
        if let Some(reference) = schema["$ref"].as_str() {
            let root = self.root;
            let definition = &root["$defs"][reference.trim_start_matches("#/$defs/")];
            let known = self.described.iter().find(|(name, _)| *name == reference).map(|(_, first)| first.clone());
            if known.is_none() {
                self.described.push((reference, path.to_owned()));
                later.push_str(&self.sections(path, definition));
            }
            let anchor = known.as_deref().unwrap_or(path).to_lowercase().replace('.', "");
            return format!("[{}](#{anchor})", if definition["type"] == "object" { "table" } else { "choice" });
        }
        match schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or("any") {
            "array" => {
                let item = self.kind(&format!("{path}.N"), &schema["items"], later);
                schema["maxItems"].as_u64().map_or(format!("list of {item}"), |count| format!("{count} × {item}"))
            }
            name => name.to_owned(),
        }
    }
}

fn members(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// On one line, without the brackets of Rust's links.
fn description(schema: &Value) -> String {
    let text = schema["description"].as_str().unwrap_or_default();
    text.replace('\n', " ").replace("[`", "`").replace("`]", "`").replace('|', "\\|")
}
