// The passes of `webgl/caustics.wesl`.

import type { GlBuffer } from "./buffer.js";
import { known } from "./formats.js";
import type { Kernels } from "./kernels.js";
import { bufferAt, type Groups, viewAt } from "./program.js";

/** Photons along a tile. Each is drawn for two depths. */
const MOST_PHOTONS = 256;

/** Stands in for the indirect dispatch of `splat`, whose first word is a gate. */
export function splatCaustics(kernels: Kernels, [own]: Groups, sizes: GlBuffer): void {
  const [{ context, framebuffers }, left] = [kernels.shared, bufferAt([own], "0_5")];
  const [{ gl }, { width }] = [context, viewAt([own], "0_4").texture];
  const side = Math.min(width, MOST_PHOTONS);
  const [gate, offset] = known(sizes.sources.get(0), "gate for caustics");
  const landed = kernels.scratchTexture(side + 2).createView();
  const groups = [own, [landed, gate]];
  const program = kernels.program("webgl_caustics/photon_fragment", { vertex: "webgl_caustics/photon_vertex" });
  for (let z = 0; z < left.word(0); z++) {
    const givens = { side, tile: z, gate: offset / 4 };
    program.prepare(groups);
    framebuffers.clear(landed);
    program.use(groups, givens);
    gl.viewport(0, 0, side + 2, side + 2);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    gl.blendFunc(gl.ONE, gl.ONE);
    gl.drawArrays(gl.POINTS, 0, 2 * side * side);
    gl.disable(gl.BLEND);
    kernels.toTexture("webgl_caustics/wrap_photons/output", { groups, threads: [width, width, 1] }, { z }, givens);
  }
  // Only the CPU's own gate is known to have been open.
  if (!gate.isFromGpu && gate.word(offset) !== 0) left.write(0, new Uint8Array(4));
}
