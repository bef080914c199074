//! `PATH=VALUE` changes to a scene.

use toml::Value;

use super::{Scene, parse::with_suggestion};
use crate::Error;

impl Scene {
    /// Applies one `PATH=VALUE`, such as `water.0.reflection=ssr`. The value is TOML, and a bare word is a string.
    pub fn set(&mut self, assignment: &str) -> Result<(), Error> {
        let fail = |problem: String| Error::Scene(format!("cannot set {assignment}: {problem}"));
        let (path, text) = assignment.split_once('=').ok_or_else(|| fail("it must be PATH=VALUE".into()))?;
        let keys: Vec<_> = path.trim().split('.').collect();
        let value = text.trim().parse().unwrap_or_else(|_| Value::String(text.trim().into()));

        // One key of a sea state goes over the rest as it would over a preset, so `beaufort` replaces `wind_speed`.
        let mut scene = self.clone();
        let body = if let ["water", index, "waves", _] = keys[..] { index.parse::<usize>().ok() } else { None };
        let waves = body.and_then(|index| Some((index, std::mem::take(&mut scene.water.get_mut(index)?.waves))));

        let mut tree = Value::try_from(&scene).map_err(|error| fail(error.to_string()))?;
        *place(&mut tree, &keys).map_err(fail)? = value;
        *self = tree.try_into().map_err(|error: toml::de::Error| fail(with_suggestion(error.message())))?;
        if let Some((index, before)) = waves {
            self.water[index].waves = self.water[index].waves.over(&before);
        }
        Ok(())
    }
}

/// Missing tables and lists are made, and a list may grow by one.
fn place<'a>(tree: &'a mut Value, keys: &[&str]) -> Result<&'a mut Value, String> {
    keys.iter().enumerate().try_fold(tree, |parent, (depth, key)| {
        let next_is_index = keys.get(depth + 1).is_some_and(|next| next.parse::<usize>().is_ok());
        let empty = if next_is_index { Value::Array(Vec::new()) } else { Value::Table(toml::Table::new()) };
        let path = keys[..depth].join(".");
        match parent {
            Value::Table(table) => Ok(table.entry(*key).or_insert(empty)),
            Value::Array(items) => {
                let count = items.len();
                let index = key.parse::<usize>().ok().filter(|index| *index <= count);
                let index = index
                    .ok_or_else(|| format!("`{path}` is a list of {count}, counted from 0, and has no `{key}`"))?;
                items.extend((index == count).then_some(empty));
                Ok(&mut items[index])
            }
            _ => Err(format!("`{path}` is one value, and has no `{key}`")),
        }
    })
}
