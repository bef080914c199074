// Runs in the page: measurements that share one renderer, because each new one takes seconds to compile.

const { THREE, TSL, STILL, box } = globalThis.fixture;

/** The most red near where a flat mirror would show a lamp, and near a place where it would not. */
function glints({ scene, picture }) {
  const brightest = (light) => {
    // It is as high as the camera, so its reflection lies half way between them.
    light.position.set(6, 3, -12);
    scene.add(light);
    const { at } = picture();
    scene.remove(light);
    const near = (x) =>
      [-0.3, -0.15, 0, 0.15, 0.3].flatMap((dx) => [-1, -0.5, 0, 0.5, 1].map((z) => at(x + dx, 0, z)[0]));
    return { mirrored: Math.max(...near(3)), aside: Math.max(...near(-6)) };
  };
  const spot = (...target) => {
    const light = new THREE.SpotLight("red", 200, 0, 0.3);
    light.target.position.set(...target);
    light.target.updateMatrixWorld();
    return light;
  };
  return {
    point: brightest(new THREE.PointLight("red", 200)),
    outOfRange: brightest(new THREE.PointLight("red", 200, 8)),
    spot: brightest(spot(3, 0, 0)),
    turnedAway: brightest(spot(6, 0, -30)),
  };
}

/** The motion across the screen of the water at the origin, as the camera steps aside. */
function velocity({ water, scene, camera, picture }) {
  const viewer = camera.clone();
  const pass = water.pass(scene, viewer);
  pass.setMRT(TSL.mrt({ output: TSL.output, velocity: TSL.velocity }));
  const shown = TSL.vec4(pass.getTextureNode("velocity").x.mul(4).add(0.5), 0, 0, 1);
  const pipeline = Object.assign(new THREE.RenderPipeline(water.renderer, shown), { outputColorTransform: false });
  const frame = () => ({
    found: (picture(viewer, () => pipeline.render()).at(0, 0, 0)[0] / 255 - 0.5) / 4,
    x: new THREE.Vector3().project(viewer).x,
  });
  const before = frame();
  viewer.position.x += 0.8;
  const { found, x } = frame();
  pass.dispose();
  return { found, expected: x - before.x };
}

/** Heights of a rough sea at three points, as a material's colour and from queries. */
function heights({ water, scene, picture }) {
  water.add({ kind: "ocean", reflection: "sky", waves: { significant_height: 2, peak_period: 7 } });
  const points = [
    [0, 10],
    [-7, 4],
    [9, -3],
  ];
  const card = box("white", [0, 3.5, 6]);
  const colorNode = TSL.vec3(...points.map(([x, z]) => water.nodes.height(TSL.vec3(x, 0, z))));
  card.material = new THREE.MeshBasicNodeMaterial({ colorNode: colorNode.div(4).add(0.5) });
  scene.add(card);
  const color = new THREE.Color().setRGB(...picture().at(0, 3.5, 6).map((it) => it / 255), THREE.SRGBColorSpace);
  return {
    found: color.toArray().map((it) => 4 * (it - 0.5)),
    expected: points.map(([x, z]) => water.surface.height(x, z)),
  };
}

/** Cards 4 m from a camera that is 100 m down, by day, in water that only absorbs. */
function inTheDeep({ water, scene, camera, picture }) {
  const [absorption, glow] = [[0.3, 0.1, 0.05], new THREE.Color().setRGB(0.9, 0.6, 0.3)];
  const sea = water.add({ kind: "ocean", waves: { wind_speed: 0 }, optics: { absorption, scattering: [0, 0, 0] } });
  const diver = camera.clone();
  diver.position.set(0, -100, 0);
  diver.lookAt(0, -100, -1);
  const glass = { transparent: true, opacity: 0.5 };
  const cards = [
    ["unlit", new THREE.MeshBasicMaterial({ color: glow }), 1],
    ["emissive", new THREE.MeshLambertMaterial({ emissive: glow }), 1],
    ["sunlit", new THREE.MeshLambertMaterial(), 0],
    ["unlit glass", new THREE.MeshBasicMaterial({ color: glow, ...glass }), 0.5],
    ["emissive glass", new THREE.MeshLambertMaterial({ emissive: glow, ...glass }), 0.5],
    ["sunlit glass", new THREE.MeshLambertMaterial(glass), 0],
  ].map(([name, material, share], index) => {
    const card = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(0.6, 0.6), material), { name });
    card.position.set(0.8 * index - 2, -100, -4);
    return { card, share };
  });
  const sun = new THREE.DirectionalLight("white", 3);
  sun.position.set(0, 1, 1);
  const things = new THREE.Group().add(sun, ...cards.map(({ card }) => card));
  scene.add(things);
  const { at } = picture(diver);
  scene.remove(things);
  sea.remove();
  return cards.map(({ card: { name, position }, share }) => {
    const path = Math.hypot(position.x, position.z) * (1 - diver.near / 4);
    const seen = new THREE.Color().setRGB(...at(...position).map((it) => it / 255), THREE.SRGBColorSpace);
    const expected = glow.toArray().map((it, channel) => share * it * Math.exp(-absorption[channel] * path));
    return { name, found: seen.toArray(), expected };
  });
}

/** Runs them all under a black sky. */
export function measure(parts) {
  parts.scene.background.set("black");
  const lake = parts.water.add({ ...STILL, reflection: "sky", optics: { color: [0.001, 0.001, 0.001] } });
  // Velocity comes last of the two, so that water which has been drawn without it must start again.
  const onLake = { glints: glints(parts), velocity: velocity(parts) };
  lake.remove();
  return { ...onLake, deep: inTheDeep(parts), heights: heights(parts) };
}
