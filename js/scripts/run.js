// Runs a TypeScript file, which Node 20 cannot do by itself.

import { resolve } from "node:path";
import { runnerImport } from "vite";

await runnerImport(resolve(process.argv[2]));
