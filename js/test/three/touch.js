// Runs in the page: things that touch the water, and what they then report.

const { THREE, TSL, STILL, box, setUp } = globalThis.fixture;

const FRAME_S = 1 / 30;

function sphere(radius, position) {
  const mesh = new THREE.Mesh(new THREE.SphereGeometry(radius), new THREE.MeshBasicNodeMaterial());
  mesh.position.set(...position);
  return mesh;
}

/** Moves the clock on without drawing. `each` is given the share of the time that has passed. */
function pass(water, seconds, each) {
  const count = Math.round(seconds / FRAME_S);
  for (let frame = 1; frame <= count; frame++) {
    water.time += FRAME_S;
    each?.(frame / count);
    water.update();
  }
}

/** A ball, 1 m up, that is skinned to the second of two bones. */
function puppet() {
  const [root, hand] = [new THREE.Bone(), new THREE.Bone()];
  root.position.y = 2;
  hand.position.y = -1;
  const geometry = new THREE.SphereGeometry(0.25).translate(0, 1, 0);
  const each = (values) => Array.from({ length: geometry.attributes.position.count }, () => values).flat();
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(each([0, 1, 0, 0]), 4));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(each([0, 1, 0, 0]), 4));
  const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshBasicMaterial());
  mesh.add(root.add(hand)).updateMatrixWorld(true);
  mesh.bind(new THREE.Skeleton([root, hand]));
  return { mesh, hand };
}

/** The shares of the pixels that differ from a control, near the path of an object and far from it. None is in the scene. */
export async function ripples() {
  const { water, scene, camera, picture } = await setUp();
  water.add({ ...STILL, reflection: "sky", waves: { wind_speed: 0 } });
  scene.backgroundNode = TSL.vec3(TSL.normalWorldGeometry.y.mul(12).sin().add(1).mul(4));
  camera.position.set(0, 3, 5);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();

  // The water takes nothing until it has been drawn.
  picture();

  const after = (object, move) => {
    // Long enough for the last ripples to be forgotten.
    water.time += 100;
    const disturber = object && water.disturb(object);
    water.update();
    pass(water, 1, move);
    disturber?.remove();
    return picture();
  };
  const control = after();
  const changed = (other) => {
    const around = (x) =>
      Array.from({ length: 400 }, (_, at) => [x + (at % 20) / 20 - 0.5, 0, Math.floor(at / 20) / 20 - 0.5]);
    const differs = (point) => other.at(...point).some((level, at) => Math.abs(level - control.at(...point)[at]) > 6);
    const [near, far] = [0, 4].map((x) => around(x).filter(differs).length / 400);
    return { near, far, isSame: other.equals(control) };
  };
  const [ball, flier, { mesh, hand }] = [sphere(0.25, [-0.5, 0, 0]), sphere(0.25, [-0.5, 1, 0]), puppet()];
  hand.position.set(-0.5, -2, 0);
  return {
    moved: changed(after(ball, (share) => (ball.position.x = share - 0.5))),
    still: changed(after(ball)),
    inTheAir: changed(after(flier, (share) => (flier.position.x = share - 0.5))),
    skinned: changed(after(mesh, (share) => (hand.position.x = share - 0.5))),
  };
}

export async function contacts() {
  const { water, scene, camera, picture } = await setUp();
  const current = [0.6, -0.3];
  water.add({ ...STILL, level: 2, zone: [{ centre: [30, 30], radius: 15, current }] });
  // The scene's y of 0 is at the lake's level.
  water.origin.set(0, 2, 0);
  const read = (disturber) => {
    pass(water, FRAME_S);
    const { depth, immersion, isInWater, flow, object } = disturber;
    const level = water.surface.height(object.position.x, object.position.z) - 2;
    return { depth, immersion, isInWater, flow: flow.toArray(), level };
  };

  const ball = sphere(0.25, [0, 20, 0]);
  ball.scale.setScalar(2);
  const [disturber, events] = [water.disturb(ball), []];
  for (const name of ["enter", "leave"]) disturber.addEventListener(name, ({ type }) => events.push(type));
  const depths = [20, 0.6, 0.3, 0, -0.25, -2, 0.4, 0.52, 0.4, 0.7, 20].map((y) => {
    ball.position.y = y;
    read(disturber);
    return { y, ...read(disturber), events: events.splice(0) };
  });
  ball.position.set(30, -1, 30);
  const drifting = read(disturber);
  disturber.remove();
  events.length = 0;
  ball.position.y = 5;
  pass(water, FRAME_S);
  const afterRemoval = [...events];

  const { mesh, hand } = puppet();
  const skinned = water.disturb(mesh);
  const bones = [read(skinned)];
  hand.position.y = -2.1;
  bones.push(read(skinned));
  skinned.remove();

  // Red is its own node, blue is the water's, and green tells it from the water.
  water.configure({ spray: false });
  const [wood, other] = [box("white", [0, 0, 0], [1, 4, 1]), box("white", [2, 3, 0], [1, 4, 1])];
  const post = new THREE.Group().add(wood);
  const dipped = water.disturb(post);
  const colorNode = TSL.vec3(dipped.wetness, 1, water.nodes.wetness());
  wood.material = other.material = new THREE.MeshBasicNodeMaterial({ colorNode });
  scene.add(post, other);
  camera.position.set(0, 3, 8);
  camera.lookAt(0, 3, 0);
  camera.updateMatrixWorld();
  const look = () => {
    const { at } = picture();
    return { foot: at(0, 1.3, 0.5), top: at(0, 4.5, 0.5), other: at(2, 1.3, 0.5) };
  };
  post.position.y = 3;
  const wetness = { before: look() };
  pass(water, 0.5, () => (post.position.y = 0));
  pass(water, FRAME_S, () => (post.position.y = 3));
  wetness.out = look();
  water.time += 31;
  wetness.later = look();
  pass(water, FRAME_S, () => (post.position.y = 0));
  pass(water, FRAME_S, () => (post.position.y = 3));
  dipped.remove();
  wetness.removed = look();
  return { backend: water.backend, depths, current, drifting, afterRemoval, bones, wetness };
}

export async function floats() {
  const { water } = await setUp();
  water.add(STILL);
  const boat = (position, options) => water.float(box("white", position, [3, 0.6, 1.2]), { density: 400, ...options });

  /** The least distance from the first to the second along x, as both go full ahead. */
  const drive = (apart) => {
    const pair = [boat([-4, 0, 0]), boat([4, 0, apart], { bow: "-x" })];
    for (const it of pair) it.throttle = 1;
    let least = Infinity;
    pass(water, 5, () => {
      least = Math.min(least, pair[1].object.position.x - pair[0].object.position.x);
    });
    for (const it of pair) it.remove();
    return least;
  };
  const gaps = { headOn: drive(0), passing: drive(3) };

  const boats = [{ open: true }, {}, { open: true }].map((it, at) => boat([10 * at, 0, 20], it));
  pass(water, 2, () => {
    for (const { object, velocity } of boats.slice(0, 2)) {
      object.position.y = -0.8;
      velocity.set(0, 0, 0);
    }
  });
  pass(water, 6);
  const [open, closed, untouched] = boats.map(({ object, flooded }) => ({ y: object.position.y, flooded }));
  for (const it of boats) it.remove();

  /** A beach that rises by 1 in 5, and is dry east of x = 0. */
  const beach = () => {
    const floater = boat([-6, 0, 0]);
    floater.throttle = 1;
    pass(water, 6);
    const before = floater.object.position.x;
    pass(water, 4);
    floater.remove();
    const corners = floater.object.geometry.attributes.position.clone();
    floater.object.updateMatrixWorld();
    corners.applyMatrix4(floater.object.matrixWorld);
    const clearances = Array.from({ length: corners.count }, (_, at) => corners.getY(at) - corners.getX(at) / 5);
    const { x } = floater.object.position;
    return { x, headway: x - before, clearance: Math.min(...clearances) };
  };
  const adrift = beach();
  const heights = Float32Array.from({ length: 41 * 41 }, (_, at) => ((at % 41) - 20) / 5);
  water.setBed({ origin: [-20, -20], cell: 1, columns: 41, heights });
  return { gaps, open, closed, untouched, adrift, aground: beach() };
}

export async function refusals() {
  const { water } = await setUp();
  water.add(STILL);
  const attempt = (work) => {
    try {
      work();
      return "accepted";
    } catch (error) {
      return String(error);
    }
  };
  const boat = (options) => water.float(box("white", [0, 0, 0]), { density: 400, ...options });
  const flat = box("white", [0, 0, 0]);
  flat.scale.setScalar(0);
  const seen = {
    nothing: attempt(() => water.disturb()),
    empty: attempt(() => water.disturb(Object.assign(new THREE.Group(), { name: "ghost" }))),
    instanced: attempt(() => water.disturb(new THREE.InstancedMesh(flat.geometry, flat.material, 2))),
    flat: attempt(() => water.disturb(flat)),
    closed: attempt(() => (boat().flooded = 0.5)),
    overfull: attempt(() => (boat({ open: true }).flooded = 2)),
  };
  const ball = sphere(0.5, [0, 0, 0]);
  const disturber = water.disturb(ball);
  seen.lost = [NaN, Infinity, 1e15, 0].map((x) => attempt(() => pass(water, FRAME_S, () => (ball.position.x = x))));
  seen.depth = disturber.depth;
  await water.dispose();
  return { ...seen, disposed: attempt(() => water.disturb(ball)) };
}
