// The translated shaders, and what goes round each to make it a whole one.

/** What `neaptide-glsl` writes. A place is a group and a binding, as in `0_3`. */
export interface Shaders {
  declarations: string[];
  /** By `shader/entry point`, and for a kernel `/what it writes`. `samplers` has the place of each filtered texture's. */
  stages: Record<string, { parts: number[]; samplers: Record<string, string> }>;
  /** By `shader/kernel`. */
  workgroups: Record<string, number[]>;
  /** The place that each kernel's stage writes. */
  targets: Record<string, string>;
  /** In bytes, by `Struct.member`. */
  offsets: Record<string, number>;
  /** By `shader/place`: those of arrays whose elements have under 16 bytes. */
  strides: Record<string, number>;
  /** The value of `FEATURES` where no pipeline sets it. */
  kernelFeatures: number;
  /** In texels. */
  heapWidth: number;
  fieldWidth: number;
  /** The functions that read the water's map. */
  map: string;
}

/** How a pipeline draws. */
export interface Variant {
  features: number;
  /** Whether it is into the host's picture, whose rows run upward. Those of the water's own run down, as in WebGPU. */
  isUpsideDown: boolean;
  /** Whether depth in clip space runs from -1 rather than from 0. */
  hasSignedDepth: boolean;
}

const PRECISION = ["float", "int", "sampler2D", "sampler2DArray", "samplerCube"].map((it) => `precision highp ${it};`);
const HEAD = `#version 300 es\n${PRECISION.join("")}\n`;

/** naga chooses between vectors with `mix`, which here takes only floats and cannot be overloaded. */
const CHOICES = [2, 3, 4].flatMap((size) => {
  const typed = (prefix: string) => `${prefix}vec${String(size)}`;
  const head = (type: string, by: string) => `${type} mixed(${type} a, ${type} b, ${by} t)`;
  const chosen = ["x", "y", "z", "w"].slice(0, size).map((it) => `t.${it} ? b.${it} : a.${it}`);
  const floats = [typed(""), typed("b"), "float"].map((by) => `${head(typed(""), by)} { return mix(a, b, t); }`);
  return [
    ...floats,
    ...["i", "u", "b"].map(typed).map((type) => `${head(type, typed("b"))} { return ${type}(${chosen.join()}); }`),
  ];
});
const MIX = `
${CHOICES.join("")}
float mixed(float a, float b, float t) { return mix(a, b, t); }
float mixed(float a, float b, bool t) { return t ? b : a; }
#define mix mixed`;

const FLIPPED_READS = `
vec4 flipped_texelFetch(sampler2D picture, ivec2 at, int mip) {
  return texelFetch(picture, ivec2(at.x, textureSize(picture, mip).y - 1 - at.y), mip);
}
vec4 flipped_textureLod(sampler2D picture, vec2 uv, float mip) {
  return textureLod(picture, vec2(uv.x, 1.0 - uv.y), mip);
}`;

const UPWARD = `
uniform float given_height;
#define FRAG_COORD vec4(gl_FragCoord.x, given_height - gl_FragCoord.y, gl_FragCoord.zw)
#define D_DOWN -dFdy`;

const DOWNWARD = `
#define FRAG_COORD gl_FragCoord
#define D_DOWN dFdy`;

/** Covers the viewport, once with each triangle. */
export const KERNEL_VERTEX = `${HEAD}
flat out uint _vs2fs_location0;
void main() {
  _vs2fs_location0 = uint(gl_VertexID / 3);
  gl_Position = vec4(vec2(gl_VertexID % 3 & 1, gl_VertexID % 3 >> 1) * 4.0 - 1.0, 0.5, 1.0);
}`;

function whole(declarations: readonly string[], { features }: Variant, before: string, last: string): string {
  const head = `${HEAD}#define BUILT_WITH ${String(features)}u${before}${MIX}${FLIPPED_READS}`;
  return [head, ...declarations, `void main() { entry(); ${last} }`].join("\n");
}

export function vertexSource(declarations: readonly string[], variant: Variant): string {
  const flip = variant.isUpsideDown ? "" : "gl_Position.y = -gl_Position.y;";
  const depth = variant.hasSignedDepth ? "gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;" : "";
  // Only photons are points.
  return whole(declarations, variant, "", `${flip} ${depth} gl_PointSize = 3.0;`);
}

export function fragmentSource(declarations: readonly string[], variant: Variant): string {
  return whole(declarations, variant, variant.isUpsideDown ? UPWARD : DOWNWARD, "");
}
