//! What stands on the valley's ground: spruces, rocks and sedge.

use glam::{Quat, Vec2, Vec3, vec2};

use super::land::{ISLET, Land, Site};
use super::{DRY_GRASS, GRANITE, GRASS};
use crate::glb::{Finish, Glb};
use crate::mesh::fractions;
use crate::noise::{Random, fractal, mix, ramp};
use crate::terrain::{at_height, distance_to_segment, scatter};
use crate::{conifer, grass, rocks, surfaces};

/// Open ground along this line keeps the lake in sight from the sea.
const MEADOW: [Vec2; 2] = [vec2(75.0, -80.0), vec2(55.0, -200.0)];
const FOREST_CORNER: Vec2 = vec2(-380.0, -540.0);
/// Along x and z.
const FOREST_CELLS: [u32; 2] = [102, 86];
const TREE_SPACING_M: f32 = 8.0;
/// Trees within this distance of the forest's edge have boughs. Those behind them are outlines.
const FOREST_EDGE_M: f32 = 28.0;
/// The centre and the count of each stand of young trees outside the forest.
const COPSES: [(Vec2, usize); 4] =
    [(ISLET, 5), (vec2(44.0, -128.0), 6), (vec2(-12.0, -140.0), 7), (vec2(112.0, -104.0), 5)];

/// The rapids lie between these shares of the river's course, and its banks are firm between the next two.
const RAPIDS: [f32; 2] = [0.25, 0.55];
const FIRM_BANKS: [f32; 2] = [0.14, 0.74];
const RAPIDS_ROCKS: u32 = 14;
const SIDES: [f32; 2] = [-1.0, 1.0];
/// How far a rock may reach inside the river's stated width, and still leave the current clear.
const ROCK_OVERHANG_M: f32 = 0.7;
/// Covers the west headland and its stack.
const SEA_ROCKS_WITHIN_M: f32 = 190.0;

/// How wooded a place is, from 0 to 1.
pub(super) fn woodland(site: &Site) -> f32 {
    let far_shore = ramp(2.0, 5.0, site.lake_m) * ramp(-235.0, -265.0, site.p.y);
    let suits = ramp(2.0, 22.0, site.hills_m).max(ramp(7.0, 12.0, site.rock_m)).max(far_shore);
    let glades = ramp(-0.5, -0.15, fractal(site.p / 75.0, 2, 440));
    let meadow = ramp(38.0, 58.0, distance_to_segment(MEADOW, site.p));
    suits * glades * meadow * ramp(3.0, 5.0, site.height_m) * ramp(88.0, 66.0, site.height_m)
}

/// Up to `count` sites within `reach_m` of `centre` that pass the test and lie `spacing_m` apart.
fn sites_round(
    land: &Land,
    random: &mut Random,
    (centre, reach_m): (Vec2, f32),
    (count, spacing_m): (usize, f32),
    suits: impl Fn(&Site) -> bool,
) -> Vec<Site> {
    let offsets = scatter(random, count, reach_m, spacing_m, |offset| suits(&land.site(centre + offset)));
    offsets.into_iter().map(|offset| land.site(centre + offset)).collect()
}

pub(super) fn plant_forest(glb: &mut Glb, land: &Land) -> Option<()> {
    let bark = glb.material(&surfaces::bark(), 0.95, Finish::Solid)?;
    let spruces = conifer::spruces(glb, bark)?;
    let mut random = Random::new(71);
    let mut trees: Vec<(Site, f32)> = Vec::new();
    for cell in 0..FOREST_CELLS[0] * FOREST_CELLS[1] {
        let place = vec2((cell % FOREST_CELLS[0]) as f32, (cell / FOREST_CELLS[0]) as f32) + random.in_disc() * 0.5;
        let site = land.site(FOREST_CORNER + place * TREE_SPACING_M);
        // Deep in the hills trees hide one another, so fewer will do.
        if random.unit() < woodland(&site) * mix(1.0, 0.4, ramp(40.0, 120.0, site.hills_m)) {
            trees.push((site, random.range(11.0, 20.0)));
        }
    }
    let is_dry = |site: &Site| site.above_fresh_m.is_none_or(|above_m| above_m > 0.5);
    for (centre, count) in COPSES {
        for site in sites_round(land, &mut random, (centre, 9.0), (count, 3.5), is_dry) {
            trees.push((site, random.range(6.0, 13.0)));
        }
    }
    for (site, tall_m) in trees {
        let meshes = if site.hills_m < FOREST_EDGE_M { &spruces.middle } else { &spruces.far };
        let (foot, rotation) = (at_height(site.p, site.height_m - 0.4), Quat::from_rotation_y(random.angle()));
        glb.place(random.pick(meshes)?, foot, rotation, tall_m / conifer::HEIGHT_M);
    }
    Some(())
}

pub(super) fn scatter_rocks(glb: &mut Glb, land: &Land) -> Option<()> {
    let granite = glb.material(&surfaces::granite(), 0.85, Finish::Solid)?;
    let mut random = Random::new(72);

    let is_awash = |site: &Site| (-4.0..2.0).contains(&site.rock_m) && site.inland_m < 10.0;
    let mut places: Vec<(Vec3, f32)> = Vec::new();
    for site in sites_round(land, &mut random, (Vec2::ZERO, SEA_ROCKS_WITHIN_M), (56, 4.0), is_awash) {
        let radius_m = mix(1.6, 5.0, random.unit().powi(2));
        places.push((at_height(site.p, site.height_m + 0.25 * radius_m), radius_m));
    }
    glb.add(&[(&rocks::boulders(&places, 4, GRANITE * 0.85, 1.4), granite)]);

    let mut stones: Vec<(Site, f32)> = Vec::new();
    for (count, [from, to], largest_m) in [(80, RAPIDS, 1.7), (36, FIRM_BANKS, 0.9)] {
        for _ in 0..count {
            let radius_m = mix(0.45, largest_m, random.unit().powi(2));
            let p = land.river.on_bank(random.range(from, to), random.pick(&SIDES)?, radius_m - ROCK_OVERHANG_M)?;
            stones.push((land.site(p), radius_m));
        }
    }
    // Not at the outlet, where a rock could catch what floats out of the lake.
    let lines_lake = |site: &Site| site.lake_m.abs() < 2.0 && land.river.bank_and_level_m(site.p).0 > 4.0;
    let strews_meadow = |site: &Site| site.inland_m > 35.0 && site.hills_m < 10.0 && site.above_fresh_m.is_none();
    let mut sites = sites_round(land, &mut random, (land.lake.centre, 100.0), (50, 3.0), lines_lake);
    sites.extend(sites_round(land, &mut random, (land.pond.centre, 150.0), (30, 6.0), strews_meadow));
    stones.extend(sites.into_iter().map(|site| (site, mix(0.6, 2.4, random.unit().powi(3)))));

    let blocks = rocks::variants(glb, granite, 3, &[GRANITE, GRANITE * 0.7, GRANITE * 0.85]);
    for (site, radius_m) in stones {
        glb.place(random.pick(&blocks)?, at_height(site.p, site.height_m), rocks::resting(&mut random), radius_m);
    }
    Some(())
}

/// They stand to one side and then the other, and leave a way between them for a barrel.
pub(super) fn strew_rapids(glb: &mut Glb, land: &Land) -> Option<()> {
    let granite = glb.material(&surfaces::granite(), 0.85, Finish::Solid)?;
    let blocks = rocks::variants(glb, granite, 3, &[GRANITE * 0.6, GRANITE * 0.45, GRANITE * 0.75]);
    let mut random = Random::new(74);
    for (share, side) in fractions(RAPIDS_ROCKS).zip(SIDES.into_iter().cycle()) {
        let radius_m = random.range(0.9, 1.4);
        let p = land.river.on_bank(mix(RAPIDS[0], RAPIDS[1] + 0.03, share), side, -random.range(2.2, 3.6))?;
        let rest = at_height(p, land.site(p).height_m + 0.55 * radius_m);
        glb.place(random.pick(&blocks)?, rest, rocks::resting(&mut random), radius_m);
    }
    Some(())
}

pub(super) fn plant_sedge(glb: &mut Glb, land: &Land) -> Option<()> {
    let mut random = Random::new(73);
    let rings_pond = |site: &Site| (-0.5..2.0).contains(&site.pond_m);
    let tops_beach = |site: &Site| (24.0..36.0).contains(&site.inland_m) && site.above_fresh_m.is_none();
    let mut sites = sites_round(land, &mut random, (land.pond.centre, 24.0), (50, 1.0), rings_pond);
    sites.extend(sites_round(land, &mut random, (Vec2::ZERO, 170.0), (150, 1.5), tops_beach));
    let mut clumps: Vec<Vec2> = sites.iter().map(|site| site.p).collect();
    for _ in 0..110 {
        let share = random.range(FIRM_BANKS[0], FIRM_BANKS[1]);
        clumps.push(land.river.on_bank(share, random.pick(&SIDES)?, random.range(0.4, 2.5))?);
    }
    let colors = [GRASS * 1.3, GRASS.lerp(DRY_GRASS, 0.5) * 1.3, DRY_GRASS * 1.2];
    grass::plant(glb, &mut random, colors, &clumps, |p| land.site(p).height_m)
}
