//! Fitted hulls, their balance and their drag, against the shapes that they come from.

use std::f64::consts::{FRAC_PI_2, PI};

use neaptide_sim::buoyancy::{FloatingBody, Hull, Method, Motion, Weight, up_axis};
use neaptide_sim::glam::{DMat3, DQuat, DVec3, dvec3};
use neaptide_sim::spectrum::GRAVITY;
use neaptide_sim::{BodySettings, RiverPoint, Surface, Waves};

use crate::common::*;

const METHODS: [Method; 2] = [Method::Hull, Method::PROBES];

#[derive(Clone, Default)]
struct Mesh(Vec<DVec3>, Vec<[u32; 3]>);

impl Mesh {
    fn with(mut self, hull: &Hull, place: impl Fn(DVec3) -> DVec3) -> Self {
        let first = self.0.len() as u32;
        self.1.extend(hull.triangles().iter().map(|triangle| triangle.map(|index| first + index)));
        self.0.extend(hull.vertices().iter().copied().map(place));
        self
    }

    /// Given the middle of its underside.
    fn with_box(self, size: [f64; 3], at: [f64; 3]) -> Self {
        self.with(&Hull::cuboid(size.into()).unwrap(), |point| point + DVec3::from(at) + DVec3::Y * size[1] / 2.0)
    }

    fn with_pod(self, size: [f64; 3], centre: [f64; 3]) -> Self {
        self.with(&Hull::ellipsoid(size.into()).unwrap(), |point| point + DVec3::from(centre))
    }

    fn turned(&self, frame: DMat3) -> Self {
        Self(self.0.iter().map(|point| frame * *point).collect(), self.1.clone())
    }

    fn fit(&self) -> Hull {
        Hull::fit(&self.0, &self.1).unwrap()
    }
}

fn calm(density: f64) -> Surface {
    let mut water = BodySettings::ocean().with_waves(Waves::wind(0.0));
    water.density = Some(density);
    world(1, &[water]).surface_at(0.0)
}

/// The motion at the end, and the most that it leaned on the way, in degrees.
fn run(body: &mut FloatingBody, surface: &Surface, mut motion: Motion, seconds: u32) -> (Motion, f64) {
    let mut lean = 0.0_f64;
    for _ in 0..30 * seconds {
        body.step(surface, &mut motion, 1.0 / 30.0);
        lean = lean.max((motion.rotation * body.hull().up()).angle_between(DVec3::Y).to_degrees());
    }
    (motion, lean)
}

/// An open hull with a pointed bow and a mast, along X.
fn sloop() -> Mesh {
    let planks =
        |point: DVec3| point.with_z(point.z * (0.8 + 0.3 * point.y) * (1.0 - (point.x / 4.2).max(0.0).powi(2)));
    let Mesh(points, mut triangles) = Mesh::default().with(&Hull::cuboid(dvec3(8.0, 1.3, 2.6)).unwrap(), planks);
    triangles.retain(|triangle| triangle.iter().any(|index| points[*index as usize].y < 0.6));
    Mesh(points, triangles).with_box([0.12, 7.0, 0.12], [0.5, -0.6, 0.0])
}

#[test]
fn several_hulls_displace_what_they_hold() {
    let pair = |apart: f64| {
        Mesh::default().with_box([12.0, 1.5, 1.0], [0.0, 0.0, -apart]).with_box([12.0, 1.5, 1.0], [0.0, 0.0, apart])
    };
    let beams = |mesh: Mesh, span: f64, y: f64| {
        mesh.with_box([0.1, 0.05, span], [-1.0, y, 0.9]).with_box([0.1, 0.05, span], [1.0, y, 0.9])
    };
    let canoe = Mesh::default().with_box([4.0, 0.6, 0.6], [0.0; 3]).with_box([3.0, 0.3, 0.3], [0.0, 0.0, 1.65]);
    let trimaran = pair(4.0).with_box([14.0, 2.0, 2.0], [0.0, -0.3, 0.0]).with_box([0.2, 12.0, 0.2], [1.0, 1.7, 0.0]);
    let corners = [[-2.0, -1.5], [-2.0, 1.5], [2.0, -1.5], [2.0, 1.5]];
    let raft = corners.into_iter().fold(Mesh::default(), |mesh, [x, z]| mesh.with_box([1.5, 0.8, 1.0], [x, 0.0, z]));
    let pods = [-2.0, 2.0].into_iter().fold(Mesh::default(), |mesh, z| mesh.with_pod([10.0, 1.2, 1.2], [0.0, 0.6, z]));
    // Each has its volume, and what it displaces at a draft.
    for (name, mesh, volume, draft, displaced) in [
        ("catamaran", pair(2.5).with_box([8.0, 0.3, 4.0], [0.0, 1.2, 0.0]), 45.6, 0.5, 12.0),
        ("wider than long", pair(7.0).with_box([6.0, 0.3, 13.0], [0.0, 1.2, 0.0]), 59.4, 0.5, 12.0),
        ("outrigger", beams(canoe, 1.8, 0.55), 1.71, 0.2, 0.66),
        ("trimaran", beams(trimaran, 9.0, 1.4), 92.0, 0.5, 34.4),
        ("raft", raft.with_box([5.5, 0.1, 4.0], [0.0, 0.8, 0.0]), 7.0, 0.4, 2.4),
        ("pontoons", beams(pods, 5.0, 1.2), 4.8 * PI, 0.6, 2.4 * PI),
    ] {
        for (frame, method) in
            [DMat3::IDENTITY, DMat3::from_cols(DVec3::Z, DVec3::Y, DVec3::X)].into_iter().zip(METHODS)
        {
            let hull = mesh.turned(frame).fit();
            assert_within(0.06, hull.volume(), volume, &format!("the volume of the {name}"));
            let mut body = FloatingBody::new(hull, Weight::Mass(1025.0 * displaced), method).unwrap();
            let (end, _) = run(&mut body, &calm(1025.0), Motion::at(DVec3::ZERO, DQuat::from_rotation_x(0.03)), 40);
            assert_within(0.05, -end.position.y, draft, &format!("the draft of the {name}"));
            assert_under(0.5, run(&mut body, &calm(1025.0), end, 1).1, "its heel in degrees");
        }
    }
}

#[test]
fn oars_keels_and_rudders_are_not_hulls() {
    let oars = sloop().with_box([0.8, 0.2, 0.03], [0.0, -0.5, 2.5]).with_box([0.8, 0.2, 0.03], [0.0, -0.5, -2.5]);
    let keels = sloop().with_box([3.0, 0.4, 0.1], [0.0, -1.0, 0.7]).with_box([3.0, 0.4, 0.1], [0.0, -1.0, -0.7]);
    let fins = sloop().with_box([1.5, 1.2, 0.2], [0.5, -1.8, 0.0]).with_box([0.6, 1.0, 0.15], [-3.4, -1.6, 0.0]);
    assert!([oars, fins].iter().all(|mesh| mesh.fit().parts().len() == 1));
    assert_within(0.08, keels.fit().volume(), sloop().fit().volume() + 0.24, "the volume with bilge keels");
}

#[test]
fn a_neutral_body_hangs_level_at_any_depth() {
    let taper = |point: DVec3| (point * (1.0 + point.x / 25.0)).with_x(point.x);
    let submarine = Mesh::default().with(&Hull::ellipsoid(dvec3(20.0, 2.2, 2.2)).unwrap(), taper);
    let submarine = submarine.with_box([3.0, 1.5, 1.2], [4.0, 0.8, 0.0]).fit();
    for (name, hull) in [("submarine", submarine), ("ball", Hull::ellipsoid(DVec3::ONE).unwrap())] {
        for (method, water) in METHODS.into_iter().flat_map(|method| [(method, 1000.0), (method, 1025.0)]) {
            for (share, depth) in [(1.0, 30.0), (1.2, 30.0), (0.98, 0.0), (0.9, 0.0), (0.5, 0.0)] {
                let mut body = FloatingBody::new(hull.clone(), Weight::Density(share * water), method).unwrap();
                let start = Motion::at(DVec3::NEG_Y * (depth + body.waterline()), DQuat::IDENTITY);
                let (end, _) = run(&mut body, &calm(water), start, 60);
                let what = format!("the lean of a {name} of {share} in water of {water}, with {method:?}");
                assert_under(1.0, run(&mut body, &calm(water), end, 10).1, &what);
            }
        }
    }
}

#[test]
fn a_ball_and_a_cube_sink_at_their_measured_speeds() {
    // Hoerner's drag coefficients, and each shape's volume over the area of its front.
    for (hull, drag, depth) in [(Hull::ellipsoid(DVec3::ONE), 0.47, 2.0 / 3.0), (Hull::cuboid(DVec3::ONE), 1.05, 1.0)] {
        for (method, density) in METHODS.into_iter().flat_map(|method| [(method, 1100.0), (method, 2600.0)]) {
            let mut body = FloatingBody::new(hull.clone().unwrap(), Weight::Density(density), method).unwrap();
            let speed = -run(&mut body, &calm(1025.0), Motion::default(), 30).0.velocity.y;
            let truth = (2.0 * GRAVITY * depth * (density / 1025.0 - 1.0) / drag).sqrt();
            assert_within(0.06, speed, truth, &format!("the speed at {density} kg/m³, with {method:?}"));
        }
    }
}

#[test]
fn a_barge_outruns_a_river_by_what_its_drag_allows() {
    let course = [[-100.0, 1.0, 0.0], [4000.0, -40.0, 0.0]].map(|at| RiverPoint::new(at, 30.0));
    let river = world(1, &[BodySettings::river(course).with_waves(Waves::wind(0.0))]).surface_at(0.0);
    let current = river.sample([300.0, 0.0].into()).unwrap().velocity.x;
    for (size, method) in [[20.0, 2.0, 4.0], [4.0, 0.3, 0.5]].into_iter().flat_map(|size| METHODS.map(|it| (size, it)))
    {
        let mut body = FloatingBody::new(Hull::cuboid(size.into()).unwrap(), Weight::Density(500.0), method).unwrap();
        let (end, _) = run(&mut body, &river, Motion::default().moving(DVec3::X * current, DVec3::ZERO), 90);
        // Its weight along a slope of 1% meets the drag of a square end, whose coefficient is about 0.9.
        let truth = (2.0 * GRAVITY * 0.01 * size[0] / 0.9).sqrt();
        assert_within(0.15, end.velocity.x - current, truth, &format!("the slip of {size:?}, with {method:?}"));
    }
}

#[test]
fn a_small_boat_makes_the_speed_that_it_is_set_to() {
    for (force, method, bearing_deg) in
        [(0.0, 0, 90.0), (4.0, 0, 90.0), (4.0, 0, 270.0), (4.0, 1, 270.0), (5.0, 0, 0.0)]
    {
        let sea = ocean(3, Waves::beaufort(force));
        let hull = sloop().turned(DMat3::from_diagonal(DVec3::splat(5.0 / 8.0))).fit();
        let mut boat = FloatingBody::new(hull, Weight::Density(250.0), METHODS[method]).unwrap();
        (boat.helm.throttle, boat.helm.top_speed) = (1.0, 5.0);
        let (mut motion, mut surface, mut start) = (Motion::default(), Surface::default(), DVec3::ZERO);
        for step in 0..30 * 100 {
            start = if step == 30 * 40 { motion.position } else { start };
            surface.advance(&sea, f64::from(step) / 30.0);
            boat.helm.steer_to(bearing_deg, &motion);
            boat.step(&surface, &mut motion, 1.0 / 30.0);
        }
        let what = format!("the speed towards {bearing_deg} in force {force}");
        assert_within(0.04, motion.position.distance(start) / 60.0, 5.0, &what);
    }
}

#[test]
fn a_capsized_boat_drifts_whatever_its_helm() {
    let hull = Mesh::default().with_box([8.0, 1.0, 4.0], [0.0; 3]).with_box([0.1, 4.0, 0.1], [0.0; 3]).fit();
    for method in METHODS {
        let mut boat = FloatingBody::new(hull.clone(), Weight::Density(300.0), method).unwrap();
        let start = Motion::at(DVec3::Y, DQuat::from_rotation_x(PI)).moving(DVec3::X * 3.0, DVec3::ZERO);
        let (adrift, _) = run(&mut boat.clone(), &calm(1025.0), start, 60);
        (boat.helm.throttle, boat.helm.rudder) = (1.0, 1.0);
        assert!((adrift.rotation * DVec3::Y).y < -0.99, "it has righted itself");
        assert_eq!(run(&mut boat, &calm(1025.0), start, 60).0, adrift);
    }
}

#[test]
fn a_model_that_its_rotation_stands_upright_floats_so() {
    let sideways = DQuat::from_rotation_y(FRAC_PI_2);
    let stands =
        [DQuat::from_rotation_x(-FRAC_PI_2), DQuat::from_rotation_x(FRAC_PI_2), DQuat::from_rotation_z(FRAC_PI_2)];
    for rotation in stands.into_iter().flat_map(|stand| [stand, sideways * stand]) {
        let saved = sloop().turned(DMat3::from_quat(rotation.conjugate()));
        let hull = Hull::fit_with_up(&saved.0, &saved.1, up_axis(&saved.0, &saved.1, rotation)).unwrap();
        assert!((rotation * hull.up()).abs_diff_eq(DVec3::Y, 1e-9), "{} is up at {rotation}", hull.up());
        assert_within(0.01, hull.volume(), sloop().fit().volume(), "its volume");
        for method in METHODS {
            let mut boat = FloatingBody::new(hull.clone(), Weight::Density(400.0), method).unwrap();
            (boat.helm.throttle, boat.helm.rudder) = (0.5, 1.0);
            let start = Motion::at(DVec3::NEG_Y * boat.waterline(), rotation);
            let (end, lean) = run(&mut boat, &calm(1025.0), start, 20);
            assert!(
                lean < 5.0 && end.angular_velocity.y < -0.05,
                "it leans {lean} and turns at {}",
                end.angular_velocity
            );
        }
        assert_eq!(up_axis(&sloop().0, &sloop().1, rotation), DVec3::Y, "the same turn knocks a boat with Y up down");
    }
    assert_eq!(up_axis(&sloop().0, &sloop().1, DQuat::from_rotation_x(PI)), DVec3::Y);
}
