//! The `neaptide` command, run as a user runs it.

mod bench;
mod common;
mod failures;
mod inspect;
mod points;
mod probe;
mod render;
mod schema;
