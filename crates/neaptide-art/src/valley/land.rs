//! The shape of the ground, which is made to fit the water of the `surf` scene.

use glam::{DVec2, Vec2, vec2};

use super::river::River;
use crate::noise::{fractal, mix, ramp, ridged, soft_min};
use crate::scene_text;
use crate::terrain::{distance_to_segment, outside_ellipse_m};

/// The whole of the land, with its shelf, lies within this ellipse and falls away round it.
const CENTRE: Vec2 = vec2(25.0, -125.0);
const HALF_SIZE_M: Vec2 = vec2(385.0, 410.0);
/// Where the skirt ends, which is below the scene's floor.
pub(super) const SKIRT_M: f32 = -14.0;

/// The waterline is a parabola, with its apex at this x and z = 0.
const BAY_X_M: f32 = 30.0;
const BAY_CURVE_PER_M: f32 = 0.0009;
const BEACH_SLOPE: f32 = 1.0 / 24.0;
/// The bar's crest is 1.7 m down, so the swell breaks on it, re-forms behind it, and breaks again near the shore.
const BAR_OFFSHORE_M: f32 = 66.0;
const BAR_HEIGHT_M: f32 = 1.05;
const BAR_HALF_WIDTH_M: f32 = 13.0;

/// The spine and the radius of each mass of rock: the west headland, the stack off its tip, and the east headland.
const HEADLANDS: [([Vec2; 2], f32); 3] = [
    ([vec2(-165.0, -25.0), vec2(-112.0, 68.0)], 24.0),
    ([vec2(-58.0, 112.0), vec2(-59.0, 113.0)], 13.0),
    ([vec2(290.0, -30.0), vec2(275.0, 75.0)], 34.0),
];
const CLIFF_M: f32 = 21.0;

const LAKE_HALF_SIZE_M: Vec2 = vec2(88.0, 62.0);
const LAKE_DEPTH_M: f32 = 5.0;
pub(super) const ISLET: Vec2 = vec2(52.0, -272.0);
const ISLET_RADIUS_M: f32 = 10.0;
const POND_HALF_SIZE_M: Vec2 = vec2(17.0, 12.0);
const POND_DEPTH_M: f32 = 1.6;
/// The height above the pond of the terrace that holds it.
const TERRACE_M: f32 = 0.9;

const CHANNEL_DEPTH_M: f32 = 1.6;
const BANK_HEIGHT_M: f32 = 0.7;
/// The bank rises between these distances outside the river's stated width, and leaves the water 1.2 m inside it.
const BANK_M: [f32; 2] = [-3.6, 0.2];

pub(super) struct Land {
    pub river: River,
    pub lake: Basin,
    pub pond: Basin,
}

pub(super) struct Basin {
    pub centre: Vec2,
    level_m: f32,
}

/// One point of the ground. The distances are rough, and those from water are positive on land.
pub(super) struct Site {
    pub p: Vec2,
    pub height_m: f32,
    /// From the waterline of the beach.
    pub inland_m: f32,
    pub lake_m: f32,
    pub pond_m: f32,
    /// Into a headland, or into the rocky coast outside the bay.
    pub rock_m: f32,
    /// Into the hills from the level ground beside the water.
    pub hills_m: f32,
    /// The height above the lake, pond or river that it lies in or beside.
    pub above_fresh_m: Option<f32>,
}

impl Land {
    /// Reads the levels, the places and the river's course from the scene, so that ground and water cannot disagree.
    pub fn new() -> Option<Self> {
        #[derive(serde::Deserialize)]
        struct Scene {
            water: Vec<neaptide_sim::BodySettings>,
        }
        let scene: Scene = toml::from_str(scene_text("surf")?).ok()?;
        let [_, lake, pond, river] = &scene.water[..] else { return None };
        let corners: DVec2 = pond.outline.iter().copied().map(DVec2::from).sum();
        Some(Self {
            river: River::new(river)?,
            lake: Basin { centre: DVec2::from(lake.fill?).as_vec2(), level_m: lake.level as f32 },
            pond: Basin { centre: (corners / pond.outline.len() as f64).as_vec2(), level_m: pond.level as f32 },
        })
    }

    pub fn site(&self, p: Vec2) -> Site {
        let (inland_m, headland_m) = (inland_m(p), headland_m(p));
        let (bank_m, river_level_m) = self.river.bank_and_level_m(p);
        let islet_m = ISLET_RADIUS_M - p.distance(ISLET) + 2.0 * fractal(p / 12.0, 1, 413);
        let bays_m = 8.0 * fractal(p / 50.0, 2, 410);
        let lake_m = islet_m.max(outside_ellipse_m(p - self.lake.centre, LAKE_HALF_SIZE_M) + bays_m);
        let pond_m = outside_ellipse_m(p - self.pond.centre, POND_HALF_SIZE_M) + 2.0 * fractal(p / 14.0, 1, 415);
        let rim_m = 14.0 * fractal(p / 90.0, 2, 435) - outside_ellipse_m(p - CENTRE, HALF_SIZE_M);
        let hills_m =
            soft_min(soft_min(bank_m - 14.0, lake_m - 2.0, 30.0), soft_min(pond_m - 10.0, inland_m - 34.0, 30.0), 30.0);

        // The plain climbs ahead of the river and ends above the lake, so that all fresh water is cut into it.
        let climb = (self.lake.level_m - 1.0) * ramp(72.0, 160.0, inland_m);
        let plain = beach_m(inland_m) + climb + 0.45 * fractal(p / 26.0, 2, 420) * ramp(25.0, 60.0, inland_m);
        let relief = mix(44.0, 105.0, ramp(120.0, 400.0, inland_m)) * mix(0.4, 1.15, ridged(p / 170.0, 4, 425));
        let terraced =
            mix(plain + relief * ramp(0.0, 150.0, hills_m), self.pond.level_m + TERRACE_M, ramp(34.0, 6.0, pond_m));
        let uncut = soft_min(-soft_min(-terraced, -cliff_m(p, headland_m), 2.0), 0.6 * rim_m, 6.0);
        let height_m = uncut
            .min(self.lake.level_m + basin_m(lake_m, LAKE_DEPTH_M, 16.0, 0.22))
            .min(self.pond.level_m + basin_m(pond_m, POND_DEPTH_M, 4.0, 0.3))
            .min(river_level_m + channel_m(flared_m(p, bank_m, inland_m)))
            .max(SKIRT_M);

        let fresh = [(lake_m, self.lake.level_m), (pond_m, self.pond.level_m), (bank_m, river_level_m)];
        let above_fresh_m = fresh.iter().find(|(away_m, _)| *away_m < 3.0).map(|(_, level_m)| height_m - level_m);
        Site { p, height_m, inland_m, lake_m, pond_m, rock_m: headland_m.max(25.0 - rim_m), hills_m, above_fresh_m }
    }
}

fn inland_m(p: Vec2) -> f32 {
    let along = p.x - BAY_X_M;
    (BAY_CURVE_PER_M * along * along - p.y) / (2.0 * BAY_CURVE_PER_M * along).hypot(1.0)
        + 2.5 * fractal(p / 70.0, 1, 401)
}

fn beach_m(inland_m: f32) -> f32 {
    let bar = BAR_HEIGHT_M * (-((inland_m + BAR_OFFSHORE_M) / BAR_HALF_WIDTH_M).powi(2)).exp();
    let (drop_off, dune) = (3.0 * ramp(-110.0, -250.0, inland_m), 0.5 * ramp(18.0, 40.0, inland_m));
    inland_m.min(48.0) * BEACH_SLOPE + bar - drop_off + dune
}

fn headland_m(p: Vec2) -> f32 {
    let inside = HEADLANDS.map(|(spine, radius_m)| radius_m - distance_to_segment(spine, p));
    inside.into_iter().fold(f32::MIN, f32::max) + 6.0 * fractal(p / 30.0, 3, 405)
}

fn cliff_m(p: Vec2, headland_m: f32) -> f32 {
    if headland_m < 0.0 {
        return 0.3 * headland_m;
    }
    CLIFF_M * (1.0 - (-headland_m / 14.0).exp()) * mix(0.6, 1.2, ridged(p / 40.0, 3, 430))
}

/// The height above still water at a distance from its shore. It steepens inland, until it cuts nothing.
fn basin_m(shore_m: f32, depth_m: f32, shelf_m: f32, slope: f32) -> f32 {
    if shore_m < 0.0 { depth_m * ((shore_m / shelf_m).exp() - 1.0) } else { shore_m * (slope + 0.02 * shore_m) }
}

/// The height above the river at a distance outside its stated width.
fn channel_m(bank_m: f32) -> f32 {
    let beyond = bank_m.max(0.0);
    mix(-CHANNEL_DEPTH_M, BANK_HEIGHT_M, ramp(BANK_M[0], BANK_M[1], bank_m)) + beyond * (0.12 + 0.012 * beyond)
}

/// Where the river crosses the beach, its banks spread into shoals.
fn flared_m(p: Vec2, bank_m: f32, inland_m: f32) -> f32 {
    let flare = ramp(32.0, -25.0, inland_m);
    let outside_m = bank_m - BANK_M[0];
    let spread_m = BANK_M[0] + outside_m / (1.0 + flare * (8.0 + 5.0 * fractal(p / 16.0, 2, 402)).max(1.0));
    // The headlands stand clear of it.
    mix(spread_m, bank_m, ramp(18.0, 36.0, bank_m))
}
