//! Heights in OpenEXR.

use std::io::Cursor;

use exr::image::{AnyChannel, FlatSamples};
use exr::prelude::{ReadChannels, ReadLayers};

use super::raster::{Raster, Unit, admit, check_grey};

pub(super) const MAGIC: [u8; 4] = exr::meta::magic_number::BYTES;
const MAX_CHANNELS: usize = 4;

pub(super) fn read(bytes: &[u8]) -> Result<Raster, String> {
    let fail = |error: exr::error::Error| format!("cannot be decoded as EXR: {error}");
    let reader = exr::block::read(Cursor::new(bytes), false).map_err(fail)?;
    for header in reader.headers() {
        admit(header.layer_size.x(), header.layer_size.y())?;
        if header.channels.list.len() > MAX_CHANNELS {
            return Err(format!("has {} channels: save the heights alone", header.channels.list.len()));
        }
    }
    let layers = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels().first_valid_layer();
    let layer = layers.all_attributes().non_parallel().from_chunks(reader).map_err(fail)?.layer_data;
    let is_blank = |it: &AnyChannel<FlatSamples>| it.sample_data.values_as_f32().all(|value| value == 0.0);
    let is_alpha = |it: &AnyChannel<FlatSamples>| it.name.to_string().rsplit('.').next() == Some("A");
    // Some tools put the heights in red, and leave green and blue empty.
    let mut channels: Vec<_> = layer.channel_data.list.iter().collect();
    channels.sort_by_cached_key(|it| (is_alpha(it), is_blank(it)));
    let first = channels.first().ok_or("has no channels")?;
    let samples: Vec<f32> = first.sample_data.values_as_f32().collect();
    let white = samples.iter().filter(|it| it.is_finite()).fold(0.0_f32, |most, it| most.max(it.abs()));
    for other in channels[1..].iter().filter(|it| !is_alpha(it) && !is_blank(it)) {
        check_grey(samples.iter().zip(other.sample_data.values_as_f32()).map(|(a, b)| [*a, b, b]), white)?;
    }
    Raster::new(admit(layer.size.x(), layer.size.y())?, samples, Unit::Metres)
}
