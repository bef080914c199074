// A React Three Fiber root under StrictMode, which a test renders again and again with other props.

import { createRoot, extend } from "@react-three/fiber";
import { useBed, useFloat, useWater, Water, WaterBody } from "neaptide/react";
import { createElement as h, StrictMode, useEffect, useRef } from "react";
import * as THREE from "three/webgpu";

extend(THREE);

function Shoal() {
  const mesh = useRef(null);
  useBed(mesh, { resolution: 17 });
  return h("mesh", { ref: mesh, position: [0, -3.5, 0] }, h("boxGeometry", { args: [40, 1, 40] }));
}

function Crate() {
  const mesh = useRef(null);
  useFloat(mesh, { density: 250 });
  return h("mesh", { ref: mesh, name: "crate", position: [0, 0.5, 0] }, h("boxGeometry", { args: [4, 1, 4] }));
}

/** Its effect is the last of the water's children's. Those of `Water` itself run before a timer does. */
function Report({ to }) {
  const water = useWater();
  useEffect(() => void setTimeout(to, 0, water));
  return null;
}

const root = createRoot(document.body.appendChild(document.createElement("canvas")));
await root.configure({
  gl: ({ canvas }) => new THREE.WebGPURenderer({ canvas }).init(),
  size: { width: 64, height: 36, top: 0, left: 0 },
  frameloop: "never",
});

/** Resolves to the water and the scene once the props are in force. */
export function show(water, body) {
  return new Promise((resolve) => {
    const to = (it) => resolve({ water: it, scene: store.getState().scene });
    const children = [h(WaterBody, body), h(Shoal), h(Crate), h(Report, { to })];
    const store = root.render(h(StrictMode, null, h(Water, water, ...children)));
  });
}
