// What a pass writes besides its colour.

import { normalView, normalViewGeometry, normalWorld, output } from "three/tsl";
import { type Node, type RenderTarget, type Texture, VelocityNode, type WebGPURenderer } from "three/webgpu";

export interface Outputs {
  /** Whether its first texture holds normals or velocity, and not colour. */
  isPrepass: boolean;
  /** If three.js's own node fills it: only then are its units known. */
  velocity: { texture: Texture; node: VelocityNode } | undefined;
  /** Whether there is more than colour and that velocity. */
  hasOthers: boolean;
}

const NORMALS: unknown[] = [normalView, normalViewGeometry, normalWorld];
const known = new WeakMap<Node, boolean>();

function isGeometry(node: Node): boolean {
  let result = known.get(node);
  if (result === undefined) {
    const parts: Node[] = [];
    node.traverse((part) => parts.push(part));
    result = !parts.includes(output) && parts.some((part) => NORMALS.includes(part) || part instanceof VelocityNode);
    known.set(node, result);
  }
  return result;
}

/** Of the pass in hand. */
export function readOutputs(renderer: WebGPURenderer, { textures }: RenderTarget): Outputs {
  const outputs = renderer.getMRT() as ReturnType<WebGPURenderer["getMRT"]> | null;
  const [first, node] = [textures[0]?.name ?? "", "velocity"].map((name) => outputs?.get(name));
  const texture = textures.find(({ name }) => name === "velocity");
  const velocity = texture && node instanceof VelocityNode ? { texture, node } : undefined;
  const isPrepass = first !== undefined && isGeometry(first);
  return { isPrepass, velocity, hasOthers: outputs !== null && (isPrepass || textures.length > (velocity ? 2 : 1)) };
}
