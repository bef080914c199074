// Copies the bindings from generated/ to wasm/, and shrinks their wasm.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import binaryen from "binaryen";

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

/** Nothing here may change a float's value, as `--fast-math` would: heights must match a native server's. */
const FLAGS = [
  "-Oz",
  "--gufa",
  "-Oz",
  // For gzip, which gains when like functions stay whole and lie together.
  "--one-caller-inline-max-function-size=20",
  "--reorder-functions-by-name",
  "--skip-pass=merge-similar-functions",
  "--skip-pass=local-cse",
  // It also packs runs of zeros better than a table of segments does.
  "--skip-pass=memory-packing",
  // The first kilobyte is the far end of the stack.
  "--low-memory-unused",
  "--strip-debug",
  "--strip-producers",
  "--strip-target-features",
  "--enable-simd",
  "--enable-bulk-memory",
  "--enable-multivalue",
  "--enable-nontrapping-float-to-int",
  "--enable-reference-types",
  "--enable-sign-ext",
];
/** A panic in a browser prints nothing and ends in a trap. Trapping at once leaves its messages to be thrown away. */
const PANICS =
  /^(core|alloc|std)(\[\w+\])?::(panicking::|\w+::(unwrap|expect)_failed|slice::index::slice_index_fail|str::slice_error_fail|cell::panic_|raw_vec::(handle_error|capacity_overflow)|alloc::handle_alloc_error)|::len_mismatch_fail|::assert_failed|::do_panic/;

function withTraps(wasm) {
  const module = binaryen.readBinary(wasm);
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const found = module.getFunctionByIndex(index);
    if (PANICS.test(binaryen.getFunctionInfo(found).name)) binaryen.Function.setBody(found, module.unreachable());
  }
  binaryen.setDebugInfo(true);
  const bytes = Buffer.from(module.emitBinary());
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegment(".rodata"));
  const start = bytes.indexOf(new Uint8Array(data));
  blankLocations(bytes.subarray(start, start + data.byteLength), offset);
  return bytes;
}

/** Only a panic reads where it was raised: a pointer to a path, its length, a line and a column. */
function blankLocations(data, address) {
  const given = Buffer.from(data);
  for (let at = 0; at + 16 <= data.length; at += 4) {
    const first = given.readUInt32LE(at) - address;
    const end = first + given.readUInt32LE(at + 4);
    if (first < 0 || end > first + 255 || !/^[!-~]+\.rs\0$/.test(given.toString("latin1", first, end + 1))) continue;
    data.fill(0, at, at + 16).fill(0, first, end);
  }
}

const { version } = JSON.parse(readFileSync(path("node_modules/binaryen/package.json"), "utf8"));

for (const name of ["sim", "gpu", "buoy"]) {
  const from = (file) => path(`generated/${name}/${file}`);
  const to = (file) => path(`wasm/${name}/${file}`);
  const [input, output, stamp] = [from("neaptide_web_bg.wasm"), to("neaptide_web_bg.wasm"), to("input.sha256")];
  if (!existsSync(input)) throw new Error(`${input} is missing: \`cargo xtask pack\` builds it`);

  mkdirSync(to(""), { recursive: true });
  const hash = createHash("sha256").update(readFileSync(input)).update([version, PANICS, withTraps, blankLocations, ...FLAGS].join()).digest("hex");
  if (!existsSync(output) || !existsSync(stamp) || readFileSync(stamp, "utf8") !== hash) {
    const wasmOpt = path("node_modules/binaryen/bin/wasm-opt");
    writeFileSync(output, withTraps(readFileSync(input)));
    execFileSync(process.execPath, [wasmOpt, ...FLAGS, output, "-o", output], { stdio: "inherit" });
    writeFileSync(stamp, hash);
  }
  for (const file of ["neaptide_web.js", "neaptide_web.d.ts"]) copyFileSync(from(file), to(file));
}
