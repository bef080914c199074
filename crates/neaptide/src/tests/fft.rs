use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec4, Vec4};
use neaptide_sim::internal::{MAX_ORBIT_RATIO, TILE_M};

use super::{context, encoder, finish_and_read, finish_and_read_mip, snapshot};
use crate::fields::Fields;
use crate::fields::waves::WaveTextures;
use crate::plan::{Body, Snapshot};
use crate::{BodySettings, Waves, World};

/// The top mip's texels, and what keeps the textures.
fn transform(body: &Body, world: &Snapshot) -> (Vec<Vec4>, WaveTextures, Fields) {
    let (context, mut encoder) = (context(), encoder());
    let mut fields = Fields::new(&context, false);
    let textures = fields.waves.get(&context, &mut encoder, body, world);
    (finish_and_read(encoder, textures.view.texture()), textures, fields)
}

#[test]
fn gpu_fft_equals_a_direct_f64_sum() {
    let (time, depth) = (1234.567, 40.0);
    let mut waves = Waves::height_and_period(6.0, 11.0).coming_from(200.0);
    waves.depth = Some(depth);
    let mut world = World::new(9);
    let id = world.add(&BodySettings::ocean().with_waves(waves)).unwrap();
    let world = snapshot(&world, time);
    let body = world.find(id).unwrap();
    let (texels, textures, _) = transform(&body, &world);
    assert!(textures.evolution.first_cascade == 0 && textures.evolution.displacing >= 4);

    for (cascade, tile_m) in TILE_M.into_iter().enumerate() {
        let (mut error, mut size) = ([0.0; 2], [0.0; 2]);
        for place in (0..256 * 256).step_by(997) {
            let at = DVec2::new((place % 256) as f64, (place / 256) as f64) * tile_m / 256.0;
            let mut truth = [DVec4::ZERO; 2];
            for (mode, amplitudes) in
                body.entry.body.waves().modes(cascade).iter().zip(body.waves.amplitudes(cascade, &[]))
            {
                let index = DVec2::from(mode.index.map(f64::from));
                // The textures hold each wave a little stronger, by what bilinear filtering takes away.
                let sharpening = (1.0 + (index * PI / 256.0).powf(2.0) / 3.0).element_product();
                for (wave, sign) in [1.0, -1.0].into_iter().enumerate() {
                    let k = sign * index * TAU / tile_m;
                    let phase = k.dot(at) - mode.angular_frequency() * time
                        + TAU * f64::from(mode.phases[wave]) / 2f64.powi(32);
                    let amplitude = f64::from(amplitudes[wave].x) * sharpening;
                    let (sin, cos) = (amplitude * phase.sin(), amplitude * phase.cos());
                    let orbit = k.normalize() * (1.0 / (k.length() * depth).tanh()).min(MAX_ORBIT_RATIO);
                    truth[0] += DVec4::new(-orbit.x * sin, cos, -orbit.y * sin, 0.0);
                    truth[1] += DVec4::new(-k.x * sin, -k.y * sin, -orbit.x * k.x * cos, -orbit.y * k.y * cos);
                }
            }
            for layer in 0..2 {
                error[layer] += texels[textures.layers.of_cascade(cascade as u32)[layer] as usize * 256 * 256 + place]
                    .as_dvec4()
                    .distance_squared(truth[layer]);
                size[layer] += truth[layer].length_squared();
            }
        }
        // Ripples have no displacements.
        let layers = usize::from(body.waves.cascades[cascade].solid == 0.0)..2;
        let relative: Vec<_> = layers.map(|layer| (error[layer] / size[layer]).sqrt()).collect();
        println!("cascade {cascade}: relative RMS error {relative:?}");
        // A 16-bit float has 11 bits, and the clock's 32 bits leave a ripple's phase as uncertain.
        assert!(relative.iter().all(|error| *error < 1e-3), "cascade {cascade}: {relative:?}");
    }
}

#[test]
fn a_lake_keeps_no_layers_for_waves_that_it_lacks() {
    let mut world = World::new(9);
    let shore = [[0.0, 0.0], [200.0, 0.0], [200.0, 200.0], [0.0, 200.0]];
    let id = world.add(&BodySettings::lake(0.0, shore)).unwrap();
    let world = snapshot(&world, 5.0);
    let (_, textures, _kept) = transform(&world.find(id).unwrap(), &world);
    let layers = textures.view.texture().depth_or_array_layers();
    assert!(layers <= 6, "{layers} layers of 0.67 MiB");
}

#[test]
fn each_mip_is_the_mean_of_the_one_above() {
    let mut world = World::new(9);
    // It has no waves on the longest tile, whose layers are left out of the work.
    let id = world.add(&BodySettings::ocean().with_waves(Waves::wind(4.0))).unwrap();
    let world = snapshot(&world, 5.0);
    let (mut above, textures, _kept) = transform(&world.find(id).unwrap(), &world);
    assert!(textures.evolution.first_cascade > 0);
    assert!(above.iter().any(|texel| texel.y > 0.01));
    for mip in 1..4 {
        let (texels, side) = (finish_and_read_mip(encoder(), textures.view.texture(), mip), 256 >> mip);
        for (place, texel) in texels.iter().enumerate().step_by(7) {
            let corner = 2 * (place / side * 2 * side + place % side);
            let four = [0, 1, 2 * side, 2 * side + 1].map(|step| above[corner + step]);
            let largest = four.iter().map(|it| it.abs().max_element()).fold(0.0, f32::max);
            // A 16-bit float has 11 bits, down to 6e-5.
            assert!(
                texel.abs_diff_eq(four.iter().sum::<Vec4>() / 4.0, 2e-3 * largest + 6e-5),
                "mip {mip}, texel {place}"
            );
        }
        above = texels;
    }
}
