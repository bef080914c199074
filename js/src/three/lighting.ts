// Reads a scene's lights, environment and fog.

import {
  Color,
  type DirectionalLight,
  EquirectangularReflectionMapping,
  EquirectangularRefractionMapping,
  type Light,
  Matrix4,
  type PointLight,
  type Scene,
  type SpotLight,
  type Texture,
  Vector3,
  type WebGPURenderer,
} from "three/webgpu";
import type { Fog, Light as Lamp, Lighting, Shadows, Sun, Triple } from "../index.js";
import { gpuTexture } from "./backend.js";
import { EnvironmentCopy } from "./environment.js";
import type { SceneSky } from "./sky.js";

type Surroundings = Pick<Lighting, "environment" | "environmentScale">;

function rgb({ r, g, b }: Color, scale = 1): Triple {
  return [r * scale, g * scale, b * scale];
}

function grey(level: number): Triple {
  return [level, level, level];
}

function brightestSun(lights: readonly Light[]): DirectionalLight | undefined {
  const power = ({ color, intensity }: Light) => (color.r + color.g + color.b) * intensity;
  const suns = lights.filter((light): light is DirectionalLight => "isDirectionalLight" in light && power(light) > 0);
  return suns.sort((a, b) => power(b) - power(a))[0];
}

function readSun(light: DirectionalLight): Sun {
  const target = new Vector3().setFromMatrixPosition(light.target.matrixWorld);
  const direction = new Vector3().setFromMatrixPosition(light.matrixWorld).sub(target);
  return { direction: direction.toArray(), irradiance: rgb(light.color, light.intensity) };
}

/** Their intensity is in candela, which is irradiance at 1 m in the units of a directional light. */
function readLamps(lights: readonly Light[]): Lamp[] {
  const isLamp = (light: Light): light is PointLight | SpotLight => "isPointLight" in light || "isSpotLight" in light;
  return lights.filter(isLamp).flatMap((light): Lamp[] => {
    const position = new Vector3().setFromMatrixPosition(light.matrixWorld);
    const lamp: Lamp = {
      position: position.toArray(),
      intensity: rgb(light.color, light.intensity),
      range: light.distance > 0 ? light.distance : undefined,
    };
    // three.js draws a light that is off, negative or aimed at itself without complaint.
    if (Math.min(...lamp.intensity) < 0 || !(Math.max(...lamp.intensity) > 0)) return [];
    if (!("isSpotLight" in light)) return [lamp];
    const direction = new Vector3().setFromMatrixPosition(light.target.matrixWorld).sub(position);
    const outerAngle = Math.min(light.angle, Math.PI / 2);
    if (direction.lengthSq() === 0 || outerAngle <= 0) return [];
    const innerAngle = outerAngle * (1 - Math.min(Math.max(light.penumbra, 0), 1));
    return [{ ...lamp, spot: { direction: direction.toArray(), innerAngle, outerAngle } }];
  });
}

function readShadows(renderer: WebGPURenderer, { castShadow, shadow }: DirectionalLight): Shadows | undefined {
  const depth = shadow.map?.depthTexture;
  // three.js draws a map only for an object in view that receives it. One that is still due is out of date.
  if (!renderer.shadowMap.enabled || !castShadow || !depth || shadow.needsUpdate) return undefined;
  const clipFromWorld = new Matrix4().multiplyMatrices(
    shadow.camera.projectionMatrix,
    shadow.camera.matrixWorldInverse,
  );
  return { maps: gpuTexture(renderer, depth), clipFromWorld: [clipFromWorld.elements] };
}

/** A `fogNode` is arbitrary shader code, so `scene.fog` is taken to describe it. */
function readFog({ fog }: Scene): Fog | undefined {
  if (!fog) return undefined;
  const color = rgb(fog.color);
  return "density" in fog
    ? { kind: "exponential", color, density: fog.density, power: 2 }
    : { kind: "smooth", color, near: fog.near, far: fog.far };
}

/** Whether it surrounds the scene, and has loaded. */
function isPanorama(texture: Texture): boolean {
  const image = texture.image as unknown[] | { height?: number } | null | undefined;
  if (Array.isArray(image)) return image.filter(Boolean).length === 6;
  return (image?.height ?? 0) > 0;
}

/** The radiance of the even sky that would light the ground as the ambient and hemisphere lights do. */
function ambientRadiance(lights: readonly Light[]): Triple {
  const sum = new Color(0, 0, 0);
  for (const light of lights) {
    if ("isAmbientLight" in light || "isHemisphereLight" in light)
      sum.add(light.color.clone().multiplyScalar(light.intensity));
  }
  return rgb(sum, 1 / Math.PI);
}

export class SceneLighting {
  readonly #renderer: WebGPURenderer;
  readonly #sky: SceneSky | undefined;
  #copy: EnvironmentCopy | undefined;

  constructor(renderer: WebGPURenderer, sky: SceneSky | undefined) {
    this.#renderer = renderer;
    this.#sky = sky;
  }

  /** The scene must have been drawn, so that its matrices and shadow maps are this frame's. */
  read(scene: Scene, lights: readonly Light[]): Lighting {
    const sun = brightestSun(lights);
    const shadows = sun && readShadows(this.#renderer, sun);
    return { ...this.readAhead(scene, lights), shadows };
  }

  /** What the water's map needs. The scene's matrices must be this frame's, but it need not have been drawn. */
  readAhead(scene: Scene, lights: readonly Light[]): Lighting {
    const sun = brightestSun(lights);
    return { sun: sun && readSun(sun), fog: readFog(scene), lights: readLamps(lights), ...this.#surroundings(scene, lights) };
  }

  dispose(): void {
    this.#copy?.dispose();
    this.#copy = undefined;
  }

  #surroundings(scene: Scene, lights: readonly Light[]): Surroundings {
    const sky = this.#sky?.environmentOf(scene);
    if (sky) return { environment: sky.texture, environmentScale: grey(sky.scale) };

    const { environment, background } = scene;
    if (environment && isPanorama(environment)) {
      return this.#copied(environment, scene.environmentRotation, scene.environmentIntensity);
    }
    if (background && "isColor" in background) return { environmentScale: rgb(background) };
    const wraps = [EquirectangularReflectionMapping, EquirectangularRefractionMapping] as unknown[];
    if (background && ("isCubeTexture" in background || wraps.includes(background.mapping)) && isPanorama(background)) {
      return this.#copied(background, scene.backgroundRotation, scene.backgroundIntensity);
    }
    return { environmentScale: ambientRadiance(lights) };
  }

  #copied(source: Texture, rotation: Scene["environmentRotation"], intensity: number): Surroundings {
    this.#copy ??= new EnvironmentCopy(this.#renderer);
    return { environment: this.#copy.of(source, rotation), environmentScale: grey(intensity) };
  }
}
