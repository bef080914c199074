/** The water that a hollow holds. */
export interface Basin {
  /** The y of its surface, at its highest. */
  level: number;
  /** Where that meets the ground, as closed rings of x, z. The outer shore's comes first, and then each island's. */
  shoreline: [x: number, z: number][][];
  /** Of the surface, in m². */
  area: number;
  /** The x, z where it spills over its rim, or else where a river leaves it. */
  outlet: [x: number, z: number] | undefined;
}

/** From the numbers that wasm gives. */
export function readBasin(numbers: Float64Array): Basin | undefined {
  if (numbers.length === 0) return undefined;
  let at = 0;
  const next = () => numbers[at++] ?? NaN;
  const point = (): [number, number] => [next(), next()];
  const [level, area, outlet] = [next(), next(), point()];
  const shoreline = [];
  while (at < numbers.length) shoreline.push(Array.from({ length: next() }, point));
  return { level, shoreline, area, outlet: Number.isNaN(outlet[0]) ? undefined : outlet };
}
