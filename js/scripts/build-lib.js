// Compiles src/ to lib/, and fetches the licences that the package ships.

import { spawnSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(path(`../${name}`), path(name));

// tsc would leave the output of a deleted source behind, to be packed.
rmSync(path("lib"), { recursive: true, force: true });
const tsc = [path("node_modules/typescript/bin/tsc"), "--project", path("tsconfig.package.json")];
process.exitCode = spawnSync(process.execPath, tsc, { stdio: "inherit" }).status ?? 1;
