//! Bad settings are errors that say what to change.

use neaptide_sim::glam::DVec2;
use neaptide_sim::{BodySettings, SettingsError, Swell, WAVE_MODEL, Waves, WeatherChange, World, WorldSettings};
use serde_json::{Value, json};

fn refusal(body: BodySettings) -> SettingsError {
    let mut settings = WorldSettings::default();
    settings.water = vec![BodySettings::ocean(), body];
    World::from_settings(&settings).unwrap_err()
}

#[test]
fn a_number_out_of_range_names_its_field_and_range() {
    type Edit = fn(&mut BodySettings, f64);
    let cases: [(&str, &str, Edit); 20] = [
        ("emission", "0 to 10000", |body, value| body.emission = Some([0.0, value, 0.0])),
        ("look.ripples", "0.1 to 2", |body, value| body.look.ripples = Some(value)),
        ("look.foam_color", "0 to 1", |body, value| body.look.foam_color = Some([value; 3])),
        ("weather.0.look.weed", "0 to 1", |body, value| {
            body.weather.push(WeatherChange::new(0.0, 1.0, Waves::default()));
            body.weather[0].look.weed = Some(value);
        }),
        ("level", "-100000 to 100000 m", |body, value| body.level = value),
        ("density", "100 to 20000", |body, value| body.density = Some(value)),
        ("optics.visibility", "0.01 to 1000 m", |body, value| body.optics.visibility = Some(value)),
        ("optics.absorption", "0 to 1000", |body, value| body.optics.absorption = Some([0.1, value, 0.1])),
        ("waves.wind_speed", "0 to 70 m/s", |body, value| body.waves = Waves::wind(value)),
        ("waves.beaufort", "0 to 12", |body, value| body.waves = Waves::beaufort(value)),
        ("waves.significant_height", "0 to 30 m", |body, value| body.waves = Waves::height_and_period(value, 8.0)),
        ("waves.peak_period", "0.2 to 30 s", |body, value| body.waves = Waves::height_and_period(1.0, value)),
        ("waves.wind_from_deg", "-720 to 720", |body, value| body.waves.wind_from_deg = Some(value)),
        ("waves.fetch_km", "0.001 to 20000 km", |body, value| body.waves.fetch_km = Some(value)),
        ("waves.peak_enhancement", "1 to 10", |body, value| body.waves.peak_enhancement = Some(value)),
        ("waves.depth", "0.1 to 12000 m", |body, value| body.waves.depth = Some(value)),
        ("waves.choppiness", "0 to 2", |body, value| body.waves.choppiness = Some(value)),
        ("waves.swell.0.from_deg", "-720 to 720", |body, value| {
            body.waves.swell = Some(vec![Swell::new(1.0, 10.0, value)]);
        }),
        ("weather.0.duration", "0.001 to 1000000000 s", |body, value| {
            body.weather.push(WeatherChange::new(0.0, value, Waves::wind(5.0)));
        }),
        ("weather.0.waves.wind_speed", "0 to 70 m/s", |body, value| {
            body.weather.push(WeatherChange::new(0.0, 1.0, Waves::wind(value)));
        }),
    ];
    for (field, range, edit) in cases {
        for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -1e10, 1e10] {
            let mut body = BodySettings::ocean();
            edit(&mut body, value);
            let error = refusal(body);
            assert_eq!(error.field, format!("water.1.{field}"));
            assert!(error.to_string().contains(field) && error.to_string().contains(range), "{error}");
        }
    }
}

#[test]
fn settings_that_do_not_fit_together_name_the_field_and_the_cause() {
    let change = |start: f64, waves: Value| json!({ "start": start, "duration": 10, "waves": waves });
    let falling = json!({ "frequencies": [0.2, 0.1], "densities": [1, 1] });
    for (body, field, cause) in [
        (json!({ "waves": { "wind_speed": 5, "beaufort": 3 } }), "waves.beaufort", "wind_speed"),
        (json!({ "waves": { "wind_speed": 5, "peak_period": 3 } }), "waves.peak_period", "significant_height"),
        (json!({ "waves": { "significant_height": 9, "peak_period": 2 } }), "waves.significant_height", "break"),
        (json!({ "waves": { "buoy_file": "41010.data_spec" } }), "waves.buoy_file", "load_buoy_file"),
        (json!({ "waves": { "measured": falling } }), "waves.measured.frequencies", "rising"),
        (json!({ "kind": "lake" }), "outline", "corners"),
        (json!({ "kind": "lake", "outline": [[0, 0], [1, 1], [2, 2]] }), "outline", "no area"),
        (json!({ "outline": [[0, 0], [1, 0], [0, 1]] }), "outline", "lake"),
        (json!({ "weather": [change(5.0, json!({})), change(0.0, json!({}))] }), "weather.1.start", "order"),
        (json!({ "level": 2, "bottom": 2 }), "bottom", "not under the level"),
        (json!({ "tide": { "range": -1 } }), "tide.range", "0 to 100 m"),
        (json!({ "tide": { "period": 0 } }), "tide.period", "1 to"),
        (json!({ "zone": [{}, { "wave_scale": 9 }] }), "zone.1.wave_scale", "0 to 4"),
        (json!({ "kind": "river", "tide": { "range": 1 } }), "tide", "lakes and oceans"),
        (json!({ "kind": "river", "zone": [{}] }), "zone", "lakes and oceans"),
        (json!({ "weather": [change(0.0, json!({ "depth": 5 }))] }), "weather.0.waves.depth", "cannot change"),
    ] {
        let error = refusal(serde_json::from_value(body).unwrap());
        assert_eq!(error.field, format!("water.1.{field}"));
        assert!(error.problem.contains(cause), "{error}");
    }
}

#[test]
fn a_refused_edit_leaves_the_body_as_it_was() {
    let mut world = World::new(1);
    let id = world.add(&BodySettings::ocean()).unwrap();
    let before = world.surface_at(1.0).sample(DVec2::ZERO);
    assert!(world.set(id, &BodySettings::ocean().with_waves(Waves::wind(-1.0))).is_err());
    assert_eq!(world.surface_at(1.0).sample(DVec2::ZERO), before);
}

#[test]
fn settings_carry_the_wave_model_and_an_unknown_one_is_refused() {
    assert_eq!(serde_json::to_value(World::new(1).settings()).unwrap()["wave_model"], WAVE_MODEL);
    let mut settings: WorldSettings = serde_json::from_str("{}").unwrap();
    assert_eq!((settings.wave_model, settings.notice()), (WAVE_MODEL, None));
    settings.wave_model = 1;
    assert!(settings.notice().unwrap().contains("update servers and players together"));
    assert_eq!(World::from_settings(&settings).unwrap().settings().wave_model, WAVE_MODEL);
    for unknown in [0, WAVE_MODEL + 1] {
        settings.wave_model = unknown;
        assert_eq!(World::from_settings(&settings).unwrap_err().field, "wave_model");
    }
}

#[test]
fn a_look_is_saved_and_changes_no_query() {
    let world =
        |body: Value| World::from_settings(&serde_json::from_value(json!({ "water": [body] })).unwrap()).unwrap();
    let look = json!({ "relief": 2.0, "crust": 0.5, "foam_color": [1.0, 0.0, 0.0] });
    let styled = world(json!({ "style": "cinematic", "emission": [8, 1.5, 0], "look": look }));
    let saved = serde_json::to_value(styled.settings()).unwrap();
    assert_eq!((&saved["water"][0]["look"], &saved["water"][0]["style"]), (&look, &json!("cinematic")));
    let [plain, styled] = [world(json!({})), styled].map(|world| world.surface_at(5.0).sample(DVec2::X).unwrap());
    assert_eq!((plain.height, plain.normal, plain.velocity), (styled.height, styled.normal, styled.velocity));
}

#[test]
fn lava_that_turns_to_water_loses_its_crust_and_its_light_and_keeps_its_style() {
    let weather = json!([{ "start": 0, "duration": 10, "rain": 5 }, { "start": 20, "duration": 10, "preset": "calm" }]);
    let settings = json!({ "water": [{ "preset": "lava", "style": "toon", "weather": weather }] });
    let world = World::from_settings(&serde_json::from_value(settings).unwrap()).unwrap();
    let [lava, raining, half, water] = [-1.0, 15.0, 25.0, 40.0].map(|time| world.bodies().next().unwrap().finish(time));
    assert_eq!((raining.emission, raining.numbers), (lava.emission, lava.numbers));
    assert!(lava.emission.x > 1.0 && half.emission.abs_diff_eq(lava.emission / 2.0, 1e-9));
    assert_eq!((water.emission.x, water.foam_color.x, &water.numbers[4..]), (0.0, 1.0, &[1.0, 0.0, 0.0][..]));
}

#[test]
fn a_glowing_sea_glows_on_through_a_storm() {
    let weather = json!([{ "start": 0, "duration": 10, "preset": "storm" }]);
    let settings = json!({ "water": [{ "emission": [0, 2, 1], "weather": weather }] });
    let world = World::from_settings(&serde_json::from_value(settings).unwrap()).unwrap();
    assert_eq!(world.bodies().next().unwrap().finish(20.0).emission.to_array(), [0.0, 2.0, 1.0]);
}
