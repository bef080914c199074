// The digest of crates/neaptide-digest, for Node and the browser alike.

const POINTS = 1000;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** 32-bit FNV-1a over eight little-endian f64 values a sample: body, height, normal and velocity. Dry land adds none. */
export function digest(world, times) {
  const bytes = new DataView(new ArrayBuffer(8));
  let hash = FNV_OFFSET;
  for (const time of times) {
    const surface = world.surfaceAt(time);
    for (let index = 0; index < POINTS; index++) {
      const far = index % 4 === 3 ? 10_000_000 : 0;
      const x = (((index * 7919) % 2001) - 1000) / 4 + far;
      const z = (((index * 104_729) % 2003) - 1001) / 4 - far;
      const options = index % 5 === 0 ? { depth: 0.75, shortestWavelength: 3 } : {};
      const sample = surface.sample(x, z, options);
      if (!sample) continue;
      const { body, height, normal, velocity } = sample;
      for (const value of [body, height, normal.x, normal.y, normal.z, velocity.x, velocity.y, velocity.z]) {
        bytes.setFloat64(0, value, true);
        for (let at = 0; at < 8; at++) hash = Math.imul(hash ^ bytes.getUint8(at), FNV_PRIME);
      }
    }
    surface.dispose();
  }
  return (hash >>> 0).toString(16).padStart(8, "0");
}
