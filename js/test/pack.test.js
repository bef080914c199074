// The tarball, installed into an empty app outside the checkout, runs the README's snippet as it stands.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { copyFile, mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build as esbuild } from "esbuild";
import webpack from "webpack";
import { startHarness, startServer } from "./harness.js";
import { assertSea, paceFrames, pictureOfWater, SMALL } from "./live.js";

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
const VITE = path("node_modules/vite/bin/vite.js");
const LOOPBACK = ["--host", "127.0.0.1", "--port", "0"];

let app, harness;

const node = (...args) => promisify(execFile)(process.execPath, args, { cwd: app });

function npm(...args) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32";
  return promisify(execFile)("npm", shell ? args.map((arg) => `"${arg}"`) : args, { cwd: app, shell });
}

/** The first code block of a page that holds `text`. */
async function block(file, text) {
  const blocks = [...(await readFile(path(file), "utf8")).matchAll(/^```(?:ts|js|html)\r?\n(.*?)^```/gms)];
  const found = blocks.find(([, code]) => code.includes(text));
  assert.ok(found, `${file} has no code block with ${text}`);
  return found[1];
}

const snippet = (file) => block(file, "setAnimationLoop");

const page = (head, script = "./main.js") =>
  `<!doctype html><link rel="icon" href="data:,">${head}<body><script type="module" src="${script}"></script>`;

/** Serves the app's folder as it is, and returns its URL. */
async function serveFiles(t) {
  const config = 'export default { root: "..", build: { outDir: import.meta.dirname } };';
  await writeFile(join(app, "files.config.js"), config);
  return startServer(t, [VITE, "preview", "--config", "files.config.js", ...LOOPBACK], { cwd: app });
}

async function assertDrawsSea(t, url) {
  assertSea(await pictureOfWater(await harness.open(t, url, { beforeLoad: paceFrames, viewport: SMALL })));
}

before(async () => {
  app = await mkdtemp(join(tmpdir(), "neaptide-app-"));
  await writeFile(join(app, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await writeFile(join(app, "main.js"), await snippet("README.md"));
  await writeFile(join(app, "index.html"), page(""));
  await writeFile(join(app, "plain.html"), page(await block("README.md", "importmap")));

  const tarball = (await npm("pack", path(""))).stdout.trim().split("\n").at(-1);
  // Copies of the checkout's packages keep the test off the network.
  const flags = ["--offline", "--install-links", "--ignore-scripts", "--no-audit", "--no-fund"];
  await npm("install", ...flags, `./${tarball}`, path("node_modules/three"), path("node_modules/@webgpu/types"));
  harness = await startHarness();
});

after(async () => {
  await harness?.close();
  await rm(app, { recursive: true });
});

test("the repository's README and the three.js page show the same snippet", async () => {
  for (const file of ["../README.md", "../docs/three.md"].filter((file) => existsSync(path(file)))) {
    assert.equal(await snippet(file), await snippet("README.md"), file);
  }
});

test("the snippet runs in `vite dev`", async (t) => {
  await assertDrawsSea(t, await startServer(t, [VITE, ...LOOPBACK], { cwd: app }));
});

test("the snippet runs after `vite build`", async (t) => {
  await node(VITE, "build");
  await assertDrawsSea(t, await startServer(t, [VITE, "preview", ...LOOPBACK], { cwd: app }));
});

test("the snippet runs from a plain import map", async (t) => {
  await assertDrawsSea(t, `${await serveFiles(t)}plain.html`);
});

test("the snippet runs after webpack, under the README's Content-Security-Policy", async (t) => {
  const output = { path: join(app, "webpack"), module: true, filename: "main.js" };
  const options = { mode: "none", context: app, entry: "./main.js", output, experiments: { outputModule: true } };
  assert.deepEqual((await promisify(webpack)(options)).toJson().errors, []);
  await writeFile(join(app, "webpack.html"), page(await block("README.md", "Content-Security-Policy"), "./webpack/main.js"));
  await assertDrawsSea(t, `${await serveFiles(t)}webpack.html`);
});

test("the snippet runs after esbuild, given the wasm's URL", async (t) => {
  await writeFile(join(app, "bundled.js"), (await block("README.md", "loadWasm")) + (await snippet("README.md")));
  const options = { bundle: true, format: "esm", loader: { ".wasm": "file" }, outdir: "esbuild" };
  await esbuild({ ...options, absWorkingDir: app, entryPoints: ["bundled.js"] });
  await writeFile(join(app, "esbuild.html"), page("", "./esbuild/bundled.js"));
  await assertDrawsSea(t, `${await serveFiles(t)}esbuild.html`);
});

test("the wasm may be given as bytes, after a try that failed", async () => {
  const code = `import { readFile } from "node:fs/promises";
    import { createWorld, loadWasm } from "neaptide/sim";
    await loadWasm(new Uint8Array(8)).catch((error) => console.log(error.message));
    await loadWasm(await readFile(new URL(import.meta.resolve("neaptide/sim.wasm"))));
    console.log((await createWorld({ water: [{ level: 3, waves: { wind_speed: 0 } }] })).surfaceAt(0).height(0, 0));`;
  assert.match((await node("--input-type=module", "-e", code)).stdout, /^neaptide could not load its wasm.*\n3\n$/);
});

/** With the oldest TypeScript that is supported, whose DOM has no WebGPU, and with the newest. */
async function typeCheck(lib, ...files) {
  const options = ["--strict", "--module", "nodenext", "--lib", lib, ...files];
  await Promise.all(["typescript-5", "typescript"].map((it) => node(path(`node_modules/${it}/bin/tsc`), ...options)));
}

test("the main entry's types need nothing but the DOM's, and catch a wrong setting", async () => {
  const code = `import { createWorld } from "neaptide";
    // @ts-expect-error
    (await createWorld()).add({ preset: "soup" });`;
  await writeFile(join(app, "page.ts"), code);
  await typeCheck("es2022,dom", "page.ts");
});

test("a strict TypeScript server with no DOM types compiles, and runs in Node", async () => {
  await writeFile(join(app, "server.ts"), await block("README.md", 'from "neaptide/sim"'));
  await writeFile(join(app, "console.d.ts"), "declare const console: { log(...values: unknown[]): void };");
  await typeCheck("es2022", "server.ts", "console.d.ts");
  assert.match((await node("server.js")).stdout, /^-?\d+\.\d+/);
});

test("a program written for the first release still type-checks", async () => {
  await mkdir(join(app, "node_modules/@types"), { recursive: true });
  // A link finds the types' own dependencies in the checkout. Windows lets anyone make a junction.
  await symlink(path("node_modules/@types/three"), join(app, "node_modules/@types/three"), "junction");
  await copyFile(path("test/first-release.mts"), join(app, "first-release.mts"));
  await typeCheck("es2022,dom", "--noEmit", "first-release.mts");
});
