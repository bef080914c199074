import type { MRTNode, RenderTarget, WebGPURenderer } from "three/webgpu";

/** Changes to the application's objects that last for part of a frame. */
export class Overrides {
  readonly #undo: (() => void)[] = [];

  /** Runs `work`, and then undoes whatever it changed through its argument, even if it throws. */
  static during<T>(work: (overrides: Overrides) => T): T {
    const overrides = new Overrides();
    try {
      return work(overrides);
    } finally {
      for (const undo of overrides.#undo.reverse()) undo();
    }
  }

  set<T extends object, K extends keyof T>(target: T, key: K, value: T[K]): void {
    const before = target[key];
    target[key] = value;
    this.#undo.push(() => (target[key] = before));
  }

  /** For state behind a pair of methods, such as `getRenderTarget` and `setRenderTarget`. */
  call<T>(setter: (value: T) => unknown, before: T, value: T): void {
    setter(value);
    this.#undo.push(() => setter(before));
  }
}

/** Makes the next renders add to the picture. A background colour forces a clear unless all of these are off. */
export function keepPicture(renderer: WebGPURenderer, overrides: Overrides): void {
  for (const key of ["autoClear", "autoClearColor", "autoClearDepth", "autoClearStencil"] as const) {
    overrides.set(renderer, key, false);
  }
}

/** Sends the next renders to a target of the water's own, which each of them clears. */
export function divert(renderer: WebGPURenderer, overrides: Overrides, target: RenderTarget, outputs: MRTNode | null): void {
  overrides.call(renderer.setRenderTarget.bind(renderer), renderer.getRenderTarget(), target);
  overrides.call(renderer.setMRT.bind(renderer), renderer.getMRT(), outputs);
  for (const key of ["autoClear", "autoClearColor", "autoClearDepth"] as const) overrides.set(renderer, key, true);
}
