//! Buoyancy against hydrostatics, a panel method and common sense. `--nocapture` shows the figures.

#[path = "floating/collisions.rs"]
mod collisions;
#[path = "floating/placing.rs"]
mod placing;
#[path = "floating/valley.rs"]
mod valley;

use std::path::PathBuf;

use glam::{DQuat, DVec3, Vec3Swizzles};
use neaptide_stage::{Error, Files, Scene, Simulation, Stage};

const CALM: &str = "waves = { wind_speed = 0 }";
const SEA: &str = "waves = { significant_height = 2, peak_period = 7, wind_from_deg = 60 }";
const BARGE: &str = "shape = 'box'; size = [10, 2, 4]";
const BRIG: &str = "model = 'builtin:ship'";
const MODELS: [&str; 2] = ["hull", "probes"];

#[derive(Clone, Copy, Debug, PartialEq)]
struct State {
    position: DVec3,
    rotation: DQuat,
    water: f64,
    draft: f64,
}

impl State {
    fn heave(&self) -> f64 {
        self.position.y
    }

    /// In degrees, for a hull that lies along its X.
    fn pitch(&self) -> f64 {
        (self.rotation * DVec3::X).y.asin().to_degrees()
    }

    fn roll(&self) -> f64 {
        (self.rotation * DVec3::Z).y.atan2((self.rotation * DVec3::Y).y).to_degrees()
    }

    fn tilt(&self) -> f64 {
        (self.rotation * DVec3::Y).y.min(1.0).acos().to_degrees()
    }
}

/// Semicolons part the keys of the water and of each object.
fn open(files: Files, water: &str, objects: &[String], rate: f64) -> Result<Simulation, Error> {
    let objects: String = objects.iter().map(|keys| format!(";[[object]];{keys}")).collect();
    let text = format!("version = 1;seed = 7;[[water]];kind = 'ocean';{water}{objects}").replace(';', "\n");
    Simulation::new(&Stage::new(Scene::parse("test.toml", &text)?, files)?, rate, 0.0)
}

/// The track of each floating object.
fn follow(simulation: &mut Simulation, seconds: f64) -> Vec<Vec<State>> {
    let mut tracks = vec![Vec::new(); simulation.floaters().len()];
    let end = simulation.time() + seconds - 1e-9;
    while simulation.time() < end {
        simulation.step();
        for (track, it) in tracks.iter_mut().zip(simulation.floaters()) {
            assert!(it.position.is_finite() && it.rotation.is_finite(), "object {} is not finite", it.index);
            let water = it.water_height.unwrap();
            track.push(State { position: it.position, rotation: it.rotation, water, draft: it.draft });
        }
    }
    tracks
}

fn run(water: &str, objects: &[String], rate: f64, seconds: f64) -> Vec<Vec<State>> {
    follow(&mut open(Files::default(), water, objects, rate).unwrap(), seconds)
}

fn last(track: &[State]) -> State {
    track[track.len() - 1]
}

fn rms(track: &[State], value: fn(&State) -> f64) -> f64 {
    let mean = track.iter().map(value).sum::<f64>() / track.len() as f64;
    (track.iter().map(|state| (value(state) - mean).powi(2)).sum::<f64>() / track.len() as f64).sqrt()
}

fn most(track: &[State], value: impl Fn(&State) -> f64) -> f64 {
    track.iter().map(value).fold(f64::MIN, f64::max)
}

#[track_caller]
fn near(what: &str, found: f64, expected: f64, tolerance: f64) {
    println!("{what}: {found:.4}, against {expected:.4}");
    assert!((found - expected).abs() <= tolerance, "{what} is {found}, not {expected} within {tolerance}");
}

#[test]
fn a_box_floats_at_the_draft_of_archimedes() {
    for density in [1000.0, 1025.0] {
        for model in MODELS {
            let barge = format!("{BARGE}; float = {{ mass = 30000, model = '{model}' }}");
            let end = last(&run(&format!("{CALM}; density = {density}"), &[barge], 30.0, 40.0)[0]);
            let draft = 30_000.0 / (density * 40.0);
            near(&format!("{model} draft in {density} kg/m³"), 1.0 - end.heave(), draft, 0.01 * draft);
            near("draft reported", end.draft, draft, 0.01 * draft);
        }
    }
}

#[test]
fn the_barge_has_the_periods_of_a_panel_method() {
    let check = |name: &str, start: &str, value: fn(&State) -> f64, expected: f64| {
        let track = &run(CALM, &[format!("{BARGE}; {start}; float = {{ density = 512.5 }}")], 60.0, 12.0)[0];
        let crosses = |step: &usize| value(&track[step - 1]) * value(&track[*step]) < 0.0;
        let crossings: Vec<usize> = (1..track.len()).filter(crosses).collect();
        near(name, (crossings[4] - crossings[0]) as f64 / 2.0 / 60.0, expected, 0.15 * expected);
    };
    check("heave period", "position = [0, 0.2, 0]", State::heave, 3.07);
    check("roll period", "rotation_deg = [4, 0, 0]", State::roll, 3.50);
    check("pitch period", "rotation_deg = [0, 0, 2]", State::pitch, 3.01);
}

#[test]
fn a_square_log_rests_at_the_angle_of_least_energy() {
    for (density, expected) in [(500, 45.0), (250, 26.6), (100, 0.0)] {
        let log = format!("shape = 'box'; size = [8, 1, 1]; rotation_deg = [5, 0, 0]; float.density = {density}");
        let angle = last(&run(&format!("{CALM}; density = 1000"), &[log], 30.0, 60.0)[0]).roll().rem_euclid(90.0);
        near(&format!("log of {density} kg/m³"), angle.min(90.0 - angle), expected, 2.0);
    }
}

#[test]
fn a_body_denser_than_water_sinks() {
    for model in MODELS {
        let stone = format!("shape = 'box'; float = {{ density = 1200, model = '{model}' }}");
        let depth = -last(&run(CALM, &[stone], 30.0, 20.0)[0]).heave();
        println!("{model}: {depth:.1} m down after 20 s");
        assert!((5.0..100.0).contains(&depth));
    }
}

#[test]
fn head_seas_pitch_a_ship_and_beam_seas_roll_it() {
    let swell = "waves = { wind_speed = 0, swell = [{ significant_height = 2, peak_period = 8, from_deg = 90 }] }";
    let ship = format!("{BRIG}; float = {{ mass = 140000, moored = true }}");
    let across = format!("{ship}; position = [0, 0, 100]; rotation_deg = [0, 90, 0]");
    let tracks = run(swell, &[ship, across], 30.0, 90.0);
    let [head, beam] = [0, 1].map(|ship| (rms(&tracks[ship], State::pitch), rms(&tracks[ship], State::roll)));
    println!("RMS pitch and roll in degrees: head seas {head:.2?}, beam seas {beam:.2?}");
    assert!(head.0 > head.1 && beam.1 > 2.0 * beam.0);
}

#[test]
fn a_moored_ship_moves_alike_at_30_and_240_hz() {
    let ship = [format!("{BRIG}; float = {{ mass = 140000, moored = true }}")];
    let [slow, fast] = [30.0, 240.0].map(|rate| run(SEA, &ship, rate, 60.0).remove(0));
    let compare = |name: &str, value: fn(&State) -> f64| {
        near(name, rms(&slow, value), rms(&fast, value), 0.05 * rms(&fast, value));
    };
    compare("RMS heave", State::heave);
    compare("RMS pitch", State::pitch);
    compare("RMS roll", State::roll);
    assert!(most(&slow, |state| state.position.xz().length()) < 10.0, "the mooring does not hold");
}

#[test]
fn ten_minutes_of_beaufort_10_launch_nothing() {
    let bodies =
        [("shape = 'sphere'; size = [0.22, 0.22, 0.22]", 1), ("shape = 'box'; size = [220, 18, 32]", 50_000_000)];
    let mut objects: Vec<String> = Vec::new();
    for model in MODELS {
        for (keys, mass) in bodies {
            let z = 2000 * objects.len();
            objects.push(format!("{keys}; position = [0, 0, {z}]; float = {{ mass = {mass}, model = '{model}' }}"));
        }
    }
    for (index, track) in run("waves = { beaufort = 10 }", &objects, 30.0, 600.0).iter().enumerate() {
        // The bodies start at the mean level, which may be metres from the surface.
        let settled = &track[600..];
        let (above, below) = (most(settled, |it| it.heave() - it.water), most(settled, |it| it.water - it.heave()));
        println!("object {index}: at most {above:.2} m above the surface and {below:.2} m below");
        if index.is_multiple_of(2) {
            assert!(above < 3.0 && below < 3.0);
        } else {
            assert!(above < 15.0 && below < 15.0 && most(settled, State::tilt) < 45.0);
        }
    }
}

/// The origin's height in calm water must be in `origin_y`, and the hull's extents within a tenth of `size`.
fn floats_upright(files: &Files, keys: &str, size: DVec3, origin_y: std::ops::Range<f64>) {
    let mut calm = open(files.clone(), CALM, &[keys.into()], 30.0).unwrap();
    let found = calm.floaters().next().unwrap().hull.size();
    let end = last(&follow(&mut calm, 30.0)[0]);
    let tilt = most(&follow(&mut open(files.clone(), SEA, &[keys.into()], 30.0).unwrap(), 60.0)[0], State::tilt);
    println!("{keys}: hull {found:.2}, draft {:.2} m, y {:.2} m, {tilt:.1}° in a 2 m sea", end.draft, end.heave());
    assert!((found / size - 1.0).xz().abs().max_element() < 0.1 && found.y < 1.3 * size.y);
    assert!(origin_y.contains(&end.heave()) && end.tilt() < 1.0 && tilt < 45.0);
}

#[test]
fn ships_float_upright_from_a_mass_and_a_scale() {
    floats_upright(&Files::default(), &format!("{BRIG}; float.mass = 140000"), DVec3::new(24.5, 6.0, 6.8), -0.3..0.3);
}

#[test]
#[ignore = "needs NEAPTIDE_TEST_DATA"]
fn real_ships_float_upright_from_a_mass_and_a_scale() {
    let data = PathBuf::from(std::env::var_os("NEAPTIDE_TEST_DATA").expect("NEAPTIDE_TEST_DATA names a folder"));
    let files = Files::Folder(data.join("models").into());
    let ship = "model = 'polyhaven/dutch_ship_medium.glb'; float.mass = 80000";
    floats_upright(&files, ship, DVec3::new(18.0, 6.2, 5.0), -0.3..0.3);
    let boat = "model = 'quaternius/rowboat.glb'; scale = 6; float.mass = 900";
    floats_upright(&files, boat, DVec3::new(2.15, 0.93, 4.0), -0.35..-0.1);
}

#[test]
fn a_ship_keeps_its_course_until_it_is_steered() {
    let ship = format!("{BRIG}; float.mass = 140000; course = {{ speed = 4, bearing_deg = 180 }}");
    let mut simulation = open(Files::default(), CALM, &[ship], 30.0).unwrap();
    let bow = |track: &[State]| last(track).rotation * DVec3::X;
    let end = last(&follow(&mut simulation, 30.0)[0]).position;
    near("distance south", end.z, 120.0, 4.0);
    near("distance off course", end.x, 0.0, 2.0);
    simulation.steer(Some((1.0, 1.0)));
    assert!(bow(&follow(&mut simulation, 12.0)[0]).x < -0.4, "starboard of south is west");
    simulation.steer(None);
    assert!(bow(&follow(&mut simulation, 60.0)[0]).z > 0.99);
}

#[test]
fn a_ship_visits_its_waypoints() {
    let barge = format!("{BARGE}; float.density = 400; course = {{ speed = 4, waypoints = [[80, 0], [80, 100]] }}");
    let track = &run(CALM, &[barge], 30.0, 60.0)[0];
    for point in [DVec3::new(80.0, 0.0, 0.0), DVec3::new(80.0, 0.0, 100.0)] {
        near("closest approach", -most(track, |state| -state.position.distance(point)), 0.0, 26.0);
    }
}

#[test]
fn tracks_do_not_depend_on_the_camera() {
    let cameras = ["", "[camera]; position = [0, 3, 5]", "[camera]; position = [5000, 3, 0]"];
    let [absent, close, far] =
        cameras.map(|camera| run(SEA, &[format!("{BARGE}; float.density = 400; {camera}")], 30.0, 60.0));
    assert!(absent == close && absent == far);
}

#[test]
fn errors_name_the_object() {
    let empty = br#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{}]}"#;
    let files = Files::Memory([("empty.gltf".to_owned(), empty.as_slice().into())].into());
    for (keys, name) in [
        ("shape = 'box'; float.mass = 0", "object.1.float.mass"),
        ("shape = 'box'; float.density = -1", "object.1.float.density"),
        ("shape = 'box'; float = {}", "object.1.float.mass"),
        ("shape = 'box'; float = { mass = 1, density = 1 }", "object.1.float.mass"),
        ("shape = 'box'; size = [1, 0, 1]; float.mass = 1", "object.1.size"),
        ("shape = 'box'; course.speed = 1", "object.1.course"),
        ("shape = 'box'; float.mass = 1; course.speed = -1", "object.1.course.speed"),
        ("model = 'empty.gltf'; float.mass = 1", "object.1.model"),
    ] {
        let error = open(files.clone(), CALM, &[BARGE.into(), keys.into()], 60.0).err().expect(keys).to_string();
        assert!(error.contains(name), "{keys}: {error}");
    }
}
