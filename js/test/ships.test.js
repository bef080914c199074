// Buoyancy, wakes and hull masks, through the package's own API.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import RAPIER from "@dimforge/rapier3d-compat";
import { build } from "vite";
import { createWorld, FloatingBody, GRAVITY, Hull, HullMask } from "../lib/index.js";
import { createWorld as createSimWorld, FloatingBody as SimBody, Hull as SimHull } from "../lib/sim.js";
import { startHarness } from "./harness.js";
import { assertFar, assertNear, distance, hue } from "./three/colors.js";
import { manualFrames, step } from "./three/frames.js";

const DT = 1 / 60;
const SIZE = { x: 4, y: 1, z: 3 };
const MASS = 5000;

const zero = () => ({ x: 0, y: 0, z: 0 });
const atRest = () => ({
  position: { x: 0, y: 0.6, z: 0 },
  rotation: { ...zero(), w: 1 },
  velocity: zero(),
  angularVelocity: zero(),
});

async function flatWater(t, density = 1025, create = createWorld) {
  const world = await create({ water: [{ kind: "ocean", density, waves: { wind_speed: 0 } }] });
  t.after(() => world.dispose());
  return world.surfaceAt(0);
}

function assertArchimedes(t, centreY, density) {
  const [draft, expected] = [SIZE.y / 2 - centreY, MASS / (density * SIZE.x * SIZE.z)];
  t.diagnostic(`draft ${draft} m, by Archimedes ${expected} m`);
  assert.ok(Math.abs(draft / expected - 1) < 0.01);
}

let harness;
before(async () => (harness = await startHarness()));
after(() => harness?.close());

for (const [density, probes] of [[1000], [1025], [1025, 8]]) {
  test(`a box with ${probes ?? "no"} probes floats at its draft in water of ${density} kg/m³`, async (t) => {
    const surface = await flatWater(t, density);
    const [body, motion] = [new FloatingBody(Hull.box(SIZE), { mass: MASS, probes }), atRest()];
    for (let steps = 0; steps < 1800; steps++) body.step(surface, motion, DT);
    assertArchimedes(t, motion.position.y, density);
  });
}

test("a server floats a catamaran that was modelled with Z up, far from the origin", async (t) => {
  const surface = await flatWater(t, 1025, createSimWorld);
  const { positions, indices } = SimHull.box({ x: 8, y: 1, z: 1 }).mesh;
  const beside = (y) => Array.from(positions, (it, at) => (at % 3 === 1 ? it + y : it));
  const second = Array.from(indices, (it) => it + positions.length / 3);
  const model = { positions: [...beside(-2), ...beside(2)], indices: [...indices, ...second] };
  const body = new SimBody(SimHull.fit(model, { up: "+z" }), { mass: MASS });
  const motion = { ...atRest(), rotation: { x: -Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 } };
  motion.position.x = 1e7;
  for (let steps = 0; steps < 1800; steps++) body.step(surface, motion, DT);
  const [draft, expected] = [0.5 - motion.position.y, MASS / (1025 * 2 * 8)];
  t.diagnostic(`draft ${draft} m, by Archimedes ${expected} m`);
  assert.ok(Math.abs(draft / expected - 1) < 0.02);
  assert.ok(Math.abs(motion.rotation.x + Math.SQRT1_2) < 0.005);
});

test("a box floats at its draft in Rapier", async (t) => {
  const surface = await flatWater(t);
  await RAPIER.init();
  const physics = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  t.after(() => physics.free());
  physics.timestep = DT;
  const box = new FloatingBody(Hull.box(SIZE), { mass: MASS });
  const body = physics.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(0, 0.6, 0)
      .setAdditionalMassProperties(box.mass, box.centreOfMass, box.inertia, atRest().rotation),
  );
  for (let steps = 0; steps < 1800; steps++) {
    const [position, rotation] = [body.translation(), body.rotation()];
    const motion = { position, rotation, velocity: body.linvel(), angularVelocity: body.angvel() };
    const { force, torque } = box.forces(surface, motion, DT);
    body.resetForces(true);
    body.resetTorques(true);
    body.addForce(force, true);
    body.addTorque(torque, true);
    physics.step();
  }
  assertArchimedes(t, body.translation().y, 1025);
});

test("a course is held, and a mooring stops a drift", async (t) => {
  const surface = await flatWater(t);
  const [boat, motion] = [new FloatingBody(Hull.box({ x: 6, y: 1, z: 2 }), { density: 300 }), atRest()];
  const run = () => Array.from({ length: 3600 }, () => boat.step(surface, motion, DT));
  boat.course = { speed: 2, bearing_deg: 180 };
  run();
  assert.ok(Math.hypot(motion.velocity.x, motion.velocity.z - 2) < 0.1, JSON.stringify(motion.velocity));
  const berth = { ...motion.position };
  Object.assign(boat, { course: null, moored: true });
  run();
  assert.ok(Math.hypot(motion.position.x - berth.x, motion.position.z - berth.z) < 0.1);
});

test("the helm takes speeds up to 200 m/s, as a scene file does", async (t) => {
  await flatWater(t);
  const boat = new FloatingBody(Hull.box(SIZE), { mass: MASS });
  const course = (speed) => ({ speed, bearing_deg: 0 });
  Object.assign(boat, { topSpeed: 200, course: course(200) });
  assert.throws(() => (boat.topSpeed = 201), { name: "SettingsError", field: "topSpeed" });
  assert.throws(() => (boat.course = course(201)), { name: "SettingsError", field: "course.speed" });
  assert.deepEqual([boat.topSpeed, boat.course.speed], [200, 200]);
});

test("bad input names its field, and what is disposed says so", async (t) => {
  const surface = await flatWater(t);
  const hull = Hull.ellipsoid(SIZE);
  const body = new FloatingBody(hull, { density: 500 });
  for (const [field, call] of [
    ["size", () => Hull.box({ ...SIZE, y: 0 })],
    ["model", () => Hull.fit({ positions: [] })],
    ["indices", () => Hull.fit({ positions: [0, 0, 0], indices: [0, 0, -1] })],
    ["mask", () => new HullMask({ positions: [] })],
    ["mass", () => new FloatingBody(hull, {})],
    ["mass", () => new FloatingBody(hull, { mass: 0 })],
    ["mass", () => new FloatingBody(hull, { mass: 1, density: 1 })],
    ["probes", () => new FloatingBody(hull, { mass: 1, probes: 4.5 })],
    ["bow", () => new FloatingBody(hull, { mass: 1, bow: "+y" })],
    ["throttle", () => (body.throttle = NaN)],
    ["course.bearing_deg", () => (body.course = { speed: 1 })],
    ["dt", () => body.step(surface, atRest(), 1)],
    ["velocity.x", () => body.forces(surface, { ...atRest(), velocity: {} }, DT)],
  ]) {
    assert.throws(call, { name: "SettingsError", field });
  }
  const foreign = await flatWater(t, 1025, createSimWorld);
  assert.throws(() => body.step(foreign, atRest(), DT), /neaptide\/sim/);
  hull.dispose();
  body.step(surface, atRest(), DT);
  body.dispose();
  assert.throws(() => body.step(surface, atRest(), DT), /FloatingBody has been disposed/);
});

/** Runs in the page. One scene serves every check, because compiling the water is most of the cost. */
async function sail() {
  const { THREE, box, setUp } = globalThis.fixture;
  const { water, scene, camera, picture } = await setUp();
  water.add({ kind: "ocean", reflection: "sky", waves: { wind_speed: 0 }, optics: { visibility: 0.3 } });
  const run = (seconds, each) => {
    for (let frames = 0; frames < 25 * seconds; frames++) {
      water.time += 0.04;
      each?.();
      water.update();
    }
  };
  const lookDown = (x, z, height) => {
    camera.position.set(x, height, z + 0.01);
    camera.lookAt(x, 0, z);
  };
  const seen = {};

  // An open box of 4 by 1 by 2 m, modelled at twice its size, under a parent that is moved, turned and scaled.
  const tub = new THREE.Group().add(
    box("red", [0, 0, 0], [8, 0.02, 4]),
    ...[-2, 2].map((z) => box("red", [0, 1, z], [8, 2, 0.02])),
    ...[-4, 4].map((x) => box("red", [x, 1, 0], [0.02, 2, 4])),
  );
  const parent = new THREE.Group().add(tub);
  parent.position.y = 0.5;
  parent.rotation.y = Math.PI;
  parent.scale.setScalar(0.5);
  scene.add(parent);
  const place = () => tub.getWorldPosition(new THREE.Vector3());
  const floor = () => [-1.2, 0, 1.2].map(((shot) => (x) => shot.at(place().x + x, 0, place().z))(picture()));

  const wet = water.float(tub, { mass: 3280, mask: false });
  run(15);
  seen.keel = place().y;
  lookDown(0, 0, 8);
  seen.unmasked = floor();
  const mask = water.mask(tub);
  seen.maskedByHand = floor();
  mask.remove();
  wet.remove();
  const dry = water.float(tub, { mass: 3280 });
  seen.masked = floor();
  dry.remove();
  const forepeak = new THREE.BoxGeometry(3, 2, 4).translate(2.5, 1, 0);
  const halfDry = water.float(tub, { mass: 3280, mask: forepeak });
  seen.halfMasked = floor();
  halfDry.remove();
  const boat = water.float(tub, { mass: 3280 });

  tub.position.x -= 400;
  water.update();
  seen.moved = place().x;
  lookDown(200, 0, 14);
  seen.calm = picture().at(197, 0, 0);
  boat.topSpeed = 4;
  boat.throttle = 1;
  run(8);
  seen.sailed = place().x - seen.moved;
  const brightest = (x, z) => {
    lookDown(x, z, 14);
    const { at } = picture();
    const points = Array.from({ length: 100 }, (_, index) => [x + (index % 10) / 3 - 1.5, 0, z + index / 50 - 1]);
    return points.map((point) => at(...point)).reduce((a, b) => (b[1] > a[1] ? b : a));
  };
  seen.astern = brightest(place().x + 5, place().z);

  water.splash({ x: 0, y: 0, z: 300 }, 1, 6);
  run(0.6);
  seen.splash = brightest(0, 300);

  const swimmer = new THREE.Object3D();
  swimmer.position.z = -300;
  water.wake(swimmer, { length: 3, beam: 1.5 });
  for (let frames = 0; frames < 4; frames++) {
    water.time += 0.5;
    swimmer.position.x += 2;
    seen.swum = brightest(swimmer.position.x - 3, -300);
  }

  // A model that its rotation stands upright, on a swell, at a frame a second.
  water.world.bodies[0].set({ waves: { swell: [{ significant_height: 3, peak_period: 12, from_deg: 0 }] } });
  const rafts = [-1, 1].map((side) => box("red", [0, side, 0], [4, 0.6, 0.4]));
  const raft = new THREE.Group().add(...rafts);
  raft.position.set(0, water.surface.height(0, 900), 900);
  raft.rotation.x = -Math.PI / 2;
  scene.add(raft);
  water.float(raft, { density: 512 });
  // It starts at rest on moving water, and needs a moment to take that motion up.
  for (let frame = 0; frame < 30; frame++) {
    water.time += 0.2;
    water.update();
  }
  seen.slowFrames = Array.from({ length: 14 }, () => {
    water.time += 1;
    water.update();
    const { x, y, z } = raft.position;
    return { over: y - water.surface.height(x, z), up: new THREE.Vector3(0, 0, 1).applyQuaternion(raft.quaternion).y };
  });

  const named = (object, name) => Object.assign(object, { name });
  seen.errors = [
    () => water.float(named(box("red", [0, 0, 0]), "crate"), { mass: 0 }),
    () => water.float(named(new THREE.Group(), "ghost"), { mass: 1 }),
    () => water.float(named(tub, "tub"), { mass: 1 }),
  ].map((call) => {
    try {
      return call() && "no error";
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  });
  await water.dispose();
  boat.remove();
  return seen;
}

test("in three.js", async (t) => {
  const { page, problems } = await harness.open(t, "/test/three/page.html");
  const seen = await page.evaluate(sail);
  t.diagnostic(JSON.stringify(seen));
  assert.deepEqual(problems, []);

  await t.test("an object floats at its scale in the world, and can be moved by hand", () => {
    assert.ok(Math.abs(seen.keel + 0.4) < 0.02);
    assert.ok(Math.abs(seen.moved - 200) < 0.1);
  });
  await t.test("an open boat is dry inside, unless its mask is off", () => {
    for (const color of [...seen.masked, ...seen.maskedByHand]) assertNear(color, [255, 0, 0], "the floor");
    for (const color of seen.unmasked) assertFar(color, [255, 0, 0], "the flooded floor");
    assert.deepEqual(seen.halfMasked.map(hue), ["red", "grey", "grey"], "a geometry keeps only its own part dry");
  });
  await t.test("a boat under way, a splash and a swimmer leave foam", () => {
    assert.ok(seen.sailed < -10, "it sails bow first");
    for (const name of ["astern", "splash", "swum"]) assert.ok(seen[name][0] > seen.calm[0] + 20, name);
  });
  await t.test("a raft of two hulls with Z up stays upright and on the drawn water, however slow the frames", () => {
    for (const { over, up } of seen.slowFrames) assert.ok(Math.abs(over) < 0.15 && up > 0.9, `${over}, ${up}`);
  });
  await t.test("errors name the object", () => {
    assert.match(seen.errors[0], /^SettingsError: .*"crate".*mass/);
    assert.match(seen.errors[1], /^SettingsError: .*"ghost".*no triangles/);
    assert.match(seen.errors[2], /^SettingsError: .*"tub".*floats already/);
  });
});

test("the examples draw", async (t) => {
  const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
  const names = ["boat", "rapier"];
  await build({
    configFile: false,
    root: path("../examples"),
    base: "./",
    logLevel: "error",
    build: {
      // A folder of its own, as the other examples' test may be running.
      outDir: path("../generated/ship-examples"),
      emptyOutDir: true,
      minify: false,
      rolldownOptions: { input: names.map((name) => path(`../examples/${name}/index.html`)) },
    },
  });
  for (const name of names) {
    await t.test(name, async (t) => {
      const options = { beforeLoad: manualFrames, viewport: { width: 192, height: 108 } };
      const { page, problems } = await harness.open(t, `/generated/ship-examples/${name}/index.html`, options);
      const colors = ({ data }) =>
        Array.from({ length: data.length / 4 }, (_, at) => [...data.subarray(4 * at, 4 * at + 3)]);
      const [first, later] = [colors(await step(page, 0.25)), colors(await step(page, 0.25))];
      const share = (wanted) => later.filter(wanted).length / later.length;
      assert.ok(share((color) => hue(color) === "red") > 0.01, "the hull");
      assert.ok(share(([red, , blue]) => blue > red) > 0.5, "the sea");
      assert.ok(share((color, at) => distance(color, first[at]) > 3) > 0.1, "it moves");
      assert.deepEqual(problems, []);
    });
  }
});
