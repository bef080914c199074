//! `neaptide probe`.

use glam::{DVec2, dvec2};
use neaptide::sim::{BodySettings, Waves, World};

use crate::common::{Folder, ROUGH_SEA};

const HEADER: &str = "x,z,height,normal_x,normal_y,normal_z,velocity_x,velocity_y,velocity_z";
const FLAT_LAKE: &str = r#"
    version = 1
    [[water]]
    kind = "lake"
    level = 5
    outline = [[-50, -50], [50, -50], [50, 50], [-50, 50]]
    waves = { wind_speed = 0 }
"#;

fn rows(table: &str) -> Vec<Vec<f64>> {
    table.lines().skip(1).map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

#[test]
fn the_columns_hold_the_librarys_values_to_the_last_bit() {
    let folder = Folder::with(&[("sea.toml", ROUGH_SEA), ("points.csv", "x,z\n12.5,-40\n")]);
    let mut world = World::new(3);
    world.add(&BodySettings::ocean().with_waves(Waves::height_and_period(4.0, 8.0))).unwrap();
    let surface = world.surface_at(-2.5);
    for (options, query) in [
        ("", surface.query()),
        ("--depth 3 --shortest-wavelength 10", surface.query().depth(3.0).shortest_wavelength(10.0)),
    ] {
        let table = folder.run(&format!("probe sea.toml points.csv --time -2.5 --set seed=3 {options}"));
        let sample = query.sample(dvec2(12.5, -40.0)).unwrap();
        assert_eq!(table.lines().next(), Some(HEADER));
        let truth = [[12.5, -40.0, sample.height], sample.normal.to_array(), sample.velocity.to_array()];
        assert_eq!(rows(&table), [truth.concat()]);
    }
}

#[test]
fn cells_are_empty_on_land_and_at_points_that_are_not_finite() {
    let folder = Folder::with(&[("lake.toml", FLAT_LAKE), ("points.csv", "x,z\n1,2\n60,0\nnan,0\n0,-inf\n")]);
    let table = folder.run("probe lake.toml points.csv");
    let truth = [HEADER, "1,2,5,0,1,0,0,0,0", "60,0,,,,,,,", "NaN,0,,,,,,,", "0,-inf,,,,,,,"];
    assert_eq!(table.lines().collect::<Vec<_>>(), truth);
}

#[test]
fn a_point_list_reads_the_same_however_a_spreadsheet_saved_it() {
    let folder = Folder::with(&[("lake.toml", FLAT_LAKE)]);
    let texts = [
        "x,z\n1.5,-2\n30,4.25",
        "\u{feff}x,z\r\n1.5,-2\r\n30,4.25\r\n,\r\n",
        "x,z\r1.5,-2\r30,4.25\r",
        "x;z\n1,5;-2\n30;4,25\n",
        "X\tZ\n1.5\t\u{2212}2\n3e1\t4.25\n",
        "\"x\",\"z\"\n\"1,5\",\"-2\"\n\"30\",\"4,25\"\n",
        "Survey of the bay\n\nname, z, x\n\"pier, north\", -2, 1.5\n\nbuoy, 4.25, 30\n",
        "# x,z\n1.5,-2\n# a remark\n30,4.25\n",
    ];
    let utf16: Vec<u8> = "\u{feff}x\tz\r\n1.5\t-2\r\n30\t4.25\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(str::as_bytes).into_iter().chain([utf16.as_slice()]) {
        folder.write("points.csv", bytes);
        let points: Vec<_> =
            rows(&folder.run("probe lake.toml points.csv")).iter().map(|row| [row[0], row[1]]).collect();
        assert_eq!(points, [[1.5, -2.0], [30.0, 4.25]], "{:?}", String::from_utf8_lossy(bytes));
    }
}

#[test]
fn an_ambiguous_point_list_is_refused_rather_than_guessed_at() {
    let folder = Folder::with(&[("lake.toml", FLAT_LAKE)]);
    for (text, place, cause) in [
        ("1,2\n3,4\n", "points.csv", "no header"),
        ("x,z,x\n1,2,3\n", "line 1", "more than one column"),
        ("x,z\n\"1,234\",2\n", "line 2", "ambiguous"),
        ("x;z\n1;2\n1.234;2\n", "line 3", "ambiguous"),
        ("x,z\n1,5,2,5\n", "line 2", "beyond the header"),
        ("x,z\n1,2\n\n3,\n", "line 4", "z is empty"),
        ("x,z\n1,north\n", "line 2", "not a number"),
        ("x,z\n\"1,2\n3,4\n", "line 2", "quote"),
        ("name,x,z\npier,1,2\nbuoy,3,4\nTotal,4,6\n", "line 4", "sums"),
    ] {
        folder.write("points.csv", text);
        folder.assert_refused("probe lake.toml points.csv", &[place, cause]);
    }
}

#[test]
fn no_text_from_a_point_list_reaches_the_table() {
    let folder = Folder::with(&[("lake.toml", FLAT_LAKE), ("points.csv", "=2+2,x,z\n=1+1,+1,2\n")]);
    assert_eq!(folder.run("probe lake.toml points.csv"), format!("{HEADER}\n1,2,5,0,1,0,0,0,0\n"));
}

fn assert_gpu_agrees(centre: DVec2, options: &str) {
    const POINTS: u32 = 2000;
    // The R2 sequence (Roberts 2018) lines up with no grid.
    const STEP: DVec2 = dvec2(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);
    let points = (0..POINTS).map(|index| centre + ((STEP * f64::from(index)).fract() - 0.5) * 3000.0);
    let lines: Vec<_> = points.map(|point| format!("{},{}", point.x, point.y)).collect();
    let list = format!("x,z\n{}", lines.join("\n"));
    let folder = Folder::with(&[("sea.toml", ROUGH_SEA), ("points.csv", list.as_str())]);
    let [cpu, gpu] =
        ["", "--gpu"].map(|flag| rows(&folder.run(&format!("probe sea.toml points.csv {options} {flag}"))));
    assert_eq!([cpu.len(), gpu.len()], [lines.len(); 2]);
    let squares: f64 = cpu.iter().zip(&gpu).map(|(cpu, gpu)| (cpu[2] - gpu[2]).powi(2)).sum();
    let rms = (squares / f64::from(POINTS)).sqrt();
    println!("{options}: {:.2} mm RMS", 1000.0 * rms);
    assert!(rms <= 0.03, "{options}: {rms} m RMS");
    assert!(rms > 0.0, "--gpu repeats the CPU's answer");
}

#[test]
fn the_drawn_surface_is_the_queried_one_at_every_quality() {
    for quality in ["low", "medium", "high", "ultra"] {
        assert_gpu_agrees(DVec2::ZERO, &format!("--time 12.3 --set render.quality={quality}"));
    }
}

#[test]
fn the_drawn_surface_is_the_queried_one_at_10_000_km_after_30_days() {
    assert_gpu_agrees(dvec2(1e7, -1e7), "--time 2592000.3");
}

#[test]
fn a_point_under_a_lakes_bottom_gets_the_sea_and_its_depth() {
    let scene = format!("{FLAT_LAKE}bottom = 3\n[[water]]\nwaves = {{ wind_speed = 0, depth = 12 }}");
    let folder = Folder::with(&[("both.toml", &scene), ("points.csv", "x,z\n1,2\n")]);
    for (options, truth) in [("", [5.0, 2.0, 0.0]), ("--from-height -1", [0.0, 12.0, 1.0])] {
        let row = rows(&folder.run(&format!("probe both.toml points.csv --water-depth --body {options}"))).remove(0);
        assert_eq!([row[2], row[9], row[10]], truth);
    }
}

#[test]
fn a_scene_that_names_wave_model_1_opens_with_one_line_of_notice() {
    let folder = Folder::with(&[("sea.toml", ROUGH_SEA), ("points.csv", "x,z\n1,2\n")]);
    let [none, old, own] = ["", "--set wave_model=1", "--set wave_model=2"]
        .map(|model| folder.command(&format!("probe sea.toml points.csv {model}")).output().unwrap());
    let notice = String::from_utf8(old.stderr).unwrap();
    assert!(old.status.success() && notice.lines().count() == 1 && notice.contains("opens as 2"), "{notice}");
    assert!(none.stderr.is_empty() && own.stderr.is_empty());
    assert!(old.stdout == own.stdout && none.stdout == own.stdout);
}

#[test]
fn a_lake_fills_to_its_lowest_pass_and_says_so_if_it_was_to_be_higher() {
    let grid = "ncols 5\nnrows 4\nxllcorner 0\nyllcorner 0\ncellsize 10\n9 9 9 9 9\n9 1 1 6 2\n9 1 1 9 9\n9 9 9 9 9\n";
    let scene = "version = 1\nbed = { file = 'bed.asc', origin = [0, 0], size = [40, 30] }\n\
        [[water]]\nkind = 'lake'\nfill = [15, 15]\nwaves = { wind_speed = 0 }";
    let folder = Folder::with(&[("lake.toml", scene), ("bed.asc", grid), ("points.csv", "x,z\n15,15\n")]);
    for (options, level, is_told) in
        [("", 6.0, false), ("--set water.0.level=4", 4.0, false), ("--set water.0.level=8", 6.0, true)]
    {
        let output = folder.command(&format!("probe lake.toml points.csv {options}")).output().unwrap();
        let [table, notice] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert_eq!(notice.contains("`water.0.fill` leaks at x = 30, z = 10"), is_told, "{notice}");
        assert_eq!(rows(&table)[0][2], level, "{notice}");
    }
    let saved = folder.run("inspect lake.toml --set water.0.id=7 --set water.0.name=Tarn");
    assert!(saved.contains("id = 7") && saved.contains("name = \"Tarn\"") && !saved.contains("level ="), "{saved}");
}
