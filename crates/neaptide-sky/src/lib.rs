//! A sky, baked into a cube map that lights the water and serves the host as backdrop and environment. The `neaptide`
//! crate has all of its items too.

mod atmosphere;
mod bake;
mod kernel;
mod night;
mod panorama;
mod settings;

pub use night::Night;
pub use panorama::Panorama;
pub use settings::{SkyModel, SkySettings};

use glam::{Quat, Vec3};
use neaptide_sim::SettingsError;

use atmosphere::Atmosphere;
use bake::{Baker, Kernels};
use neaptide_core::{Error, Lighting, Sun};

/// A clock that moves by more than so many seconds at once has jumped.
const LONGEST_FRAME_S: f64 = 0.5;

/// A sky. It costs nothing while its settings stay the same and its clouds are still.
pub struct Sky {
    baker: Baker,
    cube: wgpu::TextureView,
    panorama: Option<Panorama>,
    baked: Option<SkySettings>,
    sun: Option<Sun>,
    night: Option<Night>,
    /// Of the clouds, and how many frames they have drifted for.
    time: f64,
    turns: u32,
}

impl Sky {
    /// `face_size` is rounded up to a power of two from 16 to 2048: 128 is enough for a clear sky, 512 for clouds, and
    /// a quarter of its width for a panorama.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, face_size: u32) -> Self {
        let baker = Baker::new(device, queue, rounded(face_size), Kernels::default());
        Self { cube: baker.cube(), baker, panorama: None, baked: None, sun: None, night: None, time: 0.0, turns: 0 }
    }

    /// Changes the size of a face, rounded as in [`Sky::new`], and compiles nothing. The same size again costs nothing.
    /// After any other, the environment is a new texture, which is black until the next update.
    pub fn resize(&mut self, face_size: u32) {
        if rounded(face_size) != self.cube.texture().width() {
            self.baker = self.baker.resized(rounded(face_size));
            self.baker.set_panorama(self.panorama.as_ref());
            (self.cube, self.baked) = (self.baker.cube(), None);
        }
    }

    /// Gives [`SkyModel::Panorama`] its picture, from the next update on. The same one again costs nothing.
    pub fn set_panorama(&mut self, panorama: Option<&Panorama>) {
        if self.panorama.as_ref() != panorama {
            self.baker.set_panorama(panorama);
            (self.panorama, self.baked) = (panorama.cloned(), None);
        }
    }

    /// Records the baking of the cube map, if the settings have changed.
    pub fn update(&mut self, encoder: &mut wgpu::CommandEncoder, settings: &SkySettings) -> Result<(), Error> {
        if self.baked.as_ref() == Some(settings) {
            return Ok(());
        }
        settings.check()?;
        let air = Atmosphere::new(settings).at(settings, self.time);
        (self.sun, self.night) = match settings.model {
            SkyModel::Rayleigh => (Some(air.key_light()), (settings.night() > 0.0).then(|| Night::new(settings, &air))),
            SkyModel::Uniform => (None, None),
            SkyModel::Panorama => {
                let problem = "is `panorama`, but the sky has no picture: call `set_panorama` first";
                let panorama = self.panorama.as_ref().ok_or_else(|| SettingsError::new("model", problem))?;
                let (sine, cosine) = libm::sincosf(-air.rotation / 2.0);
                let turn = Quat::from_xyzw(0.0, sine, 0.0, cosine);
                (panorama.sun().map(|sun| Sun::new(turn * sun.direction, sun.irradiance * air.radiance)), None)
            }
        };
        self.baker.record(encoder, &air, settings.model == SkyModel::Panorama);
        self.baked = Some(settings.clone());
        Ok(())
    }

    /// Moves clouds that have a `cloud_velocity` to `time`, in seconds, and says whether that changed the cube map. Call it
    /// in each frame, before any update. A frame bakes a thirty-second of them, and a jump in time all.
    pub fn drift(&mut self, encoder: &mut wgpu::CommandEncoder, time: f64) -> bool {
        let time = if time.is_finite() { time } else { self.time };
        let elapsed = time - std::mem::replace(&mut self.time, time);
        let moves = |it: &&SkySettings| {
            it.model == SkyModel::Rayleigh && it.cloud_cover > 0.0 && it.cloud_velocity.is_some_and(|it| it != [0.0; 2])
        };
        let Some(settings) = self.baked.as_ref().filter(moves).filter(|_| elapsed != 0.0) else { return false };
        let air = Atmosphere::new(settings).at(settings, time);
        if elapsed.abs() > LONGEST_FRAME_S {
            self.baker.record(encoder, &air, false);
        } else {
            self.turns = self.turns.wrapping_add(1);
            self.baker.record_part(encoder, &air, self.turns);
        }
        true
    }

    /// The `Rgba16Float` cube map. It has no sun, moon or stars; alpha is how much of them would show through clouds.
    pub fn environment(&self) -> &wgpu::TextureView {
        &self.cube
    }

    /// The key light and the environment as of the last update. At night the `sun` is the moon.
    pub fn lighting(&self) -> Lighting {
        let mut lighting = Lighting::uniform(Vec3::ONE);
        (lighting.sun, lighting.environment) = (self.sun, Some(self.cube.clone()));
        lighting.cloud_shade = self.baked.as_ref().map_or(0.0, SkySettings::cloud_shade);
        lighting
    }

    /// The moon and the stars, while the moon is the key light. Draw them in place of the sun's disc.
    pub fn night(&self) -> Option<Night> {
        self.night
    }
}

fn rounded(face_size: u32) -> u32 {
    face_size.clamp(16, 2048).next_power_of_two()
}

impl SkySettings {
    /// What its clouds give for [`Lighting::cloud_shade`]. A storm's dim the sun itself.
    pub fn cloud_shade(&self) -> f32 {
        if self.model == SkyModel::Rayleigh { self.cloud_cover as f32 * (1.0 - self.gloom()) } else { 0.0 }
    }

    /// The sun, or at night the moon, of a [`SkyModel::Rayleigh`] sky. It needs no GPU.
    pub fn key_light(&self) -> Option<Sun> {
        (self.model == SkyModel::Rayleigh).then(|| Atmosphere::new(self).key_light())
    }
}
