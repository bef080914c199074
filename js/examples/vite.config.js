// The three.js examples: `npx vite examples` serves them. An application needs no such file.

import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const PAGES = ". bloom boat coast creator game game-effects gltf harbour lake marker ponds rapier react tutorial".split(" ");

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path("."),
  base: "./",
  appType: "mpa",
  build: {
    outDir: path("../generated/examples"),
    emptyOutDir: true,
    // three.js is larger than the default, and so is Rapier, whose wasm is inlined.
    chunkSizeWarningLimit: 5000,
    rolldownOptions: { input: PAGES.map((page) => path(`${page}/index.html`)) },
  },
});
