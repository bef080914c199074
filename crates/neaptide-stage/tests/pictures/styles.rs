//! Styles, coverings, a body's own light, and hooks.

use glam::{DVec3, Vec3, Vec4};
use neaptide::{Error, Hook};

use crate::{BLACK_MIRROR, GPU, Radiance, Shot, greatest, mean, renderer, unlit_box};

pub fn compiled(wgsl: &str) -> Result<Hook, Error> {
    pollster::block_on(Hook::compile(&GPU.device, wgsl))
}

pub fn hooked(shot: &Shot, hook: &Hook) -> Radiance {
    let (stage, mut renderer) = (shot.stage(), renderer());
    let body = stage.world().bodies().next().unwrap().id();
    renderer.water().set_hook(body, Some(hook.clone())).unwrap();
    let drawn = renderer.draw(&stage, &shot.scene.camera, shot.size, shot.time);
    renderer.water().set_hook(body, None).unwrap();
    drawn.map(|_| Radiance(GPU.radiance(&renderer).unwrap())).unwrap()
}

fn apart(a: &Radiance, b: &Radiance) -> f64 {
    mean(a.pixels().zip(b.pixels()).map(|((_, a), (_, b))| f64::from(a.distance(b))))
}

fn pool() -> Shot {
    Shot::new(BLACK_MIRROR).set("water.0.reflection=sky").seen_from_above(0.0, 20.0, 50.0).sized(128, 96)
}

fn shallows() -> Shot {
    let bed = format!("{}rotation_deg = [0, 0, 12]\n", unlit_box([200.0, 1.0, 200.0], [0.0, -3.0, 0.0], [0.6; 3]));
    Shot::new(&format!("[[water]]\nreflection = 'sky'\nwaves = {{ wind_speed = 5 }}\n{bed}"))
        .seen_from([0.0, 12.0, 12.0], [0.0; 3], 60.0)
        .sized(128, 96)
}

#[test]
fn emission_is_the_radiance_of_water_in_the_dark_from_above_and_from_within() {
    let shot = pool().set("sky.radiance=[0, 0, 0]").set("water.0.emission=[8, 1.5, 0]");
    for shot in [shot.seen_from([0.0, -20.0, 0.0], [9.0, -20.0, 0.0], 50.0), shot] {
        let seen = shot.radiance().middle();
        assert!(seen.abs_diff_eq(Vec3::new(8.0, 1.5, 0.0), 0.02), "{seen}");
    }
}

#[test]
fn lava_has_a_dark_crust_and_bright_cracks_and_lights_its_bank() {
    let wall = "[[object]]\nshape = 'box'\nsize = [40, 6, 2]\nposition = [0, 0, -12]\n";
    let shot = Shot::new(&format!("{BLACK_MIRROR}{wall}")).set("sky.radiance=[0.02, 0.02, 0.02]");
    let lava = shot.set("water.0.preset=lava").set("water.0.optics={}");
    let above = lava.seen_from_above(100.0, 20.0, 60.0).radiance();
    let share = |test: fn(f32) -> bool| mean(above.pixels().map(|(_, color)| f64::from(test(color.x))));
    let (dark, bright) = (share(|red| red < 0.3), share(|red| red > 1.0));
    assert!((0.5..0.9).contains(&dark) && (0.05..0.35).contains(&bright), "{dark} is dark and {bright} bright");

    let [unlit, lit] = [shot, lava].map(|shot| {
        let shot = shot.seen_from([0.0, 3.0, 0.0], [0.0, 1.0, -11.0], 50.0);
        shot.radiance().at(shot.project(DVec3::new(0.0, 1.0, -11.0)))
    });
    assert!(lit.x > 5.0 * unlit.x && lit.x > 2.0 * lit.y, "{unlit} by water and {lit} by lava");
}

#[test]
fn weed_covers_about_its_share() {
    for share in [0.25, 0.5, 0.8] {
        let radiance = pool().seen_from_above(0.0, 100.0, 60.0).set(&format!("water.0.look.weed={share}")).radiance();
        let green = mean(radiance.pixels().map(|(_, color)| f64::from(color.y > 1.8 * color.z)));
        assert!((green - share).abs() < 0.25, "{green} for {share}");
    }
}

#[test]
fn foam_takes_its_colour() {
    let sea = "[sky]\nmodel = 'uniform'\n[[water]]\nwaves = { wind_speed = 20 }\nlook = { foam_color = [1, 0, 0] }\n";
    let radiance = Shot::new(sea).set("water.0.reflection=sky").seen_from_above(0.0, 80.0, 90.0).radiance();
    assert!(radiance.red_pixels().len() > 500 && greatest(radiance.greens()) < 0.2);
}

#[test]
fn a_style_is_a_set_of_plain_settings_and_weather_blends_two() {
    let shot = shallows();
    let [natural, toon] = ["natural", "toon"].map(|style| shot.set(&format!("water.0.style={style}")).radiance());
    assert_eq!(apart(&natural, &shot.radiance()), 0.0);
    assert_eq!(apart(&toon, &shot.set("water.0.look={ toon = 1, ripples = 0.3 }").radiance()), 0.0);
    let half = shot.set("water.0.weather=[{ start = -5, duration = 10, style = 'toon' }]").radiance();
    let whole = apart(&natural, &toon);
    assert!(whole > 0.05 && [&natural, &toon].iter().all(|end| (0.3..0.7).contains(&(apart(end, &half) / whole))));
}

#[test]
fn toon_is_an_ordinary_hook() {
    let source = include_str!("../../../neaptide/src/material/toon.wesl").replace("fn toon(", "fn water_material(");
    let lines: Vec<_> = source.lines().filter(|line| !line.starts_with("import")).collect();
    let own = hooked(&shallows().set("water.0.look.ripples=0.3"), &compiled(&lines.join("\n")).unwrap());
    let error = apart(&own, &shallows().set("water.0.style=toon").radiance());
    assert!(error < 1e-3, "{error}");
}

#[test]
fn a_hook_has_its_uniforms_its_texture_and_any_name() {
    // The library has a `PI`, a `view`, a `foam` and a `pixel_width` of its own.
    let wgsl = "\u{feff}const PI = 3.0; struct view { foam: f32 } /* fn water_material /* nested */ */\r\n\
        fn foam(at: WaterFragment) -> f32 { return view(at.depth).foam; } // fn water_material\r\n\
        fn pixel_width(at: WaterFragment) -> f32 { return at.pixel_width; }\n\
        fn water_color(at: WaterFragment, material: WaterMaterial) -> vec3f {\n\
            let texel = textureSample(water_texture, water_sampler, at.flow).g;\n\
            return vec3(water_uniform(15).w * PI + texel + material.foam, foam(at), pixel_width(at));\n\
        }";
    let mut hook = compiled(wgsl).unwrap();
    let mut shot = pool();
    shot.scene.object = Shot::new(&unlit_box([90.0, 1.0, 90.0], [0.0, -2.5, 0.0], [1.0; 3])).scene.object;
    let pixel = 2.0 * 20.0 * 25f32.to_radians().tan() / 96.0;
    hook.uniforms[15] = Vec4::W * 0.25;
    assert!(hooked(&shot, &hook).middle().abs_diff_eq(Vec3::new(0.75, 2.0, pixel), 0.01));

    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: Default::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    };
    let texture = GPU.device.create_texture(&descriptor);
    GPU.queue.write_texture(texture.as_image_copy(), &[0, 255, 0, 0], Default::default(), texture.size());
    hook.texture = Some(texture.create_view(&Default::default()));
    assert!((hooked(&shot, &hook).middle().x - 1.75).abs() < 0.01);

    let integers = wgpu::TextureDescriptor { format: wgpu::TextureFormat::R32Uint, ..descriptor };
    hook.texture = Some(GPU.device.create_texture(&integers).create_view(&Default::default()));
    let body = shot.stage().world().bodies().next().unwrap().id();
    assert!(renderer().water().set_hook(body, Some(hook)).unwrap_err().to_string().contains("R32Uint"));
}

#[test]
fn a_mistake_in_a_hook_gives_the_compilers_message() {
    let color =
        |body: &str| format!("fn water_color(at: WaterFragment, material: WaterMaterial) -> vec3f {{\n{body}\n}}");
    for (wgsl, parts) in [
        (color("return at.colour;"), &["colour", ":2:"][..]),
        (color("return vec3(GRAVITY);"), &["GRAVITY"]),
        (color("return at.depth;"), &["return at.depth"]),
        (color("return own.xyz;") + "@group(3) @binding(7) var<uniform> own: vec4f;", &["binding"]),
        ("fn water_color() -> f32 { return 1.0; }".into(), &["water_color"]),
        ("fn water_colour() {}".into(), &["neither"]),
        ("fn water_color(".into(), &["expected"]),
    ] {
        let message = compiled(&wgsl).err().expect(&wgsl).to_string();
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
}
