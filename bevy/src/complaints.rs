//! Logs an error once, though its cause comes back in every frame.

use std::collections::HashMap;
use std::fmt::Display;

use bevy::prelude::*;

/// The standing errors of one system, by what they are about.
#[derive(Default)]
pub(crate) struct Complaints(HashMap<(&'static str, Option<Entity>), String>);

impl Complaints {
    /// Logs an error unless it is the same as the last for this component or resource.
    pub fn check<T, E: Display>(
        &mut self,
        name: &'static str,
        entity: Option<Entity>,
        result: Result<T, E>,
    ) -> Option<T> {
        let problem = match result {
            Ok(value) => {
                self.0.remove(&(name, entity));
                return Some(value);
            }
            Err(problem) => problem.to_string(),
        };
        if self.0.get(&(name, entity)) != Some(&problem) {
            let owner = entity.map(|entity| format!(" of entity {entity}")).unwrap_or_default();
            error!("{name}{owner}: {problem}");
            self.0.insert((name, entity), problem);
        }
        None
    }
}
