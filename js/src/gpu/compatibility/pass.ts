// A pass that can be ended and begun again without its user knowing.

export class SplitPass<Pass extends { end(): undefined }> {
  /** The one in hand. */
  pass: Pass;
  /** What it has been told that the next must be told too: the last of each call, and of each bind group. */
  readonly #told = new Map<string, () => void>();

  constructor(first: Pass) {
    this.pass = first;
  }

  /** `begin` may record other commands first. */
  split(begin: () => Pass): void {
    this.pass.end();
    this.pass = begin();
    for (const again of this.#told.values()) again();
  }

  call(name: keyof Pass & string, ...given: unknown[]): void {
    const run = () => void Reflect.apply(this.pass[name] as () => void, this.pass, given);
    if (name.startsWith("set")) this.#told.set(name === "setBindGroup" ? String(given[0]) : name, run);
    run();
  }

  /** What stands for the pass, with these calls in place of its own. */
  facade(own: Partial<Pass>): Pass {
    const get = (_: object, name: keyof Pass & string) => own[name] ?? this.call.bind(this, name);
    return new Proxy({}, { get }) as Pass;
  }
}
