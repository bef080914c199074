//! How far a wake can spread before it meets land.

use glam::{DVec2, DVec3, Vec3Swizzles, Vec4};
use neaptide_sim::internal::{Key, Memo, Still};

/// No wake is followed farther than this, in metres.
pub(super) const OPEN_M: f32 = 1e4;
const FARTHEST_M: f64 = 400.0;
/// A stretch that may have land in it is walked in so many steps.
const STEPS: u32 = 16;
/// A river and the water that it joins are one where their levels are this close, in metres.
const SAME_WATER_M: f64 = 0.5;

/// Most of a track is the same from frame to frame.
pub(super) struct Rooms(Memo);

impl Default for Rooms {
    fn default() -> Self {
        Self(Memo::new(32 << 20))
    }
}

impl Rooms {
    /// The metres of its own water to the port of a place on the surface, to starboard, ahead and astern.
    pub fn at(&self, still: &Still, place: DVec3, heading: DVec2) -> Vec4 {
        let is_endless = matches!(&still.layout.entries[..], [only] if only.body.outline().or(only.body.holes()).is_none() && only.river.is_none());
        if still.layout.entries.is_empty() || is_endless && still.ground.is_empty() {
            return Vec4::splat(OPEN_M);
        }
        // The heading at one place is nearly always the same, and the tide moves a shore slowly.
        let words = [still.layout.revision.into(), place.x.to_bits(), place.z.to_bits()];
        let key = words.into_iter().fold(still.ground.key, Key::with);
        *self.0.get(key).unwrap_or_else(|| {
            let ways = [-heading.perp(), heading.perp(), heading, -heading];
            let own = still.find(place.xz(), place.y + SAME_WATER_M);
            self.0.put(
                key,
                Vec4::from(ways.map(|way| own.map_or(0.0, |own| room(still, own.level, place.xz(), way)))),
                0,
            )
        })
    }
}

fn room(still: &Still, mut level: f64, from: DVec2, way: DVec2) -> f32 {
    let (mut near, mut far) = (0.0, 4.0);
    let onward = |level: f64, distance: f64| {
        let there = still.find(from + way * distance, level + SAME_WATER_M)?;
        (there.bottom < there.level && (there.level - level).abs() < SAME_WATER_M).then_some(there.level)
    };
    while near < FARTHEST_M {
        let (start, end) = (from + way * near, from + way * far);
        let is_deep = still.ground.range([start.min(end), start.max(end)], true)[1] < level;
        if !is_deep || onward(level, far).is_none() {
            for distance in (1..=STEPS).map(|step| near + (far - near) * f64::from(step) / f64::from(STEPS)) {
                let Some(there) = onward(level, distance) else { return distance as f32 };
                level = there;
            }
        }
        (near, far) = (far, 1.5 * far + 2.0);
    }
    OPEN_M
}
