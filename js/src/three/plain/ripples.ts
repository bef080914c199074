// Sine waves that stand in for those too short for the mesh. They have the sea state's steepness, but not its phases.

import { float, Fn, smoothstep, vec2, vec4 } from "three/tsl";
import type { Node } from "three/webgpu";
import { GRAVITY } from "../../index.js";

/** Every wave repeats over this distance and this time, so a shader's floats never hold more. */
export const RIPPLE_PERIOD_M = 256;
export const RIPPLE_PERIOD_S = 256;

const LONGEST_M = 22;
/** Each wave is this share of the length of the one before. */
const SHRINKING = 0.73;
/** How many are chop, down to 2 m, and how many ripples follow. */
const CHOP = 8;
const RIPPLES = 10;
/** Spreads any number of directions evenly. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** In radians: how far the longer waves bend each one's crests, which hides the pattern. */
const BENDING = 1.6;
/** The change of phase across a pixel, in radians, over which a wave fades out. */
const FADE = [0.8, 2.6] as const;

/**
 * `ripple` is the place in metres, and the slope variances of the ripples and of the chop. The result is the slope
 * along both axes, the variance that is too fine for the pixel, and a pattern from about -1 to 1.
 */
export function rippleNode(ripple: Node<"vec4">, time: Node<"float">): Node<"vec4"> {
  return Fn(() => {
    const place = ripple.xy.toVar();
    const [perColumn, perRow] = [place.dFdx().toVar(), place.dFdy().toVar()];
    // A sine's mean square is half its peak's.
    const peak = (variance: Node<"float">, waves: number) =>
      variance
        .max(0)
        .mul(2 / waves)
        .sqrt()
        .toVar();
    const [ripples, chop] = [peak(ripple.z, RIPPLES), peak(ripple.w, CHOP)];
    const slope = vec2(0, 0).toVar();
    const [lost, pattern] = [float(0).toVar(), float(0).toVar()];
    for (let index = 0; index < CHOP + RIPPLES; index++) {
      const cycles = RIPPLE_PERIOD_M / (LONGEST_M * SHRINKING ** index);
      const along = (share: number) => (2 * Math.PI * Math.round(cycles * share)) / RIPPLE_PERIOD_M;
      const [x, z] = [along(Math.cos(index * GOLDEN_ANGLE)), along(Math.sin(index * GOLDEN_ANGLE))];
      const [wave, wavenumber] = [vec2(x, z), Math.hypot(x, z)];
      const turn = (2 * Math.PI) / RIPPLE_PERIOD_S;
      const frequency = turn * Math.round(Math.sqrt(GRAVITY * wavenumber) / turn);

      const phase = place.dot(wave).sub(time.mul(frequency)).add(pattern.mul(BENDING)).toVar();
      const blur = perColumn.dot(wave).abs().max(perRow.dot(wave).abs());
      const shown = smoothstep(FADE[0], FADE[1], blur).oneMinus().toVar();
      const steepness = index < CHOP ? chop : ripples;
      slope.addAssign(vec2(x / wavenumber, z / wavenumber).mul(phase.cos().mul(shown).mul(steepness)));
      lost.addAssign(shown.pow2().oneMinus().mul(steepness.pow2()).mul(0.5));
      pattern.assign(pattern.mul(0.7).add(phase.sin().mul(shown).mul(0.7)));
    }
    return vec4(slope, lost, pattern);
  })();
}
