// The moon's disc and the stars.

import { wgslFn } from "three/tsl";
import type { Node } from "three/webgpu";

/** The uniforms of a sky's `Night`. Both radiances are zero by day. */
export interface NightNodes {
  moonRadiance: Node<"vec3">;
  moonLitFrom: Node<"vec3">;
  starRadiance: Node<"float">;
}

// The twin of `night.wesl` in neaptide-stage, which explains the numbers.
const SOURCE = `fn neaptideNight(direction: vec3<f32>, moon: vec3<f32>, moonRadiance: vec3<f32>, moonLitFrom: vec3<f32>, starRadiance: f32) -> vec3<f32> {
  let moonRadius = 0.011;
  let starRadius = 0.0006;
  let cells = 90.0;
  let pixel = max(length(dpdy(direction)), 1e-6);
  if (starRadiance == 0.0 && all(moonRadiance == vec3(0.0))) {
    return vec3(0.0);
  }

  let across = (direction - moon) / moonRadius;
  let cover = saturate(0.5 + (1.0 - length(across)) * moonRadius / pixel);
  let normal = across - moon * sqrt(saturate(1.0 - dot(across, across)));
  let seas = dot(sin(3.1 * across + 1.7 * sin(4.3 * across.yzx + 1.0)), vec3(1.0));
  let lit = mix(0.45, 1.0, smoothstep(-0.6, 0.9, seas)) * smoothstep(-0.03, 0.15, dot(normal, moonLitFrom));

  let cell = floor(direction * cells);
  let whole = vec3u(cell + 128.0);
  var bits = (whole.x + 256u * whole.y + 65536u * whole.z) * 0x9e3779b1u;
  bits = (bits ^ (bits >> 15u)) * 0xc2b2ae3du;
  bits = (bits ^ (bits >> 13u)) * 0x27d4eb2fu;
  let random = vec4f((vec4(bits ^ (bits >> 16u)) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
  let star = cell + 0.3 + 0.4 * random.xyz;
  let radius = clamp(0.7 * pixel, starRadius, 0.15 / cells);
  let away = (direction - normalize(star)) / radius;
  let shown = f32(abs(length(star) - cells) < 0.2) * smoothstep(0.0, 0.25, direction.y);
  let tint = mix(vec3(1.0, 0.85, 0.7), vec3(0.75, 0.87, 1.0), fract(7.0 * random.x));
  let stars = tint * shown * pow(max(random.w, 0.1), 24.0) * exp(-dot(away, away)) * starRadius / radius;

  return mix(stars * starRadiance, moonRadiance * lit, cover);
}`;

/** Their radiance in a direction, before the clouds. */
export function nightNode(direction: Node<"vec3">, moon: Node<"vec3">, night: NightNodes): Node<"vec3"> {
  const call = wgslFn(SOURCE) as unknown as (inputs: object) => Node<"vec3">;
  return call({ direction, moon, ...night });
}
