// Turns a hook in three.js's shading language into the WGSL or GLSL that the water takes.

import { expression, Fn, getCurrentStack, glslFn, setCurrentStack, vec3, wgslFn } from "three/tsl";
import { getConsoleFunction, type Node, setConsoleFunction, type WebGPURenderer } from "three/webgpu";
import { HOOK_FLOATS } from "../gpu/hooks.js";
import { checkOptions, nearest } from "../options.js";
import { buildFunction, glDevices, type Uniform } from "./backend.js";
import type { WaterFragment, WaterHook, WaterMaterial } from "./hook-types.js";

const FRAGMENT = {
  ...({ position: "vec3", normal: "vec3", toEye: "vec3", flow: "vec2", pixelWidth: "float", depth: "float" } as const),
  ...({ height: "float", foamDensity: "float", time: "float", sunDirection: "vec3", sunlight: "vec3" } as const),
  ...({ skylight: "vec3", deepColor: "vec3" } as const),
} satisfies Record<keyof WaterFragment, string>;

const MATERIAL = {
  ...({ reflected: "vec3", refracted: "vec3", fresnel: "float", glitter: "vec3", foam: "float" } as const),
  ...({ foamRadiance: "vec3", emission: "vec3" } as const),
} satisfies Record<Exclude<keyof WaterMaterial, "color">, string>;

export interface Translation {
  /** GLSL on WebGL2, and otherwise WGSL. */
  source: string;
  /** In the order of their numbers in `water_uniform`, with no gaps. */
  uniforms: Uniform[];
  texture: Uniform["node"] | undefined;
  /** The nodes that update themselves. */
  updated: Set<Node>;
}

const WGSL_DECLARED = /\b(?:fn|struct|const|alias|var<private>)\s+(\w+)\s*[({:=]/g;
const GLSL_DECLARED = /\b(?:struct|void|bool|float|u?int|[biu]?vec\d|mat\d|WaterMaterial)\s+(\w+)\s*[({]/g;

const snake = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** TSL would take a misspelt member for 0. What three.js and the language ask of any object is let through. */
function members(struct: string, types: Record<string, string>, others: object = {}): object {
  const nodes = Object.entries(types).map(([name, type]) => [name, expression(`water_${struct}.${snake(name)}`, type)] as const);
  const get = (all: object, key: string | symbol): unknown => {
    if (key in all || typeof key === "symbol" || /^(is[A-Z]|_|toJSON$)/.test(key)) return Reflect.get(all, key);
    throw new TypeError(`a hook is given no \`${key}\`: did you mean \`${nearest(key, Object.keys(all))}\`?`);
  };
  return new Proxy({ ...Object.fromEntries(nodes), ...others }, { get });
}

function checkValue<T>(what: string, value: T): T {
  const { isNode, isColor, isVector3 } = Object(value) as Record<string, unknown>;
  if ([isNode, isColor, isVector3, Number.isFinite(value)].includes(true)) return value;
  throw new TypeError(`a hook's ${what} must be a node, not ${String(value)}`);
}

function changed(material: WaterMaterial, changes: unknown, isGlsl: boolean): Node {
  if (typeof changes !== "object" || !changes || "isNode" in changes) {
    throw new TypeError("a hook's `material` must return an object, such as `{ foam }`");
  }
  // `{ ...material, foam }` brings `color` along.
  const { color = material.color, ...given } = changes as Record<string, Node | undefined>;
  if (color !== material.color) throw new TypeError("a hook's `material` cannot set `color`: give the hook a `color` function");
  const names = Object.keys(MATERIAL) as (keyof typeof MATERIAL)[];
  checkOptions("a hook's `material`", given, names);
  const body = `{ return WaterMaterial(${names.join(", ")}); }`;
  const make = isGlsl
    ? glslFn(`WaterMaterial water_changed(${names.map((it) => `${MATERIAL[it]} ${it}`).join(", ")}) ${body}`)
    : wgslFn(`fn water_changed(${names.map((it) => `${it}: ${MATERIAL[it] === "float" ? "f32" : "vec3f"}`).join(", ")}) -> WaterMaterial ${body}`);
  return make(Object.fromEntries(names.map((name) => [name, checkValue(`\`${name}\``, given[name] ?? material[name])])));
}

/** Keeps one function's helpers apart from the other's, and from the water's own. */
function prefixed(prefix: string, source: string, isGlsl: boolean): string {
  const declared = source.matchAll(isGlsl ? GLSL_DECLARED : WGSL_DECLARED);
  const names = new Set(Array.from(declared, ([, name]) => name));
  names.delete(`water_${prefix}`);
  return source.replace(/(?<![.\w])\w+/g, (word) => (names.has(word) ? `hook_${prefix}_${word}` : word));
}

/** Runs `build`, and throws the first thing that it refuses or that three.js logs as an error. */
function strictly(build: (refuse: (problem: string) => void) => void): void {
  const [log, stack] = [getConsoleFunction(), getCurrentStack()];
  const errors: unknown[] = [];
  setConsoleFunction((type, message, ...rest) => {
    if (type === "error") errors.push(new Error(message));
    else if (typeof log === "function") log(type, message, ...rest);
    else console[type](message);
  });
  try {
    // To throw from within a build would leave three.js's shared functions without their layouts.
    build((problem) => errors.push(new Error(`a hook cannot use ${problem}`)));
  } catch (error) {
    errors.push(error);
  }
  setConsoleFunction(log);
  setCurrentStack(stack);
  if (errors.length > 0) throw errors[0];
}

export function translate(renderer: WebGPURenderer, hook: WaterHook): Translation {
  checkOptions("setHook", Object(hook) as object, ["material", "color"]);
  const bodies = Object.values(Object(hook) as object).filter((it) => it !== undefined);
  if (bodies.length === 0 || bodies.some((it) => typeof it !== "function")) {
    throw new TypeError("a hook must have a `material` function, a `color` function or both, or be WGSL text or null");
  }
  const at = members("at", FRAGMENT) as WaterFragment;
  const given = members("given", MATERIAL, { color: expression("water_mix(water_given)", "vec3") }) as WaterMaterial;
  const result: Translation = { source: "", uniforms: [], texture: undefined, updated: new Set() };
  const snippets = new Map<string, string>();
  const isGlsl = glDevices.has(renderer);
  let floats = 0;

  strictly((refuse) => {
    const place = (uniform: Uniform): string => {
      const { node, type, length, construct } = uniform;
      if (/buffer/i.test(type)) refuse("a buffer or a `uniformArray`: use `uniform`");
      if (!/texture/i.test(type)) {
        result.uniforms.push(uniform);
        if ((floats += length) > HOOK_FLOATS) refuse(`more than ${String(HOOK_FLOATS)} numbers in its uniforms`);
        const indices = Array.from({ length }, (_, index) => floats - length + index);
        return construct(indices.map((index) => `water_uniform(${String(index >> 2)}u)[${String(index & 3)}]`));
      }
      if (type !== "texture") refuse(`a ${type}: its texture must be 2D`);
      if (result.texture) refuse("a second texture");
      result.texture = node;
      return "water_texture";
    };
    const read = (uniform: Uniform) => {
      const snippet = snippets.get(uniform.hash) ?? place(uniform);
      snippets.set(uniform.hash, snippet);
      return snippet;
    };
    const add = (name: string, type: string, body: () => Node) => {
      const head = (returned: string) =>
        isGlsl
          ? `${returned} water_${name}(WaterFragment water_at, WaterMaterial water_given)`
          : `fn water_${name}(water_at: WaterFragment, water_given: WaterMaterial) -> ${returned}`;
      const { source, updated } = buildFunction(renderer, head, type, Fn(body)(), { read, refuse });
      result.source += prefixed(name, source, isGlsl).replaceAll("water_texture_sampler", "water_sampler");
      for (const node of updated) result.updated.add(node);
    };
    const { material, color } = hook;
    if (material) add("material", "WaterMaterial", () => changed(given, material(at, given), isGlsl));
    if (color) add("color", "vec3", () => vec3(checkValue("`color`", color(at, given)) as Node<"vec3">));
  });
  // TSL may sample within an `If` or a `select`, as three.js turns this check off. Firefox does not make it.
  if (!navigator.userAgent.includes("Firefox")) {
    result.source = result.source.replace(/^(?=[ \t]*fn\s)/gm, "@diagnostic(off, derivative_uniformity) ");
  }
  return result;
}
