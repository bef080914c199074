//! Every test is in this one program, with the examples' scenes, because linking Bevy is slow.

// Two examples share their scenery.
#![allow(clippy::duplicate_mod)]

mod diving;
mod effects;
mod examples;
mod falls;
mod headless;
#[allow(dead_code)]
mod manual;
mod plain;
mod studio;

#[allow(dead_code)]
#[path = "../../examples/lake.rs"]
mod lake;
#[allow(dead_code)]
#[path = "../../examples/ocean.rs"]
mod ocean;
#[allow(dead_code)]
#[path = "../../examples/server.rs"]
mod server;
#[allow(dead_code)]
#[path = "../../examples/split_screen.rs"]
mod split_screen;
