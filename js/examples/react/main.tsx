// React Three Fiber, under StrictMode. The sea is a component whose props come from state, and a ball rides it.

import { Canvas, useFrame } from "@react-three/fiber";
import { useWater, Water, WaterBody } from "neaptide/react";
import type { WaterHook } from "neaptide/three";
import { StrictMode, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { vec3 } from "three/tsl";
import { type Mesh, WebGPURenderer } from "three/webgpu";

const createRenderer = ({ canvas }: { canvas: unknown }) =>
  new WebGPURenderer({ canvas: canvas as HTMLCanvasElement, antialias: true }).init();

const DYE: WaterHook = { color: (_, material) => material.color.mul(vec3(0.3, 2, 0.2)) };

function Ball() {
  const water = useWater();
  const ball = useRef<Mesh>(null);
  useFrame(() => ball.current?.position.setY((water.surface.height(0, 0) ?? 0) + 0.4));
  return (
    <mesh ref={ball}>
      <sphereGeometry />
      <meshStandardMaterial color="orangered" roughness={0.35} />
    </mesh>
  );
}

function App() {
  const [calm, setCalm] = useState(false);
  const [dyed, setDyed] = useState(false);
  const [shown, setShown] = useState(true);
  return (
    <>
      <form className="overlay">
        <label>
          <input
            type="checkbox"
            checked={calm}
            onChange={() => {
              setCalm(!calm);
            }}
          />{" "}
          calm
        </label>
        <label>
          <input
            type="checkbox"
            checked={dyed}
            onChange={() => {
              setDyed(!dyed);
            }}
          />{" "}
          dyed
        </label>
        <label>
          <input
            type="checkbox"
            checked={shown}
            onChange={() => {
              setShown(!shown);
            }}
          />{" "}
          mounted
        </label>
      </form>
      {shown && (
        <Canvas gl={createRenderer} camera={{ position: [0, 2.5, 10], fov: 50, far: 20_000 }}>
          <Water sky={{ sun_bearing_deg: 100 }}>
            <WaterBody kind="ocean" preset={calm ? "calm" : "open-ocean"} hook={dyed ? DYE : undefined} />
            <Ball />
          </Water>
        </Canvas>
      )}
    </>
  );
}

const root = document.querySelector("#root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
