// Compiles src/ to lib/, and fetches the licences and the manual that the package ships.

import { spawnSync } from "node:child_process";
import { copyFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(path(`../${name}`), path(name));

// The gallery's pictures would triple the download.
rmSync(path("docs"), { recursive: true, force: true });
cpSync(path("../docs"), path("docs"), { recursive: true, filter: (file) => !/(gallery(\.md)?|book\.toml)$/.test(file) });

// tsc would leave the output of a deleted source behind, to be packed.
rmSync(path("lib"), { recursive: true, force: true });
const tsc = [path("node_modules/typescript/bin/tsc"), "--project", path("tsconfig.package.json")];
process.exitCode = spawnSync(process.execPath, tsc, { stdio: "inherit" }).status ?? 1;

// Before version 6, TypeScript has no WebGPU types of its own. From then on, these would clash with them.
for (const entry of process.exitCode === 0 ? ["index", "three/index", "react"] : []) {
  const own = `./${entry.split("/").at(-1)}.js`;
  writeFileSync(path(`lib/${entry}.webgpu.d.ts`), `/// <reference types="@webgpu/types" />\nexport * from "${own}";\n`);
}
