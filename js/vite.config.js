import { defineConfig } from "vite";

export default defineConfig({
  root: "demo",
  // Relative URLs let the built page be served from any folder of any host.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true },
  preview: { host: "127.0.0.1" },
});
