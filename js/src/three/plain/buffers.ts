import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere } from "three/webgpu";

/** The numbers in each attribute of a vertex. `PlainMaterial` says what they mean. */
const SIZES = { position: 3, normal: 3, tint: 4, extinction: 4, dimming: 3, emission: 3, ripple: 4, shore: 3 };
/** Each vertex closes at most one cell. */
const INDICES_PER_VERTEX = 6;

type Attributes = Record<keyof typeof SIZES, BufferAttribute>;

/** A geometry that is written afresh for each frame. It grows, and never shrinks. */
export class Buffers {
  geometry = new BufferGeometry();
  /** {@link reserve} may replace them. */
  attributes = this.#allocate(0);
  vertices = 0;
  #index = new BufferAttribute(new Uint32Array(), 1);
  #indices = 0;

  clear(): void {
    this.vertices = this.#indices = 0;
  }

  /** Makes room for this many more vertices. */
  reserve(count: number): void {
    if (this.vertices + count <= this.attributes.position.count) return;
    const capacity = 2 * (this.vertices + count);
    this.geometry.dispose();
    this.geometry = new BufferGeometry();
    // It is never culled or sorted by distance, so three.js need not measure it.
    this.geometry.boundingSphere = new Sphere();
    const old = this.attributes;
    this.attributes = this.#allocate(capacity);
    for (const name of Object.keys(SIZES) as (keyof Attributes)[]) this.attributes[name].set(old[name].array);
    this.#index = new BufferAttribute(new Uint32Array(INDICES_PER_VERTEX * capacity), 1).set(this.#index.array);
    this.geometry.setIndex(this.#index.setUsage(DynamicDrawUsage));
  }

  triangle(a: number, b: number, c: number): void {
    const { array } = this.#index;
    array[this.#indices++] = a;
    array[this.#indices++] = b;
    array[this.#indices++] = c;
  }

  /** Marks what was written for upload, and says whether there is anything to draw. */
  finish(): boolean {
    const upload = (attribute: BufferAttribute, count: number) => {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, count * attribute.itemSize);
      attribute.needsUpdate = true;
    };
    for (const attribute of Object.values(this.attributes)) upload(attribute, this.vertices);
    upload(this.#index, this.#indices);
    this.geometry.setDrawRange(0, this.#indices);
    return this.#indices > 0;
  }

  #allocate(capacity: number): Attributes {
    const entries = Object.entries(SIZES).map(([name, size]) => {
      const attribute = new BufferAttribute(new Float32Array(size * capacity), size).setUsage(DynamicDrawUsage);
      this.geometry.setAttribute(name, attribute);
      return [name, attribute] as const;
    });
    return Object.fromEntries(entries) as Attributes;
  }
}
