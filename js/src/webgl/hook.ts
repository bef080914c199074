// A user's hook, in GLSL. It passes through the wasm as a comment, beside as little WGSL as makes that a hook.

const CARRIED = /^fn water_color\(\) \{\} \/\/ GLSL (.*)/;
const REPLACEABLE = /^(?:WaterMaterial water_material|vec3 water_color)\(/;

/** What a hook may call, which the water may define only after it. */
const HEAD = "\n#define water_texture t1_8\nvec4 water_uniform(uint index);\nvec3 water_mix(WaterMaterial material);\n";

export function carried(glsl: string): string {
  return `fn water_color() {} // GLSL ${JSON.stringify(glsl)}`;
}

/** The GLSL in a shader that the wasm has spliced such a hook into. */
export function hookOf(wgsl: string): string | undefined {
  const [, json] = CARRIED.exec(wgsl) ?? [];
  return json === undefined ? undefined : (JSON.parse(json) as string);
}

/** A fragment shader's declarations, with the hook's functions in place of the water's own. */
export function withHook(declarations: readonly string[], hook: string): string[] {
  const first = declarations.findIndex((it) => REPLACEABLE.test(it));
  return declarations.flatMap((it, index) => {
    const [head] = REPLACEABLE.exec(it) ?? [];
    return [...(index === first ? [HEAD, hook] : []), ...(head && hook.includes(head) ? [] : [it])];
  });
}
