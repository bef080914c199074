// Runs in the page: a game with a renderer of its own, and its pictures with and without water.

import { createWater } from "neaptide/three";
import * as TSL from "three/tsl";
import * as THREE from "three/webgpu";

const { STILL, box } = globalThis.fixture;
export const [WIDTH, HEIGHT] = [160, 90];

/** A lake whose far shore, at z = -8, is well within the picture. */
export const POND = { ...STILL, reflection: "sky", outline: [[-60, -8], [60, -8], [60, 60], [-60, 60]] };

export async function startGame(parameters = {}) {
  const renderer = await new THREE.WebGPURenderer(parameters).init();
  renderer.setSize(WIDTH, HEIGHT);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x808080);
  const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.5, 1000);
  camera.position.set(0, 3, 12);
  camera.lookAt(0, 0, 0);

  /** `draw` is the game's own call. It runs in an animation frame of its own, as nodes are updated once in each. */
  async function picture(draw = () => renderer.render(scene, camera)) {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    draw();
    const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext("2d", { willReadFrequently: true });
    context.drawImage(renderer.domElement, 0, 0);
    const { data } = context.getImageData(0, 0, WIDTH, HEIGHT);
    const pixel = (x, y) => [...data.subarray(4 * (y * WIDTH + x), 4 * (y * WIDTH + x) + 3)];
    const seenBy = camera.clone();
    const place = (...point) => {
      const { x, y } = new THREE.Vector3(...point).project(seenBy);
      return [Math.floor(((1 + x) / 2) * WIDTH), Math.floor(((1 - y) / 2) * HEIGHT)];
    };
    /** The share of the pixels in a rectangle that differ from another picture's by more than `by`. */
    const differs = (other, [left, top, right, bottom] = [0, 0, WIDTH, HEIGHT], by = 0) => {
      let count = 0;
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) count += pixel(x, y).some((it, at) => Math.abs(it - other.pixel(x, y)[at]) > by);
      }
      return count / ((right - left) * (bottom - top));
    };
    return { pixel, place, differs, at: (...point) => pixel(...place(...point)) };
  }

  async function addWater(body = POND) {
    const water = await createWater({ renderer, render: { quality: "low", caustics: false } });
    water.time = 1;
    water.attach(scene);
    water.add(body);
    return water;
  }

  /** Draws a node as it is. */
  function showing(node) {
    const pipeline = Object.assign(new THREE.RenderPipeline(renderer, node), { outputColorTransform: false });
    return () => pipeline.render();
  }
  return { renderer, scene, camera, picture, addWater, showing };
}

/** One way of drawing, before there is water, with it, and after its disposal. */
export async function dropIn({ parameters, way }) {
  const { renderer, scene, camera, picture, addWater } = await startGame(parameters);
  const post = box("red", [0, 1, -10], [1, 8, 1]);
  post.rotation.z = 0.3;
  const pile = box("black", [3, 0, 2], [0.5, 2, 0.5]);
  pile.rotation.z = 0.3;
  scene.add(post, pile, box("blue", [0, -2, 20], [200, 1, 56]), box("lime", [-4, 3, -10], [2, 2, 2], { transparent: true, opacity: 0.5 }));
  const pipelineOf = (node) => new THREE.RenderPipeline(renderer, node);
  const draw = {
    canvas: () => () => renderer.render(scene, camera),
    "linear canvas": () => {
      renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
      return () => renderer.render(scene, camera);
    },
    pass: (pipeline = pipelineOf(TSL.pass(scene, camera))) => () => pipeline.render(),
    target: () => {
      const target = new THREE.RenderTarget(WIDTH, HEIGHT, { generateMipmaps: true });
      const pipeline = pipelineOf(TSL.texture(target.texture));
      return () => {
        renderer.setRenderTarget(target);
        renderer.render(scene, camera);
        renderer.setRenderTarget(null);
        pipeline.render();
      };
    },
  }[way]();
  await picture(draw);
  const before = await picture(draw);
  const water = await addWater({ ...POND, reflection: "planar" });
  const wet = await picture(draw);
  const { backend } = water;
  await water.dispose();
  const after = await picture(draw);
  const shore = wet.place(0, 0, -8)[1];
  // Across the pile's edge, one sample gives black or water, and four give shades between.
  const [x, y] = wet.place(3 - 0.15, 0.5, 2.25);
  const shades = [-2, -1, 0, 1, 2].flatMap((dy) => [...Array(13).keys()].map((dx) => wet.pixel(x + dx - 6, y + dy)[1]));
  const full = Math.min(wet.pixel(x - 8, y)[1], wet.pixel(x + 8, y)[1]);
  return {
    backend,
    dry: wet.differs(before, [0, 0, WIDTH, shore - 1]),
    water: wet.differs(before, [0, shore + 2, WIDTH, HEIGHT], 4),
    blended: shades.filter((it) => it > 0.3 * full && it < 0.88 * full).length,
    restored: after.differs(before),
    isUnhooked: !Object.hasOwn(renderer, "render"),
  };
}

/** What a pass's other outputs hold on the water, over a bed that is tilted, and beside it. */
export async function outputs({ parameters, isPrepass }) {
  const { scene, camera, picture, addWater, showing } = await startGame(parameters);
  const bed = box("blue", [0, -3, 0], [8, 1, 8]);
  bed.rotation.z = 0.4;
  scene.add(bed, box("red", [0, 2, -10], [4, 4, 1]));
  const water = await addWater();
  water.add({ ...POND, level: 0.01, outline: [[3, 0], [9, 0], [9, 6], [3, 6]] });
  const pass = TSL.pass(scene, camera);
  const packed = TSL.normalView.mul(0.5).add(0.5);
  const id = water.nodes.id();
  pass.setMRT(TSL.mrt(isPrepass ? { output: packed, id } : { output: TSL.output, normal: packed, id, velocity: TSL.velocity }));
  const normals = pass.getTextureNode(isPrepass ? "output" : "normal");
  // A pass makes each texture like its `output`, so the id's comes first, while that holds floats.
  const ids = pass.getTextureNode("id");
  pass.getTexture(isPrepass ? "output" : "normal").type = THREE.UnsignedByteType;
  const speed = isPrepass ? 0 : pass.getTextureNode("velocity").x.abs();
  const left = TSL.screenUV.y.lessThan(2).select(normals.rgb, speed);
  const [showNormals, showOthers] = [left, TSL.vec3(ids.r.div(25.5), pass.getViewZNode().div(-25.5), 0)].map((it) => showing(TSL.vec4(it, 1)));
  await picture(showOthers);
  const [normal, others] = [await picture(showNormals), await picture(showOthers)];
  const inView = (...world) => new THREE.Vector3(...world).transformDirection(camera.matrixWorldInverse).toArray().map((it) => 127.5 * (it + 1));
  const color = isPrepass ? undefined : (await picture(showing(pass.getTextureNode()))).at(0, 0, 0);
  return {
    water: [normal.at(0, 0, 0), inView(0, 1, 0)],
    wall: [normal.at(0, 2, -9.5), inView(0, 0, 1)],
    ids: [others.at(0, 2, -9.5), others.at(0, 0, 0), others.at(5, 0, 3)].map(([red]) => Math.round(red / 10)),
    // The origin lies between two rows of pixels, so their mean is its depth, less a sample's offset in each.
    depth: [(others.at(0, 0, 0)[1] + others.at(0, 0, -0.1)[1]) / 2, 10 * Math.hypot(3, 12)],
    color,
    plain: isPrepass ? undefined : (await picture(showing(TSL.pass(scene, camera).getTextureNode()))).at(0, 0, 0),
  };
}

/** Ambient occlusion on the water over a corner in the bed, on that corner with no water, and on a floor in the water's place. */
export async function occlusion() {
  const { ao } = await import("three/addons/tsl/display/GTAONode.js");
  const { scene, camera, picture, addWater, showing } = await startGame();
  scene.add(box("white", [0, -3.5, 0], [40, 1, 40]), box("white", [0, -2.2, -4], [30, 1.6, 1]));
  const pass = TSL.pass(scene, camera);
  pass.setMRT(TSL.mrt({ output: TSL.output, normal: TSL.normalView }));
  const node = ao(pass.getTextureNode("depth"), pass.getTextureNode("normal"), camera);
  node.radius.value = node.thickness.value = 2;
  const draw = showing(TSL.vec4(node.getTextureNode().rrr, 1));
  const darkest = async () => {
    await picture(draw);
    const shot = await picture(draw);
    const [x, y] = shot.place(0, -3, -3.5);
    return Math.min(...[-2, -1, 0, 1, 2].map((dy) => [-9, -3, 3, 9].reduce((sum, dx) => sum + shot.pixel(x + dx, y + dy)[0] / 4, 0)));
  };
  const dry = await darkest();
  const floor = box("white", [0, -0.005, 26], [120, 0.01, 68]);
  scene.add(floor);
  const flat = await darkest();
  scene.remove(floor);
  await addWater();
  return { dry, flat, wet: await darkest() };
}

/** Murky water in the shadows of two slabs, near and far, and beside each. */
export async function shadows(kind) {
  const { renderer, scene, camera, picture, addWater } = await startGame();
  renderer.shadowMap.enabled = true;
  scene.background.set("black");
  camera.position.set(0, 8, 20);
  camera.lookAt(0, 0, 0);
  let sun = new THREE.DirectionalLight("white", 8);
  if (kind === "SunLight") {
    const [{ SunLight }, { SunLightNode }] = await Promise.all(["SunLight", "SunLightNode"].map((it) => import(`three/addons/lights/${it}.js`)));
    SunLight.registerNode(SunLightNode);
    sun = new SunLight("white", 8);
    sun.shadow.camera.far = 100;
  } else {
    const { CSMShadowNode } = await import("three/addons/csm/CSMShadowNode.js");
    sun.shadow.shadowNode = new CSMShadowNode(sun, { cascades: 3, maxFar: 100 });
  }
  sun.position.set(10, 10, 0);
  sun.castShadow = true;
  scene.add(sun);
  const places = [[-3, 6, 4], [-12, -40, 16]];
  for (const [x, z, size] of places) {
    const slab = new THREE.Mesh(new THREE.BoxGeometry(size, 0.2, size), new THREE.MeshLambertMaterial());
    slab.position.set(x + 4, 4, z);
    scene.add(Object.assign(slab, { castShadow: true, receiveShadow: true }));
  }
  await addWater({ kind: "ocean", reflection: "sky", waves: { wind_speed: 0 }, optics: { color: [0.2, 0.2, 0.2], visibility: 0.3 } });
  for (let frame = 0; frame < 2; frame++) await picture();
  const { at } = await picture();
  return places.map(([x, z]) => ({ shaded: at(x, 0, z)[1], lit: at(-2.5 * x, 0, z)[1] }));
}

/** Black water at two levels under a fog that no law of the library has, and black cards that lie where it did. */
export async function fogNode() {
  const { scene, camera, picture, addWater } = await startGame();
  scene.background.set("black");
  camera.position.set(0, 9, 12);
  camera.lookAt(0, 0, 0);
  const thickness = TSL.positionView.length().mul(TSL.positionWorld.y.div(-3).exp()).mul(TSL.positionWorld.x.div(40).add(1));
  scene.fogNode = TSL.fog(TSL.vec3(1, 0.5, 0.2), thickness.div(-25).exp().oneMinus());
  const black = { ...POND, optics: { absorption: [0.001, 0.001, 0.001], scattering: [0, 0, 0] } };
  const points = [[-6, 0, 2], [0, 0, 5], [-3, 0, -6], [5, 3, 3]];
  const cards = points.map((point) => box("black", point, [2, 0.01, 2]));
  // It lies just under clear water, and must not be fogged twice.
  scene.add(box(0x00a000, [-7, -0.06, -3], [3, 0.01, 3]), ...cards);
  const dry = await picture();
  scene.remove(...cards);
  const water = await addWater(black);
  water.add({ ...black, level: 3, outline: [[3, 1], [8, 1], [8, 6], [3, 6]] });
  const wet = await picture();
  return [...points, [-7, 0, -3]].map((point) => [wet.at(...point), dry.at(...point)]);
}

/** What flat water reflects to the left and to the right, and what the sky shows in those directions. */
export async function skies() {
  const { SkyMesh } = await import("three/addons/objects/SkyMesh.js");
  const { renderer, scene, camera, picture, addWater } = await startGame();
  camera.position.set(0, 3, 0);
  camera.lookAt(0, 3, -1);
  const water = await addWater({ kind: "ocean", reflection: "sky", waves: { wind_speed: 0 } });
  const compare = async (frames = 1) => {
    const seen = {};
    for (const layer of ["final", "reflection"]) {
      water.configure({ layer });
      for (let frame = 0; frame < frames; frame++) seen[layer] = await picture();
    }
    return [-7, 7].map((x) => [seen.reflection.at(x, 0, -10), seen.final.at(x, 6, -10)]);
  };
  const tint = TSL.uniform(0.1);
  scene.backgroundNode = TSL.vec3(TSL.positionLocal.normalize().xy.mul(0.5).add(0.5), tint);
  const node = await compare();
  tint.value = 0.9;
  const changed = await compare(3);
  scene.backgroundNode = null;
  const sky = new SkyMesh();
  sky.scale.setScalar(900);
  sky.sunPosition.value.set(1, 0.15, -0.2);
  if (sky.cloudCoverage) sky.cloudCoverage.value = 0;
  scene.add(sky);
  Object.assign(renderer, { toneMapping: THREE.ReinhardToneMapping, toneMappingExposure: 0.7 });
  return { node, changed, mesh: await compare() };
}

/** Two views in one picture: by an array of cameras, by viewports, and confined by a scissor. */
export async function views() {
  const { renderer, scene, camera, picture, addWater } = await startGame();
  scene.add(box("red", [0, 1, 0]), box("lime", [2, 0, 2], [1, 2, 1], { transparent: true, opacity: 0.5 }));
  const eyes = [0, 1].map((side) => {
    const eye = Object.assign(camera.clone(), { aspect: WIDTH / 2 / HEIGHT, viewport: new THREE.Vector4((side * WIDTH) / 2, 0, WIDTH / 2, HEIGHT) });
    eye.position.x = 2 * side - 1;
    eye.updateProjectionMatrix();
    eye.updateMatrixWorld();
    return eye;
  });
  const array = new THREE.ArrayCamera(eyes);
  array.position.copy(camera.position);
  array.quaternion.copy(camera.quaternion);
  array.copy(camera, false);
  const byArray = () => renderer.render(scene, array);
  const dry = await picture(byArray);
  const water = await addWater({ ...POND, preset: "alpine", waves: { wind_speed: 3 } });
  let dispatches = 0;
  const { prototype } = globalThis.GPUCommandEncoder ?? (await import("/lib/webgl/encoder.js")).GlEncoder;
  const { beginComputePass } = prototype;
  prototype.beginComputePass = function (descriptor) {
    dispatches += /waves/.test(descriptor?.label);
    return beginComputePass.call(this, descriptor);
  };
  const counted = async (draw) => {
    await picture(draw);
    [water.time, dispatches] = [water.time + 0.01, 0];
    return { shot: await picture(draw), waves: dispatches };
  };
  const [one, two] = [await counted(), await counted(byArray)];
  const halves = [];
  for (const eye of eyes) {
    renderer.setViewport(eye.viewport);
    halves.push(await picture(() => renderer.render(scene, eye)));
  }
  renderer.setViewport(0, 0, WIDTH, HEIGHT);
  const whole = await picture();
  const inside = [40, 50, 100, 80];
  // The water sees what lies outside the scissor, which three.js clears on WebGPU and leaves as it was on WebGL2.
  await picture(() => renderer.render(Object.assign(new THREE.Scene(), { background: scene.background }), camera));
  renderer.setScissor(40, 50, 60, 30);
  renderer.setScissorTest(true);
  const pass = TSL.pass(scene, camera);
  pass.setScissor(40, 50, 60, 30);
  const scissored = await picture();
  const pipeline = new THREE.RenderPipeline(renderer, pass);
  // Releases differ in whether a pass's scissor needs the renderer's test.
  renderer.setScissor(0, 0, WIDTH, HEIGHT);
  const passed = await picture(() => pipeline.render());
  return {
    waves: [one.waves, two.waves],
    halves: halves.map((half, side) => two.shot.differs(half, [side * 80, 0, side * 80 + 80, HEIGHT], 3)),
    dry: two.shot.differs(dry, [0, 0, WIDTH, 25]),
    water: two.shot.differs(dry, [0, 60, WIDTH, HEIGHT], 4),
    scissors: [scissored, passed].map((it) => it.differs(whole, inside, 3)),
    outside: passed.pixel(20, 70),
  };
}

/** Beds from two boxes far from the origin, as instances and in a batch. */
export async function batches() {
  const { addWater } = await startGame();
  const water = await addWater({ kind: "ocean" });
  const [low, high] = [2, 6].map((height) => new THREE.BoxGeometry(40, height, 40));
  const at = (x) => new THREE.Matrix4().makeTranslation(x, 0, 0);
  const batch = new THREE.BatchedMesh(4, 100, 100, new THREE.MeshBasicMaterial());
  const shapes = [low, high].map((it) => batch.addGeometry(it));
  const ids = [0, 1, 0, 1].map((shape, index) => {
    const id = batch.addInstance(shapes[shape]);
    batch.setMatrixAt(id, at([500, 540, -900, 900][index]));
    return id;
  });
  batch.deleteInstance(ids[2]).setVisibleAt(ids[3], false);
  const instances = new THREE.InstancedMesh(low, batch.material, 2);
  instances.setMatrixAt(0, at(500));
  instances.setMatrixAt(1, at(540).scale(new THREE.Vector3(1, 3, 1)));
  return [batch, instances].map((ground) => {
    water.setBed(ground, { resolution: 41 });
    const { origin, cell, columns, heights } = water.world.bed;
    const height = (x) => heights[Math.round(-origin[1] / cell) * columns + Math.round((x - origin[0]) / cell)];
    return [Math.round(origin[0]), Math.round(origin[0] + cell * (columns - 1)), height(500), height(540)];
  });
}
