//! This file may not be edited: it was written for release 0.1, and every later release must still accept it.

use neaptide::glam::{DMat4, DVec2, DVec3, UVec2, Vec3, dvec2, dvec3};
use neaptide::sim::buoyancy::{FloatingBody, Hull, Method, Motion, Weight};
use neaptide::sim::{Preset, SettingsError, Surface, WeatherChange, WorldSettings};
use neaptide::wgpu::{CommandEncoder, Device, Queue, TextureFormat, TextureView};
use neaptide::{BodySettings, Camera, DepthConvention, Error, Frame, Light, Lighting, MirrorImage, Quality};
use neaptide::{Reflection, Sky, SkySettings, Sun, TargetFormat, View, WakeSource, Wakes, Water, Waves, World};

/// The server. It returns what a player needs, and where a barge is after a second.
pub fn serve() -> Result<(WorldSettings, DVec3), SettingsError> {
    let mut sea = BodySettings::ocean().with_waves(Waves::beaufort(5.0).coming_from(250.0));
    sea.weather.push(WeatherChange::new(60.0, 30.0, Waves::wind(12.0).with_fetch_km(150.0)));
    let mut pond = BodySettings::lake(4.0, [[-20.0, -60.0], [20.0, -60.0], [0.0, -30.0]]);
    pond.preset = Some(Preset::Pond);
    pond.optics.visibility = Some(2.0);
    let mut world = World::new(7);
    let sea = world.add(&sea)?;
    world.add(&pond.with_reflection(Reflection::Planar))?;

    let mut barge = FloatingBody::new(Hull::cuboid(dvec3(10.0, 2.0, 4.0))?, Weight::Mass(41_000.0), Method::Hull)?;
    barge.helm.throttle = 1.0;
    let (mut surface, mut motion): (Surface, _) = (world.surface_at(0.0), Motion::default());
    for step in 1..=30 {
        assert!(barge.step(&surface, &mut motion, 1.0 / 30.0).force.is_finite());
        surface.advance(&world, f64::from(step) / 30.0);
    }

    let point = dvec2(100.0, -40.0);
    let water = surface.sample(point).expect("the ocean is everywhere");
    assert!(water.body == sea && water.normal.y > 0.0 && water.velocity.is_finite());
    assert_eq!(surface.query().heights(&[point]).next(), Some(surface.height(point)));
    let hit = surface.query().raycast(dvec3(point.x, 20.0, point.y), DVec3::NEG_Y, 100.0).expect("the sea is below");
    assert!((hit.position.y - water.height).abs() < 0.01);
    Ok((world.settings(), motion.position))
}

pub fn evening(device: &Device, queue: &Queue, encoder: &mut CommandEncoder) -> Result<Lighting, Error> {
    let (mut sky, mut settings) = (Sky::new(device, queue, 128), SkySettings::default());
    settings.sun_elevation_deg = 4.0;
    sky.update(encoder, &settings)?;
    Ok(sky.lighting())
}

pub struct Player {
    pub world: World,
    pub lighting: Lighting,
    water: Water,
    view: View,
    wakes: Wakes,
}

impl Player {
    pub fn join(device: &Device, queue: &Queue, settings: &WorldSettings) -> Result<Self, Error> {
        let format =
            TargetFormat::new(TextureFormat::Rgba16Float, TextureFormat::Depth32Float, DepthConvention::Reversed);
        let (water, mut view) = (Water::new(device, queue, format)?, View::default());
        view.settings.quality = Quality::Low;
        let mut lighting = Lighting::uniform(Vec3::splat(0.5));
        lighting.sun = Some(Sun::new(Vec3::ONE, Vec3::splat(3.0)));
        lighting.lights.push(Light::point(dvec3(0.0, 3.0, -10.0), Vec3::splat(20.0)));
        Ok(Self { world: World::from_settings(settings)?, lighting, water, view, wakes: Wakes::default() })
    }

    /// `draw_scene` returns colour and depth. So does this, with the water in them.
    pub fn frame(
        &mut self,
        encoder: &mut CommandEncoder,
        (world_from_view, clip_from_view, size): (DMat4, DMat4, UVec2),
        time: f64,
        draw_scene: impl Fn(&Camera) -> (TextureView, TextureView),
    ) -> Result<(TextureView, TextureView), Error> {
        let boat = WakeSource::new(dvec3(4.0 * (time % 10.0), 0.0, -15.0), DVec2::X * 4.0, 5.0, 2.0);
        self.wakes.track(1, time, &boat)?;
        self.water.update(encoder, &self.world, time)?;
        let camera = Camera::new(world_from_view, clip_from_view, size);
        let mut mirrors = Vec::new();
        for mirror in self.water.plan(&mut self.view, &camera)? {
            let (color, depth) = draw_scene(&mirror.camera);
            mirrors.push(MirrorImage::new(color, Some(depth)));
        }
        let (color, depth) = draw_scene(&camera);
        let mut frame = Frame::new(&color, &depth, &self.lighting, &mirrors);
        frame.wakes = Some(&self.wakes);
        self.water.draw(encoder, &mut self.view, &frame)?;
        Ok((color, depth))
    }
}
