// WebGPU's names for formats and states, in WebGL2's numbers.

type Gl = WebGL2RenderingContext;
/** The name of one of WebGL2's constants. */
export type Constant = { [Key in keyof Gl]: Gl[Key] extends number ? Key : never }[keyof Gl];

/** A format's internal format, and for those that the CPU fills: the format, type and bytes of a texel. */
const FORMATS: Partial<Record<GPUTextureFormat, [Constant, Constant?, Constant?, number?]>> = {
  r8unorm: ["R8"],
  rg8unorm: ["RG8"],
  rgba8unorm: ["RGBA8", "RGBA", "UNSIGNED_BYTE", 4],
  "rgba8unorm-srgb": ["SRGB8_ALPHA8"],
  rgb10a2unorm: ["RGB10_A2"],
  rg11b10ufloat: ["R11F_G11F_B10F"],
  rgb9e5ufloat: ["RGB9_E5", "RGB", "UNSIGNED_INT_5_9_9_9_REV", 4],
  r16float: ["R16F"],
  rg16float: ["RG16F"],
  rgba16float: ["RGBA16F", "RGBA", "HALF_FLOAT", 8],
  r32float: ["R32F"],
  rg32float: ["RG32F"],
  rgba32float: ["RGBA32F", "RGBA", "FLOAT", 16],
  r32uint: ["R32UI"],
  rgba32uint: ["RGBA32UI", "RGBA_INTEGER", "UNSIGNED_INT", 16],
  depth16unorm: ["DEPTH_COMPONENT16"],
  depth24plus: ["DEPTH_COMPONENT24"],
  "depth24plus-stencil8": ["DEPTH24_STENCIL8"],
  depth32float: ["DEPTH_COMPONENT32F"],
  "depth32float-stencil8": ["DEPTH32F_STENCIL8"],
};

/** Throws if the water asks for something that has no twin here. */
export function known<T>(value: T | null | undefined, what: string): T {
  if (value === undefined || value === null) throw new Error(`the water on WebGL2 has no ${what}`);
  return value;
}

export function internalFormat(gl: Gl, format: GPUTextureFormat): number {
  return gl[known(FORMATS[format], `${format} texture`)[0]];
}

export function formatOf(gl: Gl, internal: number): GPUTextureFormat {
  const found = Object.entries(FORMATS).find(([, [name]]) => gl[name] === internal);
  return known(found, `use for a texture of format 0x${internal.toString(16)}`)[0] as GPUTextureFormat;
}

/** How texels are given to a texture. */
export function upload(gl: Gl, format: GPUTextureFormat, { buffer, byteOffset, byteLength }: ArrayBufferView) {
  const [, layout, type, bytes] = FORMATS[format] ?? [];
  const Elements =
    { UNSIGNED_BYTE: Uint8Array, HALF_FLOAT: Uint16Array, FLOAT: Float32Array }[String(type)] ?? Uint32Array;
  const aligned = byteOffset % 4 === 0 ? buffer : buffer.slice(byteOffset, byteOffset + byteLength);
  const texels = new Elements(
    aligned as ArrayBuffer,
    aligned === buffer ? byteOffset : 0,
    byteLength / Elements.BYTES_PER_ELEMENT,
  );
  const what = `way to fill a ${format} texture`;
  return { layout: gl[known(layout, what)], type: gl[known(type, what)], bytes: known(bytes, what), texels };
}

export const COMPARISONS: Record<GPUCompareFunction, Constant> = {
  never: "NEVER",
  less: "LESS",
  equal: "EQUAL",
  "less-equal": "LEQUAL",
  greater: "GREATER",
  "not-equal": "NOTEQUAL",
  "greater-equal": "GEQUAL",
  always: "ALWAYS",
};

export const WRAPS: Record<GPUAddressMode, Constant> = {
  "clamp-to-edge": "CLAMP_TO_EDGE",
  repeat: "REPEAT",
  "mirror-repeat": "MIRRORED_REPEAT",
};

export const FACTORS: Partial<Record<GPUBlendFactor, Constant>> = {
  zero: "ZERO",
  one: "ONE",
  src: "SRC_COLOR",
  "src-alpha": "SRC_ALPHA",
  "one-minus-src-alpha": "ONE_MINUS_SRC_ALPHA",
};

/** Both of the forms that WebGPU takes for a size or an origin. */
export function triple(given: GPUExtent3D | GPUOrigin3D | undefined, absent: number): [number, number, number] {
  const named = (given ?? {}) as Partial<GPUExtent3DDict & GPUOrigin3DDict>;
  const { width = named.x, height = named.y, depthOrArrayLayers = named.z } = named;
  const [x = absent, y = absent, z = absent] = Array.isArray(given)
    ? (given as number[])
    : [width, height, depthOrArrayLayers];
  return [x, y, z];
}
