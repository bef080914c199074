import { floats, type Matrix, type Triple } from "./camera.js";
import { bindings } from "./module.js";
import type { Role } from "./textures.js";

/** What lights the water. Radiance is linear and in the units of the host's colour target. */
export interface Lighting {
  /** The directional light. Without it, there is no sunlight. */
  sun?: Sun | undefined;
  /**
   * A filterable cube map of the sky, without the sun's disc. Rough water reads its mips, and the top of its last
   * mip is the ambient light. The default is white.
   */
  environment?: GPUTexture | undefined;
  /** Multiplies the environment. */
  environmentScale?: Triple | undefined;
  /** The sun's shadow maps. Without them, nothing shades the water. */
  shadows?: Shadows | undefined;
  /** The share of far water that drifting clouds shade, from 0 to 1. The default is 0. */
  cloudShade?: number | undefined;
  /** Fog that is in the host's colour already. A host that fogs after the water leaves this out. */
  fog?: Fog | undefined;
  /**
   * Such fog of any law, as `neaptide::FogTable`.
   * @internal
   */
  fogTable?: { texture: GPUTexture; heights: readonly number[] } | undefined;
  /** Point and spot lights, which glint on the water. The 16 that matter most to the view are used. */
  lights?: readonly Light[] | undefined;
}

/** A point light, or a spot light. It glints unless something on the screen hides it. */
export interface Light {
  /** In the host's coordinates. */
  position: Triple;
  /** Its irradiance at 1 m, in the sun's units. It falls with the square of the distance. */
  intensity: Triple;
  /** The distance in metres by which it has faded out. The default is `Infinity`. */
  range?: number | undefined;
  /** Of the lamp, in metres: a larger one has a wider glint. The default is 0.1. */
  radius?: number | undefined;
  /** Its cone. Without one, it shines every way. */
  spot?: Spot | undefined;
}

/** A spot light's cone. Angles are in radians from its axis. */
export interface Spot {
  /** The way that it shines. */
  direction: Triple;
  /** Within this it is at full strength. */
  innerAngle: number;
  /** Beyond this it is dark. */
  outerAngle: number;
}

/** The one directional light. */
export interface Sun {
  /** Toward it, of any length. */
  direction: Triple;
  /** On a surface that faces it. A white matte one then has this radiance over pi. */
  irradiance: Triple;
}

/** The sun's cascaded shadow maps, in the same depth convention as the target. */
export interface Shadows {
  /** A depth texture with a layer for each cascade. */
  maps: GPUTexture;
  /** From the host's coordinates to each cascade's clip space, finest first; at most four. */
  clipFromWorld: readonly Matrix[];
  /** For cascades that share one layer: each one's left, top, width and height, in shares of the texture. */
  tiles?: readonly (readonly [left: number, top: number, width: number, height: number])[] | undefined;
}

/**
 * Fog by view depth. Its share is 1 - exp(-(density depth)^power), with a default power of 1, or a smoothstep of
 * the depth from `near` to `far`.
 */
export type Fog =
  | {
      /** Fog that thickens without end. */
      kind: "exponential";
      /** The linear radiance that it fades to. */
      color: Triple;
      /** Per metre of view depth. */
      density: number;
      /** 1, the default, is an even haze, and 2 is three.js's `FogExp2`. */
      power?: number | undefined;
    }
  | {
      /** Fog between two depths. */
      kind: "smooth";
      /** The linear radiance that it fades to. */
      color: Triple;
      /** The view depth at which it begins, in metres. */
      near: number;
      /** The view depth from which it hides everything, in metres. */
      far: number;
    };

/**
 * Runs `use` with the binding's form of `lighting`, which lasts only for the call.
 * @internal
 */
export function withLighting(
  { sun, environment, environmentScale = [1, 1, 1], shadows, cloudShade, fog, fogTable, lights = [] }: Lighting,
  wrap: (texture: GPUTexture, role: Role) => bindings.Texture,
  use: (raw: bindings.Lighting) => void,
): void {
  const raw = new bindings.Lighting(floats(environmentScale));
  try {
    if (sun) raw.setSun(floats(sun.direction), floats(sun.irradiance));
    if (environment) raw.setEnvironment(wrap(environment, "cube"));
    if (shadows) {
      const matrices = floats(shadows.clipFromWorld.flatMap((it) => Array.from(it)));
      raw.setShadows(wrap(shadows.maps, "shadows"), matrices, floats(shadows.tiles?.flat()));
    }
    if (cloudShade) raw.setCloudShade(cloudShade);
    if (fog) setFog(raw, fog);
    if (fogTable) raw.setFogTable(wrap(fogTable.texture, "target"), floats(fogTable.heights));
    for (const { position, intensity, range, radius, spot } of lights) {
      const cone = floats(spot && [spot.innerAngle, spot.outerAngle]);
      raw.pushLight(floats(position), floats(intensity), range, radius, floats(spot?.direction), cone);
    }
    use(raw);
  } finally {
    raw.free();
  }
}

function setFog(raw: bindings.Lighting, fog: Fog): void {
  switch (fog.kind) {
    case "exponential":
      raw.setExponentialFog(floats(fog.color), fog.density, fog.power ?? 1);
      break;
    case "smooth":
      raw.setSmoothFog(floats(fog.color), fog.near, fog.far);
      break;
    default:
      throw new TypeError('`fog.kind` must be "exponential" or "smooth"');
  }
}
