import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist", "generated", "lib", "wasm", "src/settings.ts", "src/webgl/glsl.ts"]),
  js.configs.recommended,
  {
    files: ["**/*.{ts,tsx}"],
    extends: [ts.configs.strictTypeChecked, ts.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
  {
    // Tests run in Node, and hand functions to the browser.
    files: ["**/*.js"],
    languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
  },
);
