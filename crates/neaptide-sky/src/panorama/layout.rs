//! Turns each way of laying out a sky into one: longitude across and latitude down.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

/// Enough for a cube map with faces of 1024.
const MAX_WIDTH: usize = 4096;

/// The columns and rows of faces in a picture of a cube, and where +X, -X, +Y, -Y, +Z and -Z lie among them.
type Cube = ([usize; 2], [[usize; 2]; 6]);

const CUBES: [Cube; 4] = [
    ([6, 1], [[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0]]),
    ([1, 6], [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [0, 5]]),
    ([4, 3], [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [3, 1]]),
    (UPRIGHT_CROSS, [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [1, 3]]),
];
/// Its -Z face hangs under -Y, and so is upside down.
const UPRIGHT_CROSS: [usize; 2] = [3, 4];

/// North is in the middle, and east to the right of it.
pub(super) struct Equirectangular {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Vec3>,
}

impl Equirectangular {
    /// `pixel` takes an index, counted row by row from the top.
    pub fn new([width, height]: [usize; 2], pixel: &dyn Fn(usize) -> Vec3) -> Result<Self, String> {
        let fits = |[columns, rows]: [usize; 2]| width.is_multiple_of(columns) && width / columns * rows == height;
        if let Some(cube) = CUBES.iter().find(|cube| fits(cube.0)) {
            return Ok(Self::from_cube(cube, width, pixel));
        }
        if width.abs_diff(2 * height) > 1 {
            let shapes = "2:1 (equirectangular), 6:1 or 1:6 (a strip of cube faces), or 4:3 or 3:4 (a cross of them)";
            return Err(format!("a panorama's shape must be {shapes}, not {width}x{height}"));
        }
        let shrink = width.div_ceil(MAX_WIDTH);
        let (columns, rows) = (width / shrink, height / shrink);
        Ok(Self::from_fn(columns, rows, &|x, y| {
            let (left, right) = (x * width / columns, (x + 1) * width / columns);
            let (top, bottom) = (y * height / rows, (y + 1) * height / rows);
            let sum: Vec3 = (top..bottom).flat_map(|row| row * width + left..row * width + right).map(pixel).sum();
            sum / ((right - left) * (bottom - top)) as f32
        }))
    }

    fn from_fn(width: usize, height: usize, pixel: &dyn Fn(usize, usize) -> Vec3) -> Self {
        Self { width, height, pixels: (0..width * height).map(|index| pixel(index % width, index / width)).collect() }
    }

    fn from_cube(cube: &Cube, picture_width: usize, pixel: &dyn Fn(usize) -> Vec3) -> Self {
        let side = picture_width / cube.0[0];
        let look = |toward: Vec3| {
            let (face, at) = face_and_place(toward);
            let at = if face == 5 && cube.0 == UPRIGHT_CROSS { -at } else { at };
            let at = ((at + 1.0) * 0.5 * side as f32 - 0.5).max(Vec2::ZERO);
            let [left, top] = cube.1[face].map(|place| place * side);
            let texel = |x: usize, y: usize| pixel((top + y.min(side - 1)) * picture_width + left + x.min(side - 1));
            let (x, y) = (at.x as usize, at.y as usize);
            let row = |y: usize| texel(x, y).lerp(texel(x + 1, y), at.x.fract());
            row(y).lerp(row(y + 1), at.y.fract())
        };
        let width = (8 * side).clamp(64, MAX_WIDTH);
        let taps = (4 * side).div_ceil(width);
        let size = [width * taps, width / 2 * taps];
        Self::from_fn(width, width / 2, &|x, y| {
            let tap = |tap: usize| look(direction([x * taps + tap % taps, y * taps + tap / taps], size));
            (0..taps * taps).map(tap).sum::<Vec3>() / (taps * taps) as f32
        })
    }

    /// Through the middle of a pixel.
    pub fn direction(&self, index: usize) -> Vec3 {
        direction([index % self.width, index / self.width], [self.width, self.height])
    }

    /// Of a pixel, in steradians.
    pub fn solid_angle(&self, index: usize) -> f32 {
        let step = PI / self.height as f32;
        let polar = ((index / self.width) as f32 + 0.5) * step;
        TAU / self.width as f32 * 2.0 * libm::sincosf(polar).0 * libm::sincosf(0.5 * step).0
    }
}

fn direction([x, y]: [usize; 2], [width, height]: [usize; 2]) -> Vec3 {
    let (east, north) = libm::sincosf(((x as f32 + 0.5) / width as f32 - 0.5) * TAU);
    let (level, up) = libm::sincosf((y as f32 + 0.5) / height as f32 * PI);
    Vec3::new(east * level, up, -north * level)
}

/// The face, and the place on it from -1 to 1. Cube maps are left-handed, so their +Z is the world's -Z.
fn face_and_place(toward: Vec3) -> (usize, Vec2) {
    let (x, y, z) = (toward.x, toward.y, -toward.z);
    let most = toward.abs().max_element();
    let (face, across, down) = if x.abs() == most {
        if x > 0.0 { (0, -z, -y) } else { (1, z, -y) }
    } else if y.abs() == most {
        if y > 0.0 { (2, x, z) } else { (3, x, -z) }
    } else if z > 0.0 {
        (4, x, -y)
    } else {
        (5, -x, -y)
    };
    (face, Vec2::new(across, down) / most)
}
