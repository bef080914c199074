// What the three.js adapter draws.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertFar, assertNear, hue } from "./colors.js";
import { useFixture } from "./run.js";

export function testDrawing(backend) {
  const run = useFixture("three", backend);

  test("transparent things are fogged by their own path in water", async (t) => {
    const seen = await run(t, async ({ THREE, TSL, STILL, box, setUp }) => {
      const { water, scene, camera, picture } = await setUp();
      const lake = water.add({ ...STILL, reflection: "sky", optics: { color: [0.01, 0.01, 0.01], visibility: 60 } });
      scene.add(box(0x404040, [0, -4, 0], [100, 1, 100]));
      const points = { under: [-4, -1.5, 2], above: [4, 1.5, 2], top: [0, 0.9, 2], foot: [0, -0.9, 2] };
      const read = ({ at }) => Object.fromEntries(Object.entries(points).map(([name, point]) => [name, at(...point)]));
      const bare = read(picture());

      const glass = { transparent: true, opacity: 0.5, depthWrite: false };
      const panes = [
        box("red", points.under, [2, 2, 0.01], glass),
        box("red", points.above, [2, 2, 0.01], glass),
        box("red", [0, 0, 2], [2, 4, 0.01], glass),
      ];
      scene.add(...panes);
      const boxes = read(picture());
      const made = globalThis.ledger?.made.length;
      picture();
      const madeAgain = globalThis.ledger?.made.slice(made) ?? [];

      scene.remove(...panes);
      const material = new THREE.SpriteNodeMaterial({ color: "red", ...glass });
      const places = [points.under, points.above].flat();
      material.positionNode = TSL.instancedBufferAttribute(
        new THREE.InstancedBufferAttribute(new Float32Array(places), 3),
      );
      scene.add(Object.assign(new THREE.Sprite(material), { count: 2, frustumCulled: false }));
      const particles = read(picture());

      // With nothing behind it, glass that lets nothing through must look like an opaque slab in the same place.
      scene.clear();
      lake.set({ optics: { visibility: 12 } });
      water.renderer.setSize(128, 72);
      const slabAt = (y, eyeY, ...others) => {
        camera.position.set(0, eyeY, 1);
        camera.lookAt(0, y, 0);
        const [opaque, clear] = [{}, { ...glass, opacity: 1 }].map((settings) => {
          scene.clear().add(box(0x20c0c0, [0, y, 0], [6, 0.01, 6], settings), ...others);
          return picture().at(0, y, 0);
        });
        return { opaque, clear };
      };
      const slabs = {
        "under water, from above": slabAt(-2, 5),
        "under water, from below": slabAt(-2, -6),
        "in the air, from below": slabAt(2, -4),
        "behind something opaque": slabAt(-2, 5, box("red", [0, -1, 0], [6, 0.01, 6])),
      };
      return { bare, boxes, madeAgain, particles, slabs };
    });
    const linear = (level) => (level / 255 > 0.04045 ? ((level / 255 + 0.055) / 1.055) ** 2.4 : level / 255 / 12.92);
    const srgb = (value) => 255 * (value > 0.0031308 ? 1.055 * value ** (1 / 2.4) - 0.055 : 12.92 * value);
    const behindGlass = (color) => color.map((level, channel) => srgb((linear(level) + (channel === 0 ? 1 : 0)) / 2));
    for (const [kind, names] of [
      ["boxes", ["above", "top"]],
      ["particles", ["above"]],
    ]) {
      for (const name of names)
        assertNear(seen[kind][name], behindGlass(seen.bare[name]), `${kind}, ${name}: blended once over the water`);
    }
    for (const [kind, names] of [
      ["boxes", ["under", "foot"]],
      ["particles", ["under"]],
    ]) {
      for (const name of names) {
        assert.ok(
          seen[kind][name][0] > seen.bare[name][0] + 5,
          `${kind}, ${name}: [${seen[kind][name]}] should show through the water`,
        );
        assertFar(seen[kind][name], behindGlass(seen.bare[name]), `${kind}, ${name}: dimmed by the water`);
      }
    }
    assert.deepEqual(seen.madeAgain, [], "a second frame builds nothing");
    for (const [name, { opaque, clear }] of Object.entries(seen.slabs)) {
      t.diagnostic(`${name}: [${clear}] against [${opaque}]`);
      assertNear(clear, opaque, name, 12);
      assertFar(clear, [0x20, 0xc0, 0xc0], `${name}: fogged`);
    }
  });

  test("lamps, velocity and nodes", async (t) => {
    const { glints, velocity, deep, heights, refusal } = await run(t, async ({ createWater, setUp }) => {
      const { measure } = await import("/test/three/lamps-and-nodes.js");
      return { ...measure(await setUp()), refusal: await createWater({ logarithmicDepthBuffer: true }).catch(String) };
    });
    t.diagnostic(JSON.stringify({ glints, velocity, heights }));

    await t.test("a lamp glints where a mirror would show it, within its range and its cone", () => {
      for (const { mirrored, aside } of [glints.point, glints.spot]) assert.ok(mirrored > 100 && aside < 30);
      for (const { mirrored } of [glints.outOfRange, glints.turnedAway]) assert.ok(mirrored < 10);
    });
    await t.test("only daylight dims with depth, on solid things and on glass", () => {
      for (const { name, found, expected } of deep) {
        const error = Math.max(...found.map((it, channel) => Math.abs(it - expected[channel])));
        assert.ok(error < 0.02, `${name}: ${found} against ${expected}`);
      }
    });
    await t.test("the water writes its motion to a pass's velocity", () => {
      assert.ok(Math.abs(velocity.found / velocity.expected - 1) < 0.05);
    });
    await t.test("the height node agrees with queries", () => {
      assert.ok(Math.max(...heights.expected.map(Math.abs)) > 0.2, "level water would prove nothing");
      heights.expected.forEach((height, index) => assert.ok(Math.abs(heights.found[index] - height) < 0.1));
    });
    await t.test("logarithmic depth is refused, with the fix", () => {
      assert.match(refusal, /^TypeError.*`reversedDepthBuffer`/);
    });
  });

  test("the water takes as much of Fog and FogExp2 as a material beside it", async (t) => {
    const seen = await run(t, async ({ THREE, TSL, STILL, box, setUp }) => {
      const { water, scene, picture } = await setUp();
      // Black water under a black sky, beside a black floor.
      scene.background.set("black");
      water.add({
        ...STILL,
        reflection: "sky",
        outline: [
          [0, -60],
          [60, -60],
          [60, 60],
          [0, 60],
        ],
      });
      scene.add(box("black", [-30, -0.5, 0], [60, 1, 120]));
      const pairs = () => {
        const { at } = picture();
        return [2, -8].map((z) => ({ water: at(3, 0, z), floor: at(-3, 0, z) }));
      };
      const all = [];
      for (const fog of [new THREE.Fog("lime", 5, 40), new THREE.FogExp2("lime", 0.04)]) {
        scene.fog = fog;
        all.push(...pairs());
      }
      scene.fogNode = TSL.fog(TSL.color("lime"), TSL.densityFogFactor(0.04));
      return [...all, ...pairs()];
    });
    for (const { water, floor } of seen) {
      assert.equal(hue(floor), "green");
      assertNear(water, floor, "fogged water");
    }
  });

  for (const options of [{}, { reversedDepthBuffer: true }, { stencil: true }]) {
    test(`mirrors follow layers and hooks, with ${JSON.stringify(options)}`, async (t) => {
      const seen = await run(
        t,
        async ({ THREE, STILL, box, setUp }, options) => {
          const { water, scene, camera, picture } = await setUp(options);
          water.add({ ...STILL, reflection: "planar" });
          water.configure({ layer: "reflection" });
          const [red, blue, standIn] = [
            box("red", [-3, 2, 0], [2, 2, 2]),
            box("blue", [3, 2, 0], [2, 2, 2]),
            box("lime", [3, 2, 0], [2, 2, 2]),
          ];
          red.material = new THREE.MeshLambertMaterial({ color: "red" });
          standIn.visible = false;
          scene.add(red, blue, standIn, new THREE.AmbientLight("white", 3));
          const reflections = (viewer) => {
            const { at } = picture(viewer);
            return [at(-3, -2, 0), at(3, -2, 0)];
          };
          const plain = reflections();
          const flat = new THREE.OrthographicCamera(-8, 8, 4.5, -4.5, -30, 100);
          flat.position.set(0, 8, 12);
          flat.lookAt(0, 0, 0);
          const orthographic = reflections(flat);

          red.layers.enable(1);
          water.mirrors.layers = new THREE.Layers();
          water.mirrors.layers.set(1);
          const layered = reflections();

          water.mirrors.layers = null;
          let eye;
          water.mirrors.onBeforeRender = (mirror) =>
            ([blue.visible, standIn.visible, eye] = [false, true, Math.round(mirror.position.y)]);
          water.mirrors.onAfterRender = () => ([blue.visible, standIn.visible] = [true, false]);
          return {
            plain,
            orthographic,
            layered,
            hooked: reflections(),
            eye,
            mask: camera.layers.mask,
            restored: blue.visible,
          };
        },
        options,
      );
      assert.deepEqual(seen.plain.map(hue), ["red", "blue"]);
      assert.deepEqual(seen.orthographic.map(hue), ["red", "blue"]);
      assert.deepEqual(seen.layered.map(hue), ["red", "grey"], "the light, on layer 0, still lights layer 1");
      assert.deepEqual(seen.hooked.map(hue), ["red", "green"]);
      assert.deepEqual([seen.eye, seen.mask, seen.restored], [-3, 1, true]);
    });
  }

  test("a shadow map is drawn once a frame, and its shadow falls on the water", async (t) => {
    const seen = await run(t, async ({ THREE, STILL, box, setUp }) => {
      const { water, scene, picture } = await setUp();
      water.renderer.shadowMap.enabled = true;
      water.add({ ...STILL, reflection: "planar", optics: { color: [0.2, 0.2, 0.2], visibility: 0.5 } });
      const sun = Object.assign(new THREE.DirectionalLight("white", 6), { castShadow: true });
      sun.position.set(0, 20, 0.1);
      const roof = Object.assign(box("white", [-2.5, 4, 2], [3, 0.2, 3]), { castShadow: true, receiveShadow: true });
      roof.material = new THREE.MeshLambertMaterial();
      const glass = Object.assign(roof.clone(), {
        castShadow: false,
        material: new THREE.MeshLambertMaterial({ transparent: true }),
      });
      scene.add(sun, roof, glass.translateX(5));
      let [maps, mirrors] = [0, 0];
      roof.onBeforeShadow = () => maps++;
      water.mirrors.onBeforeRender = () => mirrors++;
      const { at } = [picture(), picture(), picture()].at(-1);
      const counts = { maps, mirrors, autoUpdate: sun.shadow.autoUpdate };
      sun.shadow.autoUpdate = false;
      return { counts, shaded: at(-2.5, 0, 2), lit: at(2.5, 0, 2), frozen: picture().at(-2.5, 0, 2), maps };
    });
    assert.deepEqual(seen.counts, { maps: 3, mirrors: 3, autoUpdate: true });
    assert.ok(seen.shaded[1] < seen.lit[1] - 15, `[${seen.shaded}] should be darker than [${seen.lit}]`);
    assert.equal(seen.maps, 3, "a frozen map stays frozen");
    assertNear(seen.frozen, seen.shaded, "the shadow of a frozen map");
  });

  test("the water reflects the side of the sky that three.js shows", async (t) => {
    const seen = await run(t, async ({ THREE, STILL, setUp }) => {
      const { water, scene, picture } = await setUp({ sky: { sun_elevation_deg: 8, sun_bearing_deg: 60 } });
      water.add({ ...STILL, reflection: "sky" });
      const sides = () => {
        water.configure({ layer: "reflection" });
        const reflected = picture();
        water.configure({ layer: "final" });
        const { at } = picture();
        return { sky: [at(-8, 5, -2), at(8, 5, -2)], water: [reflected.at(-12, 0, -9), reflected.at(12, 0, -9)] };
      };
      water.renderer.toneMappingExposure = 0.5;
      water.renderer.toneMapping = THREE.LinearToneMapping;
      scene.background = null;
      const sky = sides();

      // Red to the west of north, and blue to the east.
      const texels = new Uint8Array(32 * 16 * 4).map(
        (_, i) => ((i >> 2) % 32 < 8 ? [255, 0, 0, 255] : [0, 0, 255, 255])[i % 4],
      );
      const panorama = Object.assign(new THREE.DataTexture(texels, 32, 16), {
        mapping: THREE.EquirectangularReflectionMapping,
        needsUpdate: true,
      });
      // The water's own sky would light it otherwise.
      scene.background = scene.environment = panorama;
      const equirectangular = sides();
      scene.backgroundRotation.y = scene.environmentRotation.y = -Math.PI / 2;
      const turned = sides();
      scene.backgroundRotation.y = scene.environmentRotation.y = 0;

      const faces = ["lime", "red", "white", "black", "white", "blue"].map((color) => {
        const context = new OffscreenCanvas(16, 16).getContext("2d");
        context.fillStyle = color;
        context.fillRect(0, 0, 16, 16);
        return context.canvas;
      });
      scene.background = scene.environment = Object.assign(new THREE.CubeTexture(faces), { needsUpdate: true });
      scene.backgroundRotation.y = scene.environmentRotation.y = Math.PI / 4;
      return { sky, equirectangular, turned, cube: sides() };
    });
    const { sky, ...textures } = seen;
    for (const [west, east] of [sky.sky, sky.water])
      assert.ok(east[0] > west[0] + 10, `[${east}], toward the sun, should outshine [${west}]`);
    assert.deepEqual(textures.equirectangular.sky.map(hue), ["red", "blue"]);
    assert.notDeepEqual(textures.turned.sky.map(hue), ["red", "blue"]);
    assert.notEqual(...textures.cube.sky.map(hue));
    for (const [name, it] of Object.entries(textures)) assert.deepEqual(it.water.map(hue), it.sky.map(hue), name);
  });

  test("a pass gives later nodes the water's depth, and keeps its other outputs", async (t) => {
    const seen = await run(t, async ({ THREE, TSL, STILL, box, setUp }) => {
      const { water, scene, camera, picture } = await setUp();
      water.add({ ...STILL, reflection: "planar" });
      scene.add(box("red", [0, -3, 0], [100, 1, 100]), box("red", [4, 2, 0], [1, 1, 1], { transparent: true }));
      const pass = water.pass(scene, camera);
      pass.setMRT(TSL.mrt({ output: TSL.output, mark: TSL.vec4(1) }));
      const shown = TSL.vec4(pass.getViewZNode().div(-25.5), pass.getTextureNode("mark").r, 0, 1);
      const pipeline = Object.assign(new THREE.RenderPipeline(water.renderer, shown), { outputColorTransform: false });
      return picture(camera, () => pipeline.render()).at(0, 0, 0);
    });
    assertNear(seen, [10 * Math.hypot(3, 12), 255, 0], "decimetres to the surface, and the mark");
  });

  test("a BundleGroup changes nothing in a picture with a mirror and glass", async (t) => {
    const seen = await run(t, async ({ THREE, STILL, box, setUp }) => {
      const { water, scene, picture } = await setUp();
      water.add({ ...STILL, reflection: "planar" });
      const bundled = box("red", [-3, 2, 0], [2, 2, 2]);
      scene.add(bundled, box("blue", [3, 2, 0]), box("lime", [0, 0, 2], [2, 3, 2], { transparent: true, opacity: 0.5 }));
      const plain = picture();
      scene.add(new THREE.BundleGroup().add(bundled));
      return { recorded: picture().equals(plain), replayed: picture().equals(plain) };
    });
    assert.deepEqual(seen, { recorded: true, replayed: true });
  });
}
