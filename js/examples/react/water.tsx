// What it takes to use the water from React Three Fiber. Copy this file.

import { Canvas, type CanvasProps, useFrame, useThree } from "@react-three/fiber";
import { type BodySettings, createWater, type ThreeWater, type WaterOptions } from "neaptide/three";
import { useEffect } from "react";

const waters = new WeakMap<object, ThreeWater>();

/** A `Canvas` whose renderer has water. Unmounting it disposes of the renderer, and so of the water. */
export function WaterCanvas({ options, children, ...props }: Omit<CanvasProps, "gl"> & { options?: WaterOptions }) {
  const createRenderer = async ({ canvas }: { canvas: unknown }) => {
    const water = await createWater({ ...options, canvas: canvas as HTMLCanvasElement });
    waters.set(water.renderer, water);
    return water.renderer;
  };
  return (
    <Canvas {...props} gl={createRenderer}>
      {children}
      <Draw />
    </Canvas>
  );
}

export function useWater(): ThreeWater {
  const water = waters.get(useThree((state) => state.gl));
  if (!water) throw new Error("useWater must be called inside a WaterCanvas");
  return water;
}

/** An ocean or a lake, for as long as it is mounted. */
export function WaterBody(settings: BodySettings) {
  const water = useWater();
  // Props are new objects in every render, so the effect follows their content.
  const json = JSON.stringify(settings);
  useEffect(() => {
    const body = water.add(JSON.parse(json) as BodySettings);
    return () => {
      body.remove();
    };
  }, [water, json]);
  return null;
}

function Draw() {
  const water = useWater();
  // A priority above zero takes over the drawing.
  useFrame(({ scene, camera }) => {
    water.render(scene, camera);
  }, 1);
  return null;
}
