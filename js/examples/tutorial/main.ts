// The program of docs/tutorial.md. `?step=N` stops after step N, and `?time=S` holds the clock at S seconds.

import { createWater, OceanFloor, type ThreeWater } from "neaptide/three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";
import { BoxGeometry, Color, ConeGeometry, CylinderGeometry, DirectionalLight, Float32BufferAttribute } from "three/webgpu";
import { InstancedMesh, MathUtils, Matrix4, Mesh, MeshStandardMaterial, NeutralToneMapping } from "three/webgpu";
import { PerspectiveCamera, PlaneGeometry, Scene, WebGPURenderer } from "three/webgpu";

const query = new URLSearchParams(location.search);
const lastStep = Number(query.get("step") ?? Infinity);

// 0. The dry scene

const renderer = new WebGPURenderer({ antialias: true });
renderer.toneMapping = NeutralToneMapping;
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

const scene = new Scene();
scene.background = new Color(0x9fc3e6);
const light = new DirectionalLight(0xfff4e0, 3.5);
light.position.set(-2, 2, 1);
scene.add(light);

const camera = new PerspectiveCamera(50, innerWidth / innerHeight, 0.5, 20000);
const controls = new OrbitControls(camera, renderer.domElement);
camera.position.set(70, 60, 200);
controls.target.set(0, 0, 20);

addEventListener("resize", () => {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
});

const { seededRandom, smoothstep } = MathUtils;
const perlin = new ImprovedNoise();

/** An island with a peak, a hollow below the peak, and a valley from the hollow to the south shore. */
function height(x = 0, z = 0) {
  const noise = (size = 1) => perlin.noise(x / size, z / size, 0.5);
  const inland = 125 - Math.hypot(x, z) + 25 * noise(70);
  const peak = 45 * Math.exp(-((x + 15) ** 2 + (z + 68) ** 2) / 1300);
  const hills = smoothstep(inland, 12, 75) * (13 + peak) * (1 + 0.3 * noise(24) + 0.12 * noise(9));
  const hollow = 7 + (x * x + z * z) / 280 + 2.5 * noise(15);
  const valleyFloor = 10 - 4 * smoothstep(z, 54, 57) - 7 * smoothstep(z, 35, 130);
  const valley = valleyFloor + ((x - 7 * Math.sin(z / 14)) ** 2 + Math.min(z, 0) ** 2) / (34 + 25 * noise(8));
  return Math.min(inland / 14 + hills, hollow, valley);
}

const sand = new Color(0xcbb98f);
const grass = new Color(0x587036);
const rock = new Color(0x6b645a);
const ground = new PlaneGeometry(640, 640, 400, 400).rotateX(-Math.PI / 2);
const points = ground.getAttribute("position");
const colors = [];
for (let i = 0; i < points.count; i++) {
  const x = points.getX(i), z = points.getZ(i), y = height(x, z);
  const slope = Math.hypot(height(x + 1, z) - y, height(x, z + 1) - y);
  points.setY(i, y);
  const color = sand.clone().lerp(grass, smoothstep(y, 1, 2)).lerp(rock, smoothstep(slope, 0.7, 1.3));
  colors.push(...color.multiplyScalar(1 + 0.25 * smoothstep(y, 0, 3) * perlin.noise(x / 4, z / 4, 0.5)));
}
ground.setAttribute("color", new Float32BufferAttribute(colors, 3));
ground.computeVertexNormals();
const island = new Mesh(ground, new MeshStandardMaterial({ vertexColors: true }));

const pine = new ConeGeometry(1.5, 6, 7).translate(0, 2.8, 0);
const trees = new InstancedMesh(pine, new MeshStandardMaterial({ color: 0x24421f }), 500);
seededRandom(1); // the same wood each time
for (let planted = 0; planted < trees.count; ) {
  const x = 240 * seededRandom() - 120, z = 240 * seededRandom() - 120;
  const y = height(x, z), size = 0.6 + 0.6 * seededRandom();
  if (y < 3 || y > 30 || Math.hypot(x, z) < 38 || (z > 0 && Math.abs(x) < 16)) continue;
  trees.setMatrixAt(planted++, new Matrix4().makeScale(size, size, size).setPosition(x, y, z));
}
scene.add(island, trees);

const draw = () => {
  controls.update();
  renderer.render(scene, camera);
};
await renderer.setAnimationLoop(draw);

async function addWater(): Promise<ThreeWater> {
  // 1. The sea

  scene.remove(light);
  scene.background = null;
  const water = await createWater({ renderer, sky: { sun_elevation_deg: 32, sun_bearing_deg: 245, cloud_cover: 0.3 } });
  water.attach(scene);
  const sea = water.add({ kind: "ocean", preset: "tropical" });
  if (query.has("time")) water.time = 0;
  if (lastStep < 2) return water;

  // 2. The coast

  const floor = new OceanFloor({ depth: 12, color: sand });
  scene.add(floor);
  water.setBed(island, { floor, resolution: 401 });
  sea.set({ waves: { swell: [{ significant_height: 1.3, peak_period: 9, from_deg: 190 }] } });

  camera.position.set(85, 16, 165);
  controls.target.set(10, 4, 90);
  if (lastStep < 3) return water;

  // 3. A lake and a river

  water.add({ kind: "lake", fill: [0, 0] });
  water.add({ kind: "river", spring: [0, 0], discharge: 8, optics: { color: [0.01, 0.07, 0.11], visibility: 2 } });

  camera.position.set(-12, 36, 104);
  controls.target.set(0, 9, 34);
  if (lastStep < 4) return water;

  // 4. A boat

  const hull = new BoxGeometry(9, 1.6, 3.4, 16, 4, 1);
  const corners = hull.getAttribute("position");
  for (let i = 0; i < corners.count; i++) {
    const along = corners.getX(i) / 9 + 0.5, up = corners.getY(i) / 1.6 + 0.5;
    const width = (1 - along ** 4) * (0.7 + 0.3 * up);
    corners.setXYZ(i, corners.getX(i) + along * up, corners.getY(i) + 0.7 * along ** 2 * up, corners.getZ(i) * width);
  }
  hull.computeVertexNormals();
  const paint = (color = 0xeeeeea) => new MeshStandardMaterial({ color, roughness: 0.6 });
  const red = paint(0xb5301c), wood = paint(0xb08a58);
  const model = new Mesh(hull, [red, red, wood, red, red, red]);
  model.position.set(20, 0, 290);
  scene.add(model);

  const boat = water.float(model, { mass: 9000 });
  boat.throttle = 1;
  boat.rudder = 0.3;

  model.add(
    new Mesh(new BoxGeometry(2.4, 1.7, 1.8).translate(-0.8, 1.7, 0), paint()),
    new Mesh(new BoxGeometry(2, 0.5, 1.84).translate(-0.58, 2.05, 0), paint(0x18242c)),
    new Mesh(new CylinderGeometry(0.05, 0.08, 4).translate(1.4, 3, 0), wood),
  );

  camera.position.set(30, 6, 308);
  controls.target.set(20, 3, 290);
  await renderer.setAnimationLoop(() => {
    water.update();
    const moved = model.position.clone().sub(controls.target).setY(0);
    camera.position.add(moved);
    controls.target.add(moved);
    draw();
  });
  if (lastStep < 5) return water;

  // 5. A storm

  sea.changeWeather({
    start: water.time + 5,
    duration: 20,
    preset: "storm",
    waves: { beaufort: 9, wind_from_deg: 295 },
    rain: 20,
  });
  water.sky?.set({ cloud_cover: 0.92 });
  return water;
}

/** Sails the last seconds before `time`, so that the boat has settled and left a wake, and stops the clock there. */
function hold(water: ThreeWater, time: number): void {
  const steps = lastStep < 4 ? 0 : 300;
  for (let left = steps; left >= 0; left--) {
    water.time = time - left / 30;
    // Wakes are kept from the first frame with water.
    if (left === steps && left > 0) draw();
    water.update();
  }
}

if (lastStep >= 1) {
  const water = await addWater();
  if (query.has("time")) hold(water, Number(query.get("time")));
}
