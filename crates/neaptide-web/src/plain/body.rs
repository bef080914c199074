//! The shape and the look of each body, by its place in the world's order.

use neaptide_sim::BodyKind;
use neaptide_sim::internal::{CascadeState, Entry, Finish, Outline, Station};
use wasm_bindgen::prelude::*;

use crate::error::error;
use crate::world::World;

/// The first cascade of the waves from about 30 m to 2 m long, and the first of those that are shorter.
const CHOP_CASCADE: usize = 2;
const RIPPLE_CASCADE: usize = 4;

fn entry(world: &World, index: usize) -> Result<&Entry, JsValue> {
    world.0.layout().entries.get(index).ok_or_else(|| error("that body of water has been removed"))
}

/// Where a body lies. It holds until the world changes.
#[wasm_bindgen(getter_with_clone)]
pub struct PlainShape {
    /// The body's id.
    pub id: u32,
    /// The least and the greatest x, y and z. An ocean has none.
    pub bounds: Vec<f64>,
    /// The x, z that `edges` are measured from.
    pub corner: Vec<f64>,
    /// Texels of four numbers. First: the last band, bands per metre of z, and whether water is inside the edges. Then
    /// for each band, its first texel and its count. Then the bands' edges, as x, z, x, z.
    pub edges: Vec<f32>,
    /// For each station of a river: the centre's x, z, the direction's x, z, the half width, the level, how far waves
    /// have been carried, and the share of the surface that is the river's own.
    pub stations: Vec<f64>,
    /// Between stations, in metres.
    pub spacing: f64,
    /// The speed at which a river carries its waves.
    pub speed: f64,
}

#[wasm_bindgen]
impl PlainShape {
    /// Of the body at `index`.
    #[wasm_bindgen(constructor)]
    pub fn new(world: &World, index: usize) -> Result<Self, JsValue> {
        let Entry { body, bounds, river, .. } = entry(world, index)?;
        let (outline, course) = (body.outline().or(body.holes()), river.as_ref().map(|river| &river.course));
        let is_ocean = body.settings().kind == BodyKind::Ocean;
        let speed = course.map_or(0.0, |course| course.reference_speed);
        let numbers = |station: Station| {
            let Station { centre, direction, half_width, level, travel_time, joined, .. } = station;
            let own = (1.0 - joined[0] - joined[1]).max(0.0);
            [centre.x, centre.y, direction.x, direction.y, half_width, level, speed * travel_time, own]
        };
        Ok(Self {
            id: body.id().index(),
            bounds: if is_ocean { Vec::new() } else { [bounds.min.to_array(), bounds.max.to_array()].concat() },
            corner: outline.map_or([0.0; 2], |outline| outline.min.to_array()).to_vec(),
            // With no outline there is one empty band, and water outside its edges.
            edges: outline.map_or_else(|| vec![0.0; 8], |outline| texels(outline, !is_ocean)),
            stations: course.iter().flat_map(|course| course.stations.iter()).flat_map(numbers).collect(),
            spacing: course.map_or(0.0, |course| course.spacing),
            speed,
        })
    }
}

fn texels(outline: &Outline, is_wet_inside: bool) -> Vec<f32> {
    let bands = outline.bands.len();
    let per_metre = bands as f32 / (outline.max.y - outline.min.y) as f32;
    let mut texels = vec![(bands - 1) as f32, per_metre, f32::from(u8::from(is_wet_inside)), 0.0];
    let mut first = 1 + bands;
    for band in &outline.bands {
        texels.extend([first as f32, band.len() as f32, 0.0, 0.0]);
        first += band.len();
    }
    texels.extend(outline.bands.iter().flatten().flat_map(|edge| edge.to_array()));
    texels
}

/// The body at `index` in the weather of `time`: its deep colour, extinction and dimming of daylight for red, green and
/// blue, the slope variances of its ripples and of its chop, how far its waves stray from its level, and its mean emission.
#[wasm_bindgen(js_name = plainLook)]
pub fn plain_look(world: &World, index: usize, time: f64) -> Result<Vec<f32>, JsValue> {
    let body = &entry(world, index)?.body;
    let (medium, state) = (body.medium(time), body.waves().state(time));
    let slopes = |cascades: &[CascadeState]| cascades.iter().map(|cascade| cascade.slope_variance).sum::<f32>();
    let mut ripples = slopes(&state.cascades[RIPPLE_CASCADE..]);
    if body.settings().kind == BodyKind::Ocean {
        // On the open sea, ripples make up the slopes that Cox and Munk (1954) measured.
        let wind = state.wind();
        let measured = wind.slope_variance() * wind.given;
        ripples = ripples.max(measured - slopes(&state.cascades[..RIPPLE_CASCADE]));
    }
    let colors = [medium.deep_color, medium.extinction, medium.downwelling * medium.dims_objects];
    let mut numbers = colors.map(|color| color.as_vec3().to_array()).concat();
    numbers.extend([ripples, slopes(&state.cascades[CHOP_CASCADE..RIPPLE_CASCADE]), state.reach()]);
    let Finish { numbers: [.., crust, _], emission, .. } = body.finish(time);
    numbers.extend((emission * (1.0 - crust).powi(2)).as_vec3().to_array());
    Ok(numbers)
}
