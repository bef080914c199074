// The JavaScript and TypeScript snippets of the manual pass a strict type check against the built package.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));

const MODULES = {
  core: "neaptide",
  adapter: "neaptide/three",
  three: "three/webgpu",
  tsl: "three/tsl",
  aoAddon: "three/addons/tsl/display/GTAONode.js",
};

const each = (names, type) => Object.fromEntries(names.split(" ").map((name) => [name, type]));
const from = (module, names) => Object.fromEntries(names.split(" ").map((name) => [name, `typeof ${module}.${name}`]));

/** The types of the names that snippets use without declaring them. */
const FREE = {
  ...from("core", "bedFromTriangles FloatingBody Governor Hull HullMask Water WaterMap"),
  ...from("adapter", "createWater OceanFloor"),
  ...from("three", "Color Layers MeshStandardNodeMaterial"),
  ...from("tsl", "mix mrt mx_noise_float normalView output pass texture uniform velocity"),
  ...from("aoAddon", "ao"),
  // The types of three.js give `receivedShadowNode` no argument, though it has one.
  Fn: "(body: (inputs: [three.Node<'float'>]) => three.Node) => () => three.Node",
  ...each("dt frameMs time x y", "number"),
  ...each("boat grass island model", "three.Object3D"),
  ...each("position angularVelocity", "three.Vector3"),
  ...each("color depth pattern target", "GPUTexture"),
  ...each("heights positions", "Float32Array"),
  water: "adapter.ThreeWater & { sky: adapter.ThreeSky }",
  scene: "three.Scene",
  camera: "three.PerspectiveCamera",
  renderer: "three.WebGPURenderer",
  makeRenderer: "() => three.WebGPURenderer",
  device: "GPUDevice",
  rotation: "three.Quaternion",
  stoneMap: "three.Texture",
  start: "(water: adapter.ThreeWater) => void",
  gpu: "core.Gpu",
  world: "core.World",
  lake: "core.Body",
  surface: "core.Surface",
  view: "core.View",
  lighting: "core.Lighting",
  lastCamera: "core.Camera",
  motion: "core.Motion",
  worldFromHull: "core.Matrix",
  indices: "Uint32Array",
  yourShader: "string",
  drawYourScene: "(camera: core.Camera) => { color: GPUTexture; depth: GPUTexture }",
};

/** The names that mean something else on one page. */
const FREE_ON_PAGE = {
  "docs/tutorial.md": {
    ...from("three", "BoxGeometry CylinderGeometry Mesh MeshStandardMaterial"),
    controls: 'import("three/addons/controls/OrbitControls.js").OrbitControls',
    draw: "() => void",
    light: "three.DirectionalLight",
    paint: "(color?: number) => three.Material",
    sand: "three.Color",
    sea: "core.Body",
    wood: "three.Material",
  },
  "docs/webgpu.md": { water: "core.Water", camera: "core.Camera" },
};

/** The names that a snippet imports or declares at its top level. */
function declaredNames(code) {
  const { statements } = ts.createSourceFile("snippet.ts", code, ts.ScriptTarget.Latest);
  const names = ({ name }) => (ts.isIdentifier(name) ? [name.text] : name.elements.flatMap(names));
  return statements
    .flatMap((it) => it.declarationList?.declarations ?? it.importClause?.namedBindings?.elements ?? [])
    .flatMap(names);
}

/** A snippet as a module. Its lines keep the numbers that they have on the page. */
function asModule(page, line, code) {
  const declared = declaredNames(code);
  const free = Object.entries({ ...FREE, ...FREE_ON_PAGE[page] }).filter(([name]) => !declared.includes(name));
  return [
    "\n".repeat(line) + code,
    ...Object.entries(MODULES).map(([name, module]) => `import type * as ${name} from "${module}";`),
    ...free.map(([name, type]) => `declare const ${name}: ${type};`),
  ].join("\n");
}

test("the manual's snippets type-check", async (t) => {
  const app = await mkdtemp(join(tmpdir(), "neaptide-manual-"));
  t.after(() => rm(app, { recursive: true }));
  await mkdir(join(app, "node_modules/@types"), { recursive: true });
  await symlink(path(""), join(app, "node_modules/neaptide"), "junction");
  await symlink(path("node_modules/@types/three"), join(app, "node_modules/@types/three"), "junction");

  const manual = (await readdir(path("../docs"))).filter((name) => name.endsWith(".md"));
  const files = [];
  for (const page of ["README.md", "js/README.md", ...manual.map((name) => `docs/${name}`)]) {
    const text = await readFile(path(`../${page}`), "utf8");
    for (const { 1: code, index } of text.matchAll(/^```(?:js|ts)\r?\n(.*?)^```/gms)) {
      const line = text.slice(0, index).split("\n").length;
      files.push(`${page.replace("/", "-")}-${line}.mts`);
      await writeFile(join(app, files.at(-1)), asModule(page, line, code));
    }
  }
  assert.ok(files.length > 0, "no snippets were found");
  t.diagnostic(`${files.length} snippets`);

  await writeFile(join(app, "files.d.ts"), 'declare module "*.wasm" { const url: string; export default url; }');
  const flags = ["files.d.ts", "--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "--lib", "es2022,dom"];
  const tsc = [path("node_modules/typescript/bin/tsc"), ...flags, ...files];
  const { status, stdout, stderr } = spawnSync(process.execPath, tsc, { cwd: app, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
});
