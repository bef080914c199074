use std::io::Cursor;

use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage};
use image::{DynamicImage, ImageBuffer, ImageFormat, Luma, Rgb};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tiff::encoder::colortype::{ColorType, Gray16, Gray32Float, Gray64Float, GrayI16};
use tiff::encoder::{TiffEncoder, TiffValue};
use tiff::tags::Tag;

use super::read;
use crate::BedSettings;
use crate::testing::{damaged, seeded};

/// Ground from -20 to 20 m, in cells of 1 m.
#[derive(Clone, Debug)]
struct Ground {
    columns: u32,
    rows: u32,
    metres: Vec<f32>,
}

fn hills(columns: u32, rows: u32, phase: f32) -> Ground {
    let height = |index: u32| 19.0 * (0.1 * (index % columns) as f32 + 0.07 * (index / columns) as f32 + phase).sin();
    Ground { columns, rows, metres: (0..columns * rows).map(height).collect() }
}

/// A file, the keys that it needs, and how near it can come to the ground.
#[derive(Clone, Debug)]
struct Saved {
    name: &'static str,
    bytes: Vec<u8>,
    keys: String,
    precision: f32,
}

enum Mark<'a> {
    Text(Tag, &'a str),
    Shorts(Tag, &'a [u16]),
    Doubles(Tag, &'a [f64]),
}

impl Ground {
    fn each<T>(&self, value: impl Fn(f32) -> T) -> Vec<T> {
        self.metres.iter().copied().map(value).collect()
    }

    fn picture<P: image::Pixel>(&self, samples: Vec<P::Subpixel>) -> Vec<u8>
    where
        DynamicImage: From<ImageBuffer<P, Vec<P::Subpixel>>>,
    {
        let (image, mut file) = (ImageBuffer::from_vec(self.columns, self.rows, samples).unwrap(), Cursor::new(vec![]));
        DynamicImage::from(image).write_to(&mut file, ImageFormat::Png).unwrap();
        file.into_inner()
    }

    fn exr(&self, channels: &[(&str, Vec<f32>)]) -> Vec<u8> {
        let list = channels.iter().map(|(name, values)| AnyChannel::new(*name, FlatSamples::F32(values.clone())));
        let image =
            Image::from_channels((self.columns as usize, self.rows as usize), AnyChannels::sort(list.collect()));
        let mut file = Cursor::new(Vec::new());
        image.write().to_buffered(&mut file).unwrap();
        file.into_inner()
    }

    fn tiff<C: ColorType>(&self, samples: &[C::Inner], marks: &[Mark]) -> Vec<u8>
    where
        [C::Inner]: TiffValue,
    {
        let mut file = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut file).unwrap();
        let mut image = encoder.new_image::<C>(self.columns, self.rows).unwrap();
        for mark in marks {
            match *mark {
                Mark::Text(tag, text) => image.encoder().write_tag(tag, text),
                Mark::Shorts(tag, values) => image.encoder().write_tag(tag, values),
                Mark::Doubles(tag, values) => image.encoder().write_tag(tag, values),
            }
            .unwrap();
        }
        image.write_data(samples).unwrap();
        file.into_inner()
    }

    fn esri(&self, more_header: &str) -> String {
        let rows = self.metres.chunks(self.columns as usize);
        let rows: String = rows.map(|row| row.iter().map(|it| format!(" {it}")).collect::<String>() + "\n").collect();
        format!("ncols {}\nnrows {}\nxllcorner 0.5\nyllcorner 0\n{more_header}\n{rows}", self.columns, self.rows)
    }

    fn every_form(&self) -> Vec<Saved> {
        let share = |metres: f32| (metres + 20.0) / 40.0;
        let (shares, shades) = (self.each(share), self.each(|it| (share(it) * 65535.0).round() as u16));
        let (metres, blank, full) = (&self.metres, self.each(|_| 0.0), self.each(|_| 1.0));
        let dithered = self.each(|it| [1, 0, 0].map(|dither| (share(it) * 255.0).round() as u8 + dither)).concat();
        let tile = |zero: f64, per_metre: f64| {
            let code = |it: f32| (((f64::from(it) + zero) * per_metre).round() as u32).to_be_bytes()[1..].to_vec();
            self.picture::<Rgb<u8>>(self.each(code).concat())
        };
        let south_up: Vec<f32> = metres.rchunks(self.columns as usize).flatten().copied().collect();
        let scaled = r#"<Item name="OFFSET" sample="0" role="offset">-20</Item><Item role="scale">0.001</Item>"#;
        let feet = Mark::Shorts(Tag::GeoKeyDirectoryTag, &[1, 1, 0, 1, 4099, 0, 1, 9002]);
        let placed = || Mark::Doubles(Tag::ModelPixelScaleTag, &[1.0, 1.0, 0.0]);
        let (range, columns) = ("heights = [-20, 20]", format!("columns = {}", self.columns));
        let (raw, text) = (format!("{range}\n{columns}"), self.esri("cellsize 1\nNODATA_value -9999"));
        [
            ("grey.png", self.picture::<Luma<u16>>(shades.clone()), range, 0.001),
            ("dithered.png", self.picture::<Rgb<u8>>(dithered), range, 0.16),
            ("mapbox.png", tile(10_000.0, 10.0), "encoding = 'terrain-rgb'", 0.051),
            ("mapzen.png", tile(32_768.0, 256.0), "encoding = 'terrarium'", 0.002),
            ("windows.r16", shades.iter().flat_map(|it| it.to_le_bytes()).collect(), &raw, 0.001),
            ("mac.RAW", shades.iter().flat_map(|it| it.to_be_bytes()).collect(), &raw, 0.001),
            ("metres.r32", self.each(f32::to_le_bytes).concat(), &columns, 0.0),
            ("share.exr", self.exr(&[("Y", shares)]), range, 0.0),
            ("overshoot.exr", self.exr(&[("Z", self.each(|it| it / 15.0))]), "heights = [0, 15]", 0.0),
            ("metres.exr", self.exr(&["R", "G", "B"].map(|name| (name, metres.clone()))), "", 0.0),
            ("red.exr", self.exr(&[("R", metres.clone()), ("G", blank.clone()), ("B", blank), ("A", full)]), "", 0.0),
            ("grey.tif", self.tiff::<Gray16>(&shades, &[]), range, 0.001),
            ("float.tif", self.tiff::<Gray32Float>(metres, &[placed()]), "heights = [0, 1]", 0.0),
            ("restated.tif", self.tiff::<Gray32Float>(metres, &[]), range, 0.0),
            ("whole.tif", self.tiff::<GrayI16>(&self.each(|it| it.round() as i16), &[]), "", 0.5),
            ("feet.tif", self.tiff::<Gray64Float>(&self.each(|it| f64::from(it) / 0.3048), &[feet]), "", 0.0),
            (
                "scaled.tif",
                self.tiff::<Gray16>(
                    &self.each(|it| (it * 1e3 + 2e4) as u16),
                    &[Mark::Text(Tag::Unknown(42112), scaled)],
                ),
                "",
                0.001,
            ),
            (
                "south-up.tif",
                self.tiff::<Gray32Float>(&south_up, &[Mark::Doubles(Tag::ModelPixelScaleTag, &[1.0, -1.0, 0.0])]),
                "",
                0.0,
            ),
            ("plain.asc", text.clone().into_bytes(), "", 0.0),
            (
                "german.txt",
                format!("\u{feff}{}", text.to_uppercase().replace('.', ",").replace('\n', "\r\n")).into(),
                "",
                0.0,
            ),
            ("one-line.grd", self.esri("dx 1\ndy 1").replace('\n', "\t").into_bytes(), "", 0.0),
        ]
        .map(|(name, bytes, keys, precision)| Saved { name, bytes, keys: keys.into(), precision })
        .into()
    }

    fn read(&self, name: &str, bytes: &[u8], keys: &str) -> Result<Vec<f32>, String> {
        let size = [self.columns - 1, self.rows - 1];
        let settings: BedSettings = toml::from_str(&format!("origin = [0, 0]\nsize = {size:?}\n{keys}")).unwrap();
        read(name, bytes, &settings).map(|bed| bed.heights).map_err(|error| error.to_string())
    }
}

fn worst(found: &[f32], truth: &[f32]) -> f32 {
    assert_eq!(found.len(), truth.len());
    found.iter().zip(truth).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_form_gives_the_same_ground(columns in 12..40_u32, rows in 12..40_u32, phase in 0.0..6.0_f32) {
        let ground = hills(columns, rows, phase);
        for Saved { name, bytes, keys, precision } in ground.every_form() {
            let error = worst(&ground.read(name, &bytes, &keys).unwrap(), &ground.metres);
            prop_assert!(error <= precision + 1e-4, "{name} is {error} m out");
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_file_gives_a_bed_or_names_itself(saved in select(hills(5, 4, 0.0).every_form()), harm: Vec<(Index, u8)>) {
        match hills(5, 4, 0.0).read(saved.name, &damaged(&saved.bytes, &harm), &saved.keys) {
            Ok(heights) => prop_assert!(heights.len() >= 4 && heights.iter().all(|it| it.abs() <= 1e5)),
            Err(error) => prop_assert!(error.contains(saved.name), "{error}"),
        }
    }
}

#[test]
fn a_square_raw_file_needs_no_columns() {
    let ground = hills(17, 17, 1.0);
    let bytes = ground.each(|it| ((it + 20.0) / 40.0 * 255.0).round() as u8);
    for (name, bytes) in [("8.raw", bytes.clone()), ("16.raw", bytes.iter().flat_map(|it| [*it; 2]).collect())] {
        assert!(worst(&ground.read(name, &bytes, "heights = [-20, 20]").unwrap(), &ground.metres) < 0.08, "{name}");
    }
}

#[test]
fn gaps_take_the_ground_round_them() {
    let slope = Ground { columns: 9, rows: 7, metres: (0..63).map(|index| (index % 9) as f32 - 15.0).collect() };
    let gapped = |mark: f32| {
        let mut ground = slope.clone();
        [4, 21, 22, 30, 31, 62].into_iter().for_each(|index| ground.metres[index] = mark);
        ground
    };
    let no_data = |text| [Mark::Text(Tag::GdalNodata, text)];
    for (name, bytes) in [
        ("named.asc", gapped(-1.0).esri("nodata_value -1").into_bytes()),
        ("usual.asc", gapped(-9999.0).esri("").into_bytes()),
        ("float.tif", slope.tiff::<Gray32Float>(&gapped(-9999.9).metres, &no_data("-9999.9"))),
        ("least.tif", slope.tiff::<Gray32Float>(&gapped(f32::MIN).metres, &no_data("-3.40282e+38"))),
        ("whole.tif", slope.tiff::<GrayI16>(&gapped(-32768.0).each(|it| it as i16), &no_data("-32768"))),
        ("nan.exr", slope.exr(&[("Y", gapped(f32::NAN).metres)])),
    ] {
        assert!(worst(&slope.read(name, &bytes, "").unwrap(), &slope.metres) <= 0.5, "{name}");
    }
}

#[test]
fn refusals_say_what_to_do() {
    let ground = hills(3, 2, 0.0);
    let colour = ground.exr(&[("R", ground.metres.clone()), ("G", ground.each(|_| 1.0))]);
    for (name, bytes, cause) in [
        ("a.r16", vec![0; 12], "give `columns`"),
        ("a.r16", vec![], "2 samples or more"),
        ("a.r16", vec![0; 8], "`bed.heights` must be given"),
        ("a.exr", colour, "is in colour"),
        ("a.asc", b"ncols 2\nnrows 2\n1 2\n3".into(), "declares 2x2 samples, but holds 3"),
        ("a.asc", b"ncols 2\nnrows 2\n1 2\n3 x".into(), "\"x\" on line 4"),
        ("a.asc", b"ncols 99999\nnrows 99999\n1".into(), "the most is"),
        ("a.asc", b"ncols 2 nrows 2 -9999 -9999 nan -9999".into(), "every sample is marked as missing"),
    ] {
        let error = ground.read(name, &bytes, "").unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
