// The moon's disc and the stars.

import { float, Fn, If, mix, smoothstep, uint, uvec3, vec3, vec4 } from "three/tsl";
import type { Node } from "three/webgpu";

/** The uniforms of a sky's `Night`. Both radiances are zero by day. */
export interface NightNodes {
  moonRadiance: Node<"vec3">;
  moonLitFrom: Node<"vec3">;
  starRadiance: Node<"float">;
}

// The twin of `night.wesl` in neaptide-stage, which explains the numbers.
const MOON_RADIUS = 0.011;
const STAR_RADIUS = 0.0006;
const CELLS = 90;

function randomOf(cell: Node<"vec3">): Node<"vec4"> {
  const whole = uvec3(cell.add(128));
  const mixed = (bits: Node<"uint">, shift: number) => bits.bitXor(bits.shiftRight(uint(shift)));
  const first = whole.x
    .add(whole.y.mul(uint(256)))
    .add(whole.z.mul(uint(65536)))
    .mul(uint(0x9e3779b1));
  const bits = mixed(mixed(mixed(first, 15).mul(uint(0xc2b2ae3d)), 13).mul(uint(0x27d4eb2f)), 16);
  const byte = (index: number) => float(bits.shiftRight(uint(8 * index)).bitAnd(uint(255)));
  return vec4(byte(0), byte(1), byte(2), byte(3)).div(255);
}

function starsAt(direction: Node<"vec3">, pixel: Node<"float">): Node<"vec3"> {
  const cell = direction.mul(CELLS).floor();
  const random = randomOf(cell);
  const star = cell.add(0.3).add(random.xyz.mul(0.4));
  const radius = pixel.mul(0.7).clamp(STAR_RADIUS, 0.15 / CELLS);
  const away = direction.sub(star.normalize()).div(radius);
  const shown = star
    .length()
    .sub(CELLS)
    .abs()
    .lessThan(0.2)
    .select(smoothstep(0, 0.25, direction.y), 0);
  const tint = mix(vec3(1, 0.85, 0.7), vec3(0.75, 0.87, 1), random.x.mul(7).fract());
  return tint.mul(random.w.max(0.1).pow(24).mul(away.dot(away).negate().exp()).mul(shown).div(radius));
}

/** Their radiance in a direction, before the clouds. */
export function nightNode(direction: Node<"vec3">, moon: Node<"vec3">, night: NightNodes): Node<"vec3"> {
  const { moonRadiance, moonLitFrom, starRadiance } = night;
  return Fn(() => {
    const [toward, radiance] = [direction.toVar(), vec3(0, 0, 0).toVar()];
    const pixel = toward.dFdy().length().max(1e-6).toVar();
    If(starRadiance.add(moonRadiance.length()).greaterThan(0), () => {
      const across = toward.sub(moon).div(MOON_RADIUS);
      const cover = across.length().oneMinus().mul(MOON_RADIUS).div(pixel).add(0.5).saturate();
      const normal = across.sub(moon.mul(across.dot(across).oneMinus().saturate().sqrt()));
      const seas = across
        .mul(3.1)
        .add(across.yzx.mul(4.3).add(1).sin().mul(1.7))
        .sin()
        .dot(vec3(1, 1, 1));
      const lit = mix(0.45, 1, smoothstep(-0.6, 0.9, seas)).mul(smoothstep(-0.03, 0.15, normal.dot(moonLitFrom)));
      radiance.assign(mix(starsAt(toward, pixel).mul(starRadiance).mul(STAR_RADIUS), moonRadiance.mul(lit), cover));
    });
    return radiance;
  })();
}
