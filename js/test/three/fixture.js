// Runs in the page: small scenes, and pictures of them that can be read at a point of the world.

import { createWater } from "neaptide/three";
import * as TSL from "three/tsl";
import * as THREE from "three/webgpu";

const [WIDTH, HEIGHT] = [160, 90];

/** Flat enough for reflections to lie where geometry puts them. */
const STILL = {
  kind: "lake",
  preset: "pond",
  outline: [
    [-60, -60],
    [60, -60],
    [60, 60],
    [-60, 60],
  ],
};

/** An unlit box. */
function box(color, position, size = [1, 1, 1], settings = {}) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshBasicMaterial({ color, ...settings }));
  mesh.position.set(...position);
  return mesh;
}

/** A renderer with no water yet, an empty scene with a grey sky, and a camera that looks north at the origin. */
async function setUp(options = {}) {
  const water = await createWater({ antialias: false, render: { quality: "low" }, ...options });
  water.time = 1;
  water.renderer.setSize(WIDTH, HEIGHT);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x808080);
  const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.5, 1000);
  camera.position.set(0, 3, 12);
  camera.lookAt(0, 0, 0);

  /** Draws, by default with `water.render`. `at` gives the red, green and blue where a point is seen. */
  function picture(viewer = camera, draw = () => water.render(scene, viewer)) {
    water.renderer.updateFrame();
    draw();
    const { width, height } = water.renderer.domElement;
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context.drawImage(water.renderer.domElement, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const seenBy = viewer.clone();
    const at = (...point) => {
      const { x, y } = new THREE.Vector3(...point).project(seenBy);
      const first = 4 * (Math.floor(((1 - y) / 2) * height) * width + Math.floor(((1 + x) / 2) * width));
      return [...data.subarray(first, first + 3)];
    };
    return {
      at,
      equals: (other) => data.length === other.data.length && data.every((it, i) => it === other.data[i]),
      data,
    };
  }
  return { water, scene, camera, picture };
}

globalThis.fixture = { THREE, TSL, STILL, box, createWater, setUp };
