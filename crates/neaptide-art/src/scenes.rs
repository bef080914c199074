//! The scenes that need no files.

const SCENES: [(&str, &str); 19] = [
    ("island", include_str!("../scenes/island.toml")),
    ("lake", include_str!("../scenes/lake.toml")),
    ("ripples", include_str!("../scenes/ripples.toml")),
    ("open-sea", include_str!("../scenes/open-sea.toml")),
    ("ship", include_str!("../scenes/ship.toml")),
    ("valley", concat!(include_str!("../scenes/valley-world.toml"), include_str!("../scenes/valley.toml"))),
    ("surf", concat!(include_str!("../scenes/valley-world.toml"), include_str!("../scenes/surf.toml"))),
    ("falls", include_str!("../scenes/falls.toml")),
    ("golden-hour", include_str!("../scenes/golden-hour.toml")),
    ("storm", include_str!("../scenes/storm.toml")),
    ("gale", include_str!("../scenes/gale.toml")),
    ("barrel", include_str!("../scenes/barrel.toml")),
    ("toon", include_str!("../scenes/toon.toml")),
    ("lava", include_str!("../scenes/lava.toml")),
    ("night", include_str!("../scenes/night.toml")),
    ("harbour", include_str!("../scenes/harbour.toml")),
    ("aerial", include_str!("../scenes/aerial.toml")),
    ("half-submerged", include_str!("../scenes/half-submerged.toml")),
    ("underwater", include_str!("../scenes/underwater.toml")),
];

/// The names of the built-in scenes.
pub const SCENE_NAMES: &[&str] = &{
    let (mut names, mut index) = ([""; SCENES.len()], 0);
    while index < names.len() {
        names[index] = SCENES[index].0;
        index += 1;
    }
    names
};

/// The named scene, as TOML.
pub fn scene_text(name: &str) -> Option<&'static str> {
    SCENES.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}
