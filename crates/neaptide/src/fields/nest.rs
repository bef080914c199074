//! Nested squares round a camera, which wakes, whitecaps and the host's map all use. `nest.wesl` reads four.

use glam::{DVec2, DVec4, Mat4, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::host::Camera;
use crate::plan::Focus;

/// A level's middle lies this share of its width ahead of the camera.
const LOOK_AHEAD: f64 = 0.3;

/// For each level: its middle as x, z in the world, and its width and texel in metres.
#[derive(Clone, Copy)]
pub(crate) struct Nest<const LEVELS: usize>(pub [DVec4; LEVELS]);

impl<const LEVELS: usize> Nest<LEVELS> {
    /// The finest level is `width` across, and each has `side` texels. Levels move by whole texels, so that what they
    /// hold neither swims nor blurs.
    pub fn new(camera: &Camera, focus: Focus, width: f64, growth: f64, side: u32) -> Self {
        Self(std::array::from_fn(|level| {
            let width = width * growth.powi(level as i32);
            let (middle, texel) =
                (camera.eye().xz() + focus.offset + camera.ahead() * LOOK_AHEAD * width, width / f64::from(side));
            ((middle / texel).round() * texel).extend(width).extend(texel)
        }))
    }

    /// How far it is from another, in widths of the finest level.
    pub fn distance(&self, other: &Self) -> f64 {
        self.0[0].distance(other.0[0]) / self.0[0].z
    }

    /// Whether it would serve a view that wants the other, as it does a pair of eyes.
    pub fn serves(&self, wanted: &Self) -> bool {
        self.distance(wanted) < 0.05 && self.0[0].w < 1.1 * wanted.0[0].w
    }

    /// For positions measured from `eye`.
    pub fn around(&self, eye: DVec2) -> [Vec4; LEVELS] {
        self.0.map(|level| (level.xy() - eye).extend(level.z).extend(level.w).as_vec4())
    }
}

impl Nest<4> {
    /// As `nest.wesl` takes it.
    pub fn matrix(&self, eye: DVec2) -> Mat4 {
        let [a, b, c, d] = self.around(eye).map(|level| Vec4::new(level.x, level.y, level.z.recip(), level.w.recip()));
        Mat4::from_cols(a, b, c, d)
    }
}
