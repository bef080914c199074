// A pass's `velocity` output, and the waves of the previous frame that the water needs to fill it.

import { FloatType, type RenderTarget, RGFormat, type Texture, VelocityNode, type WebGPURenderer } from "three/webgpu";
import type { Waves } from "./waves.js";

export interface Velocity {
  texture: Texture;
  node: VelocityNode;
}

/** When a pass with velocity last asked for each renderer's waves. */
const asked = new WeakMap<Waves, { frame: number; time: number }>();

/** That of the pass in hand, if three.js's own node fills it: only then are its units known. */
export function findVelocity(renderer: WebGPURenderer, target: RenderTarget): Velocity | undefined {
  const outputs = renderer.getMRT() as ReturnType<WebGPURenderer["getMRT"]> | null;
  const node = outputs?.get("velocity");
  const texture = target.textures.find(({ name }) => name === "velocity");
  return texture && node instanceof VelocityNode ? { texture, node } : undefined;
}

/** Stands in for `waves.update`. */
export function updateWithMotion(renderer: WebGPURenderer, waves: Waves, { texture }: Velocity): void {
  const channels = texture.format === RGFormat ? "rg" : "rgba";
  const isRebuilt = waves.water.enableMotion(texture.type === FloatType ? `${channels}32float` : `${channels}16float`);
  const now = { frame: renderer.info.frame, time: waves.time };
  const last = asked.get(waves);
  asked.set(waves, now);
  waves.update();
  // Motion is measured between the last two updates, so a clock that has stopped needs them too.
  const hasStopped = last?.time === now.time && last.frame !== now.frame;
  if (isRebuilt || hasStopped) waves.water.update(waves.world, now.time);
}
