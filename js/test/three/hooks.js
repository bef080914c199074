// Runs in the page, for `hook.test.js`.

import { thrown } from "../small-host.js";

const { THREE, TSL, STILL, setUp } = globalThis.fixture;
const { float, Fn, If, Loop, texture, uniform, vec3 } = TSL;

function texel(...color) {
  const map = new THREE.DataTexture(new Uint8Array([...color, 255]), 1, 1);
  return Object.assign(map, { colorSpace: THREE.SRGBColorSpace, magFilter: THREE.LinearFilter, needsUpdate: true });
}

async function each(actions) {
  const errors = [];
  for (const action of actions) errors.push(await thrown(action));
  return errors;
}

export async function pictures() {
  const { water, picture } = await setUp();
  water.renderer.setSize(32, 18);
  const body = water.add(STILL);
  const middle = () => picture().at(0, 0, 0);
  const plain = picture();
  const seen = {};

  const [tint, map] = [uniform(new THREE.Color(1, 1, 1)), texture(texel(255, 128, 0))];
  await water.setHook(body, { color: (at) => map.sample(at.flow).rgb.mul(tint) });
  seen.first = middle();
  tint.value.setRGB(1, 0, 1);
  seen.tinted = middle();
  map.value = texel(0, 255, 255);
  seen.swapped = middle();

  const last = picture();
  seen.mistakes = await each([
    () => water.setHook(body, { color: (at) => map.sample(at.flow).add(texture(texel(0, 0, 0), at.flow)) }),
    () => water.setHook(body, "fn water_color(at: WaterFragment, material: WaterMaterial) -> vec3f { return no_such_name; }"),
  ]);
  seen.isKept = picture().equals(last);

  // The camera is 3 m up.
  const green = vec3(0, TSL.cameraPosition.y.div(3), 0);
  await water.setHook(body, { material: () => ({ foam: float(1), foamRadiance: green, glitter: vec3(0) }) });
  seen.material = middle();

  await Promise.all([water.setHook(body, { color: () => vec3(1) }), water.setHook(body, null)]);
  seen.isRestored = picture().equals(plain);
  await water.dispose();
  return seen;
}

/** It draws nothing, and reads the uniforms that the water is handed. */
export async function translations() {
  const { water } = await setUp();
  const { translate } = await import("/lib/three/translate.js");
  const body = water.add(STILL);
  const [gain, map] = [uniform(3), texel(0, 0, 0)];
  const layout = { name: "amplify", type: "float", inputs: [{ name: "x", type: "float" }] };
  const amplify = Fn(([x]) => x.mul(gain)).setLayout(layout);
  const hook = {
    material(at) {
      const foam = amplify(TSL.mx_noise_float(at.flow)).toVar();
      Loop(2, () => {
        If(at.depth.lessThan(foam), () => void foam.addAssign(texture(map, at.flow).r));
      });
      return { foam };
    },
    color: (at, material) => material.color.mul(amplify(uniform(1))).mul(uniform(new THREE.Vector3(0.25, 0.5, 1))),
  };
  await water.setHook(body, hook);
  // On WebGL2, three.js adds a flag for each texture.
  const own = (it) => translate(water.renderer, it).uniforms.filter(({ node }) => typeof node.value !== "boolean");
  const numbers = (it) => own(it).flatMap(({ node }) => node.value.toArray?.() ?? node.value);
  const good = { uniforms: numbers(hook), again: numbers({ color: (at) => vec3(amplify(at.depth)) }) };

  const hooks = [
    { color: () => vec3(TSL.uv(), 0) },
    { color: () => TSL.positionWorld },
    { color: () => TSL.normalWorld },
    { color: () => Array.from({ length: 22 }, () => uniform(new THREE.Vector3())).reduce((sum, it) => sum.add(it)) },
    { color: (at) => TSL.mix(at.normal) },
    { color: (at) => at.normal.mul(at.to_eye) },
    { material: () => ({ fome: float(1) }) },
  ];
  const bad = await each(hooks.map((it) => () => water.setHook(body, it)));

  // A body may go while its hook compiles.
  const pending = water.setHook(body, hook);
  body.remove();
  await pending;
  return { good, bad };
}

export async function wrongGlsl() {
  const { water } = await setUp();
  const wrong = TSL.glslFn("vec3 wrong(float depth) { return no_such_name; }");
  return thrown(() => water.setHook(water.add(STILL), { color: ({ depth }) => wrong({ depth }) }));
}

export async function plainMistakes() {
  const { createWorld, openGpu, Water } = await import("/lib/index.js");
  const [gpu, world] = [await openGpu(), await createWorld({ water: [STILL, STILL] })];
  const [water, [body, removed]] = [new Water(gpu), world.bodies];
  const depth = gpu.device.createTexture({ size: [1, 1], format: "depth32float", usage: GPUTextureUsage.TEXTURE_BINDING });
  removed.remove();
  return each([
    () => water.setHook(0, null),
    () => water.setHook(body),
    () => water.setHookInputs(body, { uniforms: new Float32Array(65) }),
    () => water.setHookInputs(body, { uniforms: [0, NaN] }),
    () => water.setHookInputs(body, { texture: depth.createView() }),
    () => water.setHookInputs(body, { texture: depth }),
    () => water.setHook(removed, null),
    () => {
      const pending = water.setHook(body, "fn water_color(at: WaterFragment, it: WaterMaterial) -> vec3f { return at.normal; }");
      gpu.dispose();
      return pending;
    },
  ]);
}
