import { Handle } from "../handle.js";
import { plain, withFields, withJson } from "../json.js";
import type { Changes } from "../query/changes.js";
import type { Quality, RenderSettings } from "../settings.js";
import { finite } from "../ships/check.js";
import { bindings, loaded } from "./module.js";

/** The render settings that a {@link Governor} decides. */
export interface Limits {
  /** The tier to draw at, never above the wanted one. */
  readonly quality: Quality;
  /** The size of a mirror's target relative to the view's, from 0.05 to 1, and never above the wanted one. */
  readonly mirror_scale: number;
}

/** Lowers the quality and the mirrors' scale while frames are over a budget, and restores them when it can. */
export class Governor {
  readonly #handle: Handle<bindings.Governor>;
  #wanted: RenderSettings = {};
  #limits: Limits | undefined;

  /**
   * The budget is for the whole frame, from 1 to 200 ms. It never gives more than `wanted`.
   * @throws {@link SettingsError}
   */
  constructor(frameBudgetMs: number, wanted: RenderSettings = {}) {
    loaded();
    const raw = withFields(() => new bindings.Governor(finite("frame_budget_ms", frameBudgetMs)));
    this.#handle = new Handle("Governor", raw);
    try {
      this.set(wanted);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** What to draw with, for `view.set`. It stays the same object until a {@link set} or a change. */
  get limits(): Limits {
    if (!this.#limits) {
      const [quality, mirror_scale] = this.#handle.get().limits() as [Quality, number];
      this.#limits = { quality, mirror_scale };
    }
    return this.#limits;
  }

  /** From 0.5 to 1: what to scale the picture's width and height by, once the lowest tier is not enough. It is yours to apply. */
  get pixelScale(): number {
    return this.#handle.get().pixel_scale();
  }

  /**
   * Changes the wanted settings. What is left out stays as it was.
   * @throws {@link SettingsError}
   */
  set(changes: Changes<RenderSettings>): void {
    const wanted = { ...this.#wanted, ...plain(changes) } as RenderSettings;
    withJson(wanted, (json) => {
      this.#handle.get().configure(json);
    });
    this.#wanted = wanted;
    this.#limits = undefined;
  }

  /** Takes the time from the start of the last frame to the start of this one. Returns whether anything changed. */
  update(frameMs: number): boolean {
    const hasChanged = this.#handle.get().update(frameMs);
    if (hasChanged) this.#limits = undefined;
    return hasChanged;
  }

  /** Frees its memory. */
  dispose(): void {
    this.#handle.dispose();
  }
}
