//! Where the water is loud.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::Query;
use crate::BodyId;
use crate::sort::sort_by;
use crate::spectrum::GRAVITY;

/// The white water round a listener is sampled at about so many points each way.
const SAMPLES: f64 = 48.0;
/// One sound stands for that within so many of those samples, or cells of a river.
const GATHERED: f64 = 8.0;
const MOST_RADIUS_M: f64 = 2000.0;
const WEIGHT_N_PER_M3: f64 = 1000.0 * GRAVITY;
/// Surf loses the power of a bore as high as this share of the depth, with this period in seconds (Battjes and Janssen
/// 1978).
const BORE: [f64; 2] = [0.7, 8.0];

/// What makes a [`Sound`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundKind {
    /// The foot of a waterfall.
    Fall,
    /// White water in a river.
    Rapids,
    /// Waves that are breaking now.
    Surf,
}

/// A place to play the sound of water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// What makes it.
    pub kind: SoundKind,
    /// The body that it is in.
    pub body: BodyId,
    /// Its middle.
    pub position: DVec3,
    /// What the water loses there, in watts. Loudness follows its logarithm.
    pub power: f64,
}

impl Query<'_> {
    /// The falls, rapids and surf within `radius` metres of an x, z, up to 2 km, strongest first. It samples the surface
    /// a few thousand times, so ask now and then, not in every frame.
    pub fn sounds(&self, point: DVec2, radius: f64) -> Vec<Sound> {
        let (radius, mut sounds) = (radius.clamp(0.0, MOST_RADIUS_M), Vec::<Sound>::new());
        if !(point + radius).is_finite() {
            return sounds;
        }
        let query = Self { still: &self.surface.still, ..*self };
        let mut add = |new: Sound, within: f64| {
            if new.power > 0.0 && new.position.xz().distance(point) <= radius {
                let is_near = |it: &&mut Sound| it.kind == new.kind && it.position.distance(new.position) < within;
                let Some(old) = sounds.iter_mut().find(is_near) else { return sounds.push(new) };
                old.power += new.power;
                old.position += (new.position - old.position) * (new.power / old.power);
            }
        };
        if let Some(flow) = query.still.flow() {
            for (page, _) in flow.boxes.search(|bounds| bounds.meets(point - radius, point + radius)) {
                let sheet = flow.sheet(page, query.still.is_hasty());
                for lip in &sheet.lips {
                    let [a, b] = lip.jets;
                    let end = (a.end() + b.end()).as_dvec3() / 2.0;
                    let drop = f64::from(a.start.y + b.start.y) / 2.0 - end.y;
                    let (position, power) =
                        (end + sheet.origin.extend(0.0).xzy(), WEIGHT_N_PER_M3 * f64::from(lip.discharge) * drop);
                    add(
                        Sound { kind: SoundKind::Fall, body: BodyId(lip.river), position, power },
                        2.0 * GATHERED * sheet.cell,
                    );
                }
            }
        }
        // The samples are fixed in the world, so that a sound stays where it is as the listener moves.
        let mut spacing = 0.5;
        while spacing * SAMPLES < 1.5 * radius {
            spacing *= 2.0;
        }
        let (first, count, query) =
            (((point - radius) / spacing).ceil(), (2.0 * radius / spacing) as u32 + 1, query.spaced(spacing));
        for index in 0..count * count {
            let place = (first + dvec2((index % count).into(), (index / count).into())) * spacing;
            let Some(column) = query.find(place).filter(|it| it.is_river() || query.still.feels_ground(it.entry))
            else {
                continue;
            };
            let Some(sample) = query.sample_of(&column, place).filter(|it| it.breaking > 0.1) else { continue };
            let depth = if sample.depth.is_finite() { sample.depth } else { 1.0 };
            let (kind, loss) = if column.is_river() {
                // A steeper slope is a fall's, and a gentler one stands for the churn below it.
                let slope = (sample.normal.xz().length() / sample.normal.y).clamp(0.01, 0.3);
                (SoundKind::Rapids, depth * sample.velocity.xz().length() * slope)
            } else {
                (SoundKind::Surf, BORE[0] * BORE[0] * BORE[0] * depth * depth / (4.0 * BORE[1]))
            };
            let (position, power) =
                (place.extend(sample.height).xzy(), WEIGHT_N_PER_M3 * loss * sample.breaking * spacing * spacing);
            add(Sound { kind, body: sample.body, position, power }, GATHERED * spacing.max(2.0));
        }
        // The middle of a steep reach lies under it.
        for Sound { position, .. } in &mut sounds {
            let top = query.find(position.xz()).map(|it| it.level).or_else(|| query.still.ground.height(position.xz()));
            position.y = position.y.max(top.unwrap_or(position.y));
        }
        sort_by(&mut sounds, |a, b| b.power.total_cmp(&a.power));
        sounds
    }
}
