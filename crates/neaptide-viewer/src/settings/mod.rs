//! The scene as a tree of JSON values, and what its schema says about each.

pub mod edit;
pub mod hints;
pub mod schema;
