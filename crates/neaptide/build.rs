//! Links the shaders, and writes the Rust that lays out their inputs.

fn main() {
    let shaders = neaptide_build::Shaders::link(&[
        ("fields::waves::fft", &[]),
        ("fields::waves::mips", &[]),
        ("fields::whitecaps::step", &[]),
        ("fields::wakes::field", &[]),
        ("fields::ripples::solve", &[]),
        ("fields::caustics::splat", &[]),
        ("scene::copy", &[]),
        ("scene::copy", &["multisampled"]),
        ("scene::copy", &["multisampled", "resolved"]),
        ("scene::emission", &[]),
        ("scene::summary", &[]),
        ("surface::tiles", &[]),
        ("surface::tiles", &["coast"]),
        ("surface::segments", &[]),
        ("surface::sheets", &[]),
        ("surface::crests", &[]),
        ("surface::lips", &[]),
        ("overlays::falls::sheet", &[]),
        ("overlays::falls::mist", &[]),
        ("overlays::falls::wet", &[]),
        ("overlays::blank", &[]),
        ("overlays::banks", &[]),
        ("overlays::sand", &[]),
        ("overlays::submerged::waterline", &[]),
        ("overlays::submerged::shafts", &[]),
        ("overlays::submerged::fog", &[]),
        ("overlays::spray::spindrift", &[]),
        ("overlays::spray::placing", &[]),
        ("overlays::spray::surf", &[]),
        ("overlays::spray::droplets", &[]),
        ("map::paint", &[]),
        ("probe::probe", &[]),
    ]);
    neaptide_build::write("shaders.rs", &(shaders.types() + &shaders.groups()));
}
