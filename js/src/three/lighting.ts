// Reads a scene's lights, environment and fog.

import {
  type Camera,
  Color,
  type DirectionalLight,
  EquirectangularReflectionMapping,
  EquirectangularRefractionMapping,
  type Light,
  type PointLight,
  type Scene,
  type SpotLight,
  type Texture,
  Vector3,
} from "three/webgpu";
import type { Fog, Light as Lamp, Lighting, Sun, Triple } from "../index.js";
import { Backdrop } from "./backdrop.js";
import type { Census } from "./census.js";
import type { Stage } from "./drawing.js";
import { EnvironmentCopy } from "./environment.js";
import { FogTable } from "./fog.js";
import { SunShadows } from "./shadows.js";

type Surroundings = Pick<Lighting, "environment" | "environmentScale" | "cloudShade">;

function rgb({ r, g, b }: Color, scale = 1): Triple {
  return [r * scale, g * scale, b * scale];
}

function grey(level: number): Triple {
  return [level, level, level];
}

function brightestSun(lights: readonly Light[]): Light | undefined {
  const power = ({ color, intensity }: Light) => (color.r + color.g + color.b) * intensity;
  const suns = lights.filter((light) => ("isDirectionalLight" in light || "isSunLight" in light) && power(light) > 0);
  return suns.sort((a, b) => power(b) - power(a))[0];
}

/** A `SunLight` has no target, and shines toward the origin. */
function readSun(light: Light & Partial<Pick<DirectionalLight, "target">>): Sun {
  const direction = new Vector3().setFromMatrixPosition(light.matrixWorld);
  if (light.target) direction.sub(new Vector3().setFromMatrixPosition(light.target.matrixWorld));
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
  readonly #stage: Stage;
  readonly #shadows: SunShadows;
  #copy: EnvironmentCopy | undefined;
  #backdrop: Backdrop | undefined;
  #fog: FogTable | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#shadows = new SunShadows(stage.renderer, stage.device);
  }

  /** What the water's map needs. The scene's matrices must be this frame's, but it need not have been drawn. */
  readAhead(scene: Scene, camera: Camera, census: Census): Lighting {
    const light = brightestSun(census.lights);
    const sun = light && readSun(light);
    const surroundings = this.#surroundings(scene, camera, census, Math.max(0, ...(sun?.irradiance ?? [])));
    return { sun, lights: readLamps(census.lights), ...surroundings };
  }

  /** Adds shadows and fog to that. The scene must have been drawn, so that its shadow maps are this frame's. */
  complete(ahead: Lighting, scene: Scene, camera: Camera, census: Census): Lighting {
    const [sun, { renderer, waves }] = [brightestSun(census.lights), this.#stage];
    const lighting = { ...ahead, shadows: sun && this.#shadows.read(sun) };
    if (!scene.fogNode) return { ...lighting, fog: readFog(scene) };
    return { ...lighting, fogTable: (this.#fog ??= new FogTable(renderer)).draw(scene.fogNode, camera, waves.levels) };
  }

  dispose(): void {
    for (const part of [this.#shadows, this.#copy, this.#backdrop, this.#fog]) part?.dispose();
  }

  #surroundings(scene: Scene, camera: Camera, census: Census, sunlight: number): Surroundings {
    const { renderer, device, sky } = this.#stage;
    const own = sky?.environmentOf(scene);
    const shown = sky?.isBackdropOf(scene) ? null : (scene.backgroundNode ?? null);
    const node = shown ?? (own || scene.environment || scene.background ? null : (scene.environmentNode ?? null));
    if (node || census.skies.length > 0) {
      this.#backdrop ??= new Backdrop(renderer, device);
      return { environment: this.#backdrop.of(scene, node, census, camera, sunlight) };
    }
    if (own) return { environment: own.texture, environmentScale: grey(own.scale), cloudShade: own.cloudShade };

    const { environment, background } = scene;
    if (environment && isPanorama(environment)) {
      return this.#copied(environment, scene.environmentRotation, scene.environmentIntensity);
    }
    if (background && "isColor" in background) return { environmentScale: rgb(background) };
    const wraps = [EquirectangularReflectionMapping, EquirectangularRefractionMapping] as unknown[];
    if (background && ("isCubeTexture" in background || wraps.includes(background.mapping)) && isPanorama(background)) {
      return this.#copied(background, scene.backgroundRotation, scene.backgroundIntensity);
    }
    return { environmentScale: ambientRadiance(census.lights) };
  }

  #copied(source: Texture, rotation: Scene["environmentRotation"], intensity: number): Surroundings {
    this.#copy ??= new EnvironmentCopy(this.#stage.renderer);
    return { environment: this.#copy.of(source, rotation), environmentScale: grey(intensity) };
  }
}
