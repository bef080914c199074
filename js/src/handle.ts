interface Freeable {
  free(): void;
}

/** Owns something in wasm memory, and keeps calls from reaching it once it is freed. */
export class Handle<T extends Freeable> {
  readonly #name: string;
  readonly #owner: Handle<Freeable> | undefined;
  readonly #owned = new Set<Handle<Freeable>>();
  #value: T | undefined;

  /** Disposing of `owner` disposes of this too. */
  constructor(name: string, value: T, owner?: Handle<Freeable>) {
    this.#name = name;
    this.#value = value;
    this.#owner = owner;
    if (owner) owner.#owned.add(this);
  }

  get disposed(): boolean {
    return this.#value === undefined;
  }

  get(): T {
    if (this.#value === undefined) throw new Error(`this ${this.#name} has been disposed`);
    return this.#value;
  }

  dispose(): void {
    for (const handle of this.#owned) handle.dispose();
    if (this.#owner) this.#owner.#owned.delete(this);
    this.#value?.free();
    this.#value = undefined;
  }
}
