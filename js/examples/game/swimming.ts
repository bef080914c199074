// Lets the walker wade, swim, splash and get wet.

import type { ThreeWater } from "neaptide/three";
import { materialColor, mix } from "three/tsl";
import { Euler, MathUtils, Quaternion } from "three/webgpu";
import { groundHeight } from "./terrain.js";
import { CHEST, type Walker } from "./walker.js";

/** The share of its speed on land that is left in deep water. */
const PACE = 0.35;
/** How far under the surface it floats its feet when upright, in metres. */
const DRAFT = CHEST + 0.08;
/** Of the spring that holds it there, in 1/s² and 1/s. */
const [STIFFNESS, DAMPING] = [40, 10];
/** Rising faster than this, in m/s, it has jumped. */
const LEAPING = 3;
/** From upright, in radians. */
const [SWIMMING_LEAN, TREADING_LEAN] = [1.35, 0.3];
/** In radians a second. */
const STROKING = 4.5;

const [angles, turn] = [new Euler(), new Quaternion()];

export function addSwimming(water: ThreeWater, walker: Walker): void {
  // This alone makes the ripples, the foam and the splashes.
  const disturber = water.disturb(walker);

  for (const { material } of walker.parts) {
    material.colorNode = materialColor.mul(mix(1, 0.35, disturber.wetness));
    material.roughnessNode = mix(1, 0.25, disturber.wetness);
  }

  // Hitting the water breaks a fall.
  disturber.addEventListener("enter", () => (walker.climb *= 0.8));
  disturber.addEventListener("leave", () => (walker.isCarried = false));

  let [afloat, crawling, stroke] = [0, 0, 0];
  walker.onStep = (dt, ahead) => {
    const { position } = walker;
    const { depth, immersion, flow, isInWater } = disturber;
    const level = water.surface.height(position.x, position.z) ?? -Infinity;
    // It takes more water to start swimming than to go on, so that small waves do not change its mind.
    const isDeep = level - groundHeight(position.x, position.z) > CHEST + (walker.isCarried ? -0.1 : 0.05);
    const sunk = level - position.y - DRAFT;
    walker.isCarried = isInWater && isDeep && sunk > -0.5 && walker.climb < LEAPING;
    if (walker.isCarried) walker.climb = (walker.climb + (STIFFNESS * sunk + DAMPING * flow.y) * dt) / (1 + DAMPING * dt);

    const pace = walker.isCarried ? PACE : MathUtils.lerp(1, PACE, Math.min(depth / CHEST, 1));
    walker.pace = MathUtils.damp(walker.pace, pace, isInWater ? 8 : 2, dt);
    // Feet on the ground hold against most of the flow.
    const drift = (walker.isCarried ? 1 : 0.3 * immersion) * dt;
    position.x += flow.x * drift;
    position.z += flow.z * drift;

    afloat = MathUtils.damp(afloat, Number(walker.isCarried), 5, dt);
    crawling = MathUtils.damp(crawling, Number(ahead > 0), 3, dt);
    stroke += STROKING * dt;
    pose(walker, afloat, crawling, stroke);
  };
}

/** Blends the walk into treading water as `afloat` goes to 1, and that into the crawl as `crawling` does. */
function pose({ body, arms, legs }: Walker, afloat: number, crawling: number, stroke: number): void {
  body.rotation.x = -afloat * MathUtils.lerp(TREADING_LEAN, SWIMMING_LEAN, crawling);
  for (const [index, arm] of arms.entries()) {
    const side = Math.sign(arm.position.x);
    arm.quaternion.slerp(turn.setFromEuler(angles.set(0, 0.6 * side * Math.sin(stroke), 1.1 * side)), afloat);
    arm.quaternion.slerp(turn.setFromEuler(angles.set(index * Math.PI - stroke, 0, 0.25 * side)), afloat * crawling);
  }
  for (const [index, leg] of legs.entries()) {
    leg.rotation.x = MathUtils.lerp(leg.rotation.x, 0.3 * Math.sin((index ? 2 : -2) * stroke), afloat);
  }
}
