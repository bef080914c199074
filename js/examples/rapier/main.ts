// Buoyancy in your own Rapier world. `water.buoyancy` gives each body's mass properties and, for each step, its force
// and torque. Rapier moves the bodies, and the water still draws their wakes and splashes.

import RAPIER from "@dimforge/rapier3d-compat";
import { createWater, GRAVITY } from "neaptide/three";
import { BoxGeometry, Mesh, MeshStandardMaterial, Scene, type Vector3Tuple } from "three/webgpu";
import { setUpPage } from "../shared/page.js";

const DT = 1 / 60;
const MAX_CATCH_UP_S = 0.25;

await RAPIER.init();
const physics = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
physics.timestep = DT;

const water = await createWater({ seed: 7, sky: { sun_elevation_deg: 35, sun_bearing_deg: 230 } });
water.add({ kind: "ocean", preset: "open-ocean", waves: { beaufort: 3 } });
const camera = setUpPage(water.renderer, [-6, 4.5, 9], [0, 0.5, 0]);
const scene = new Scene();

function addBox([x, y, z]: Vector3Tuple, position: Vector3Tuple, density: number, color: number) {
  const mesh = new Mesh(new BoxGeometry(x, y, z), new MeshStandardMaterial({ color, roughness: 0.8 }));
  mesh.position.set(...position);
  scene.add(mesh);
  const buoyancy = water.buoyancy(mesh, { density });
  const body = physics.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...position)
      .setAdditionalMassProperties(buoyancy.mass, buoyancy.centreOfMass, buoyancy.inertia, { x: 0, y: 0, z: 0, w: 1 }),
  );
  // The mass is the body's, so the collider adds none.
  physics.createCollider(RAPIER.ColliderDesc.cuboid(x / 2, y / 2, z / 2).setDensity(0), body);
  return { mesh, body, buoyancy };
}

const raft = addBox([5, 0.6, 3.5], [0, 0.1, 0], 350, 0xc8401c);
raft.buoyancy.moored = true;
const crates = Array.from({ length: 8 }, (_, index) => {
  const [radius, angle] = [0.45 * index, 2.4 * index];
  return addBox([0.9, 0.9, 0.9], [radius * Math.cos(angle), 2 + index, radius * Math.sin(angle)], 300, 0xb98a4e);
});
const boxes = [raft, ...crates];

let time = water.time;
await water.renderer.setAnimationLoop(() => {
  for (time = Math.max(time, water.time - MAX_CATCH_UP_S); time < water.time; time += DT) {
    for (const { body, buoyancy } of boxes) {
      const motion = {
        position: body.translation(),
        rotation: body.rotation(),
        velocity: body.linvel(),
        angularVelocity: body.angvel(),
      };
      const { force, torque } = buoyancy.forces(motion, DT, time);
      // Rapier keeps a force until it is reset.
      body.resetForces(true);
      body.resetTorques(true);
      body.addForce(force, true);
      body.addTorque(torque, true);
    }
    physics.step();
  }
  for (const { mesh, body } of boxes) {
    mesh.position.copy(body.translation());
    mesh.quaternion.copy(body.rotation());
  }
  water.render(scene, camera);
});
