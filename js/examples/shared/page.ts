// The part of a three.js page that has nothing to do with water.

import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { NeutralToneMapping, PerspectiveCamera, type Vector3Tuple, type WebGPURenderer } from "three/webgpu";

/** Fills the window with the renderer's canvas, and returns a camera that orbits `target`. */
export function setUpPage(renderer: WebGPURenderer, position: Vector3Tuple, target: Vector3Tuple): PerspectiveCamera {
  renderer.toneMapping = NeutralToneMapping;
  document.body.append(renderer.domElement);

  const camera = new PerspectiveCamera(50, 1, 0.3, 20_000);
  camera.position.set(...position);
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.set(...target);
  controls.maxPolarAngle = Math.PI / 2;
  controls.update();

  const fit = () => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener("resize", fit);
  fit();
  return camera;
}
