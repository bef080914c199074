// A walk among islands. Nothing here knows of water.

import { SunLight } from "three/addons/lights/SunLight.js";
import { SunLightNode } from "three/addons/lights/SunLightNode.js";
import { SkyMesh } from "three/addons/objects/SkyMesh.js";
import { color, fog, positionView, positionWorld } from "three/tsl";
import { ACESFilmicToneMapping, HemisphereLight, PerspectiveCamera, Scene, Vector3 } from "three/webgpu";
import type { WebGPURenderer } from "three/webgpu";
import { groundHeight, Terrain } from "./terrain.js";
import { Walker } from "./walker.js";

const TO_SUN = new Vector3(0.72, 0.55, -0.15).normalize();
/** From the walker, in its own axes. */
const CAMERA_PLACE = new Vector3(1.5, 3.6, 9);

export class Game {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(55, 1, 0.3, 6000);
  readonly walker = new Walker();
  readonly #terrain = new Terrain();
  #time = performance.now();

  constructor(renderer: WebGPURenderer) {
    Object.assign(renderer, { toneMapping: ACESFilmicToneMapping, toneMappingExposure: 0.42 });
    renderer.shadowMap.enabled = true;
    document.body.append(renderer.domElement);
    const fit = () => {
      renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      renderer.setSize(innerWidth, innerHeight);
      this.camera.aspect = innerWidth / innerHeight;
      this.camera.updateProjectionMatrix();
    };
    addEventListener("resize", fit);
    fit();

    SunLight.registerNode(SunLightNode);
    const sun = new SunLight(0xfff1dc, 9);
    sun.position.copy(TO_SUN);
    sun.castShadow = true;
    sun.shadow.camera.far = 160;
    sun.shadow.normalBias = 0.05;
    const sky = new SkyMesh();
    sky.scale.setScalar(9000);
    sky.sunPosition.value.copy(TO_SUN);
    this.scene.add(sun, sky, new HemisphereLight(0xbcd6ff, 0x8a7d5c, 2.2), this.#terrain, this.walker);

    // Haze that lies low, and hides the edge of the land that is loaded.
    const density = positionWorld.y.max(0).div(-60).exp().div(420);
    this.scene.fogNode = fog(color(0xc4d6e6).mul(2.2), positionView.length().mul(density).pow(2).negate().exp().oneMinus());
    this.#follow(1);
  }

  update(): void {
    const dt = Math.min((performance.now() - this.#time) / 1000, 0.1);
    this.#time = performance.now();
    this.walker.walk(dt);
    this.#follow(1 - Math.exp(-4 * dt));
  }

  /** Moves the camera this share of the way to its place. */
  #follow(share: number): void {
    const { position, quaternion } = this.walker;
    const place = CAMERA_PLACE.clone().applyQuaternion(quaternion).add(position);
    place.y = Math.max(place.y, groundHeight(place.x, place.z) + 1.5);
    this.camera.position.lerp(place, share);
    this.camera.lookAt(position.x, position.y + 2, position.z);
    this.#terrain.streamAround(position);
  }
}
