// Runs in the page: whole scenes, as a game would have them, for comparing one backend with another.

import { createWater } from "neaptide/three";
import * as THREE from "three/webgpu";

const SKY = { sun_elevation_deg: 28, sun_bearing_deg: 65 };
const LAKE = { kind: "lake", preset: "alpine", outline: [[-60, -60], [60, -60], [60, 60], [-60, 60]] };

function mesh(geometry, color, position, settings = {}) {
  const made = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, roughness: 0.9, ...settings }));
  made.position.set(...position);
  return made;
}

/** Chequered ground, `side` metres across, of this height at each x and z. */
function ground(side, height) {
  const geometry = new THREE.PlaneGeometry(side, side, 96, 96).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let at = 0; at < position.count; at++) position.setY(at, height(position.getX(at), position.getZ(at)));
  geometry.computeVertexNormals();
  const map = new THREE.DataTexture(new Uint8Array([255, 200, 200, 255].flatMap((it) => [it, it, it, 255])), 2, 2);
  Object.assign(map, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, needsUpdate: true }).repeat.setScalar(side / 4);
  return mesh(geometry, 0xc9b58c, [0, 0, 0], { map });
}

function lake(reflection, more = {}) {
  return ({ water, scene, look }) => {
    water.add({ ...LAKE, reflection, ...more });
    scene.add(ground(120, (x, z) => (x * x + z * z) / 160 - 2.5));
    for (const x of [-12, -5, 3, 11]) scene.add(mesh(new THREE.ConeGeometry(2, 8), 0x2d5a27, [x, 4, -22]));
    scene.add(mesh(new THREE.BoxGeometry(0.6, 5, 0.6), 0xaa3322, [2, 0, 0]));
    look([0, 2.2, 13], [0, 0, -6]);
  };
}

function sea(settings) {
  return ({ water, look }) => {
    water.add({ kind: "ocean", ...settings });
    look([0, 6, 0], [30, 0, -30]);
  };
}

/** The ground of a valley that falls to the south, with a step of 4 m in it. */
const gorge = (x, z) => (x * x) / 14 - z / 25 + (z < -6 ? 4 : 0);

/** Each may return what is to be done before each of the frames that lead up to the picture. */
export const SCENES = {
  "mirror lake": lake("planar"),
  "SSR lake": lake("ssr"),
  "open sea": sea({ waves: { wind_speed: 12 } }),
  surf({ water, scene, look }) {
    const beach = ground(400, (x, z) => z / 25 + Math.sin(x / 30) / 2);
    scene.add(beach);
    water.setBed(beach);
    water.add({ kind: "ocean", waves: { significant_height: 1.6, peak_period: 9, wind_from_deg: 0 } });
    look([0, 5, 0], [20, 0, -40]);
  },
  "dry cockpit"({ water, scene, look }) {
    const shape = new THREE.SphereGeometry(1, 24, 8, 0, 2 * Math.PI, Math.PI / 2, Math.PI / 2).scale(2.2, 0.9, 0.9);
    const hull = mesh(shape, 0xb06a30, [0, 0.4, 0], { side: THREE.DoubleSide });
    scene.add(hull);
    water.add({ kind: "ocean", waves: { significant_height: 0.25, peak_period: 3 } });
    water.mask(hull);
    look([1.5, 3.5, 3], [0, 0, 0]);
  },
  "under water"({ water, scene, look }) {
    water.add({ kind: "ocean", preset: "tropical" });
    scene.add(ground(200, () => -2.6), mesh(new THREE.BoxGeometry(1, 6, 1), 0xaa3322, [1, -1, -6]));
    look([0, -1.2, 0], [0, -0.9, -6]);
  },
  barrel({ water, scene, look }) {
    const beach = ground(400, (x, z) => z / 11 + x / 90);
    scene.add(beach);
    water.setBed(beach);
    water.add({ kind: "ocean", waves: { wind_speed: 1, swell: [{ significant_height: 2.2, peak_period: 12, from_deg: 0, spread_deg: 5 }] } });
    look([0, 2.5, -8], [18, 0, -35]);
  },
  toon: lake("planar", { style: "toon" }),
  lava: lake("sky", { preset: "lava" }),
  falls({ water, scene, look }) {
    const land = ground(80, gorge);
    scene.add(land);
    water.setBed(land);
    water.add({ kind: "river", spring: [0, -34], discharge: 6 });
    look([3, 4, 10], [0, 1.5, -6]);
  },
  wake({ water, scene, look }) {
    const [boat, swimmer] = [mesh(new THREE.BoxGeometry(9, 1.5, 2.5), 0xeeeeee, [0, 0, 0]), mesh(new THREE.SphereGeometry(0.3), 0xaa3322, [0, 0, 0])];
    scene.add(boat, swimmer);
    water.add({ ...LAKE, reflection: "sky" });
    water.wake(boat, { length: 9, beam: 2.5 });
    water.disturb(swimmer);
    look([0, 5, 16], [0, 0, 0]);
    return (time) => {
      boat.position.set(6 * time - 12, 0, -6);
      swimmer.position.set(time - 2, 0, 9);
    };
  },
};

/** `draw(seconds)` draws a frame, and `finish` waits for the GPU. */
export async function openScene(name, { width, height, sky = SKY, render = { quality: "low" }, ...parameters }) {
  const renderer = new THREE.WebGPURenderer(parameters);
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.setSize(width, height);
  const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera(50, width / height, 0.3, 5000)];
  const water = await createWater({ renderer, sky, render });
  water.attach(scene);
  const look = (from, at) => {
    camera.position.set(...from);
    camera.lookAt(...at);
  };
  const move = SCENES[name]({ water, scene, look });
  const draw = (time) => {
    water.time = time;
    move?.(time);
    renderer.render(scene, camera);
  };
  const { gl, device } = renderer.backend;
  const finish = () => device?.queue.onSubmittedWorkDone() ?? gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return { renderer, water, scene, camera, draw, finish, moves: Boolean(move) };
}

/** A PNG's data URL, and the backend that drew it. */
export async function pictureOf(name, options) {
  const { renderer, water, draw, finish, moves } = await openScene(name, options);
  if (moves) {
    renderer.setSize(8, options.height);
    for (let frame = 0; frame < 30; frame++) await finish(draw(frame / 10));
    renderer.setSize(options.width, options.height);
  }
  draw(3);
  const picture = { url: renderer.domElement.toDataURL(), backend: water.backend };
  await water.dispose();
  await renderer.dispose();
  return picture;
}

/** The median time of a frame in ms, from its first call until the GPU has drawn it. */
export async function timeOf(name, options, frames = 9) {
  const { water, draw, finish } = await openScene(name, options);
  const times = [];
  for (let frame = 0; frame < frames + 5; frame++) {
    const start = performance.now();
    await finish(draw(3 + frame / 60));
    times.push(performance.now() - start);
    if (frame === 0) await water.compile();
  }
  return times.slice(5).sort((a, b) => a - b)[frames >> 1];
}
