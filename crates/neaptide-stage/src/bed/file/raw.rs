//! Heights with no header: 16 bits in `.r16`, floats in `.r32`, and 8 or 16 bits in `.raw`.

use super::raster::{Raster, Unit, admit};

pub(super) fn read(bytes: &[u8], extension: &str, columns: Option<u32>) -> Result<Raster, String> {
    // Twice a square is never a square, so the length of a square file tells its depth.
    let is_square = |count: usize| count.isqrt().pow(2) == count;
    let depth = match extension {
        "r32" => 4,
        "raw" if columns.is_none() && is_square(bytes.len()) => 1,
        _ => 2,
    };
    let count = bytes.len() / depth;
    let row = columns.map_or(count.isqrt(), |columns| columns as usize);
    if !bytes.len().is_multiple_of(depth * row) || columns.is_none() && !is_square(count) {
        let shape = columns.map_or("a square: give `columns`".into(), |columns| format!("rows of {columns}"));
        return Err(format!("has {} bytes, which in samples of {} bits are not {shape}", bytes.len(), 8 * depth));
    }
    let size = admit(row, count / row.max(1))?;
    match depth {
        1 => Raster::new(size, bytes.iter().copied().map(f32::from).collect(), Unit::shades(u8::MAX)),
        2 => {
            let orders: [fn(_) -> _; 2] = [|it| u16::from_le_bytes(it).into(), |it| u16::from_be_bytes(it).into()];
            Raster::new(size, smoother(bytes, orders), Unit::shades(u16::MAX))
        }
        _ => Raster::new(size, bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(), Unit::Metres),
    }
}

/// Terrain tools offer both byte orders, and the wrong one turns ground into noise.
fn smoother(bytes: &[u8], [usual, other]: [fn([u8; 2]) -> f32; 2]) -> Vec<f32> {
    /// The other order must be this many times as smooth.
    const MARGIN: f64 = 2.0;
    let samples = bytes.as_chunks().0;
    let roughness = |order: fn(_) -> f32| {
        let (least, most) = samples.iter().fold((f32::MAX, 0.0), |(a, b), it| (order(*it).min(a), order(*it).max(b)));
        let steps = samples.windows(2).map(|pair| f64::from((order(pair[0]) - order(pair[1])).abs()));
        steps.sum::<f64>() / f64::from(most - least)
    };
    samples.iter().copied().map(if MARGIN * roughness(other) < roughness(usual) { other } else { usual }).collect()
}
