// Firefox, whose WebGPU shares no code with Chromium's. Playwright drives only a Firefox of its own, so this is
// Puppeteer, which also turns off the browser's updates, telemetry and network checks.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { launch } from "puppeteer-core";
import { fromEnvironment, problemsOf, serve, TIMEOUT_MS, VIEWPORT } from "./harness.js";
import { assertMatch, flip, renderNatively, screenshot } from "./pictures.js";

const SHADERS = ["neaptide", "neaptide-sky"].map((crate) => new URL(`../../crates/${crate}/src/`, import.meta.url));
/** Only Rust can ask for it. */
const NOT_IN_THE_PACKAGE = ["probe"];

/** On Linux, WebGPU is off by default, and a software driver is refused. */
const PREFERENCES = {
  "dom.webgpu.enabled": true,
  "dom.webgpu.allow-in-parent": true,
  "gfx.webgpu.ignore-blocklist": true,
  "webgl.force-enabled": true,
};
/** WebGL2 with no display. */
const EGL = { MOZ_WEBGL_FORCE_EGL: "1", EGL_PLATFORM: "surfaceless" };

let site, browser;
before(async () => {
  site = await serve();
  browser = await launch({
    browser: "firefox",
    executablePath: fromEnvironment("FIREFOX"),
    extraPrefsFirefox: PREFERENCES,
    env: { ...process.env, ...EGL },
    defaultViewport: VIEWPORT,
    protocolTimeout: TIMEOUT_MS,
  });
});
after(() => Promise.all([browser?.close(), site?.server.close()]));

async function open(t, path) {
  const page = await browser.newPage();
  t.after(() => page.close());
  page.setDefaultTimeout(TIMEOUT_MS);
  const problems = problemsOf(page);
  await page.goto(site.origin + path);
  return { page, problems };
}

function entryPoints() {
  const files = SHADERS.flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => new URL(file, folder)));
  const source = files.filter(({ href }) => href.endsWith(".wesl") && !href.includes("/webgl/")).map((file) => readFileSync(file, "utf8")).join("\n");
  return Array.from(source.matchAll(/@(?:vertex|fragment|compute)\b.*?\bfn (\w+)/gs), ([, name]) => name);
}

test("Firefox builds every pipeline", async (t) => {
  const { page, problems } = await open(t, "/test/blank.html");
  const { built, errors } = await page.evaluate(async () => (await import("/test/every-pipeline.js")).buildEveryPipeline());
  t.diagnostic(`${built.length} entry points`);
  assert.deepEqual([errors, problems], [[], []]);
  assert.deepEqual(new Set([...built, ...NOT_IN_THE_PACKAGE]), new Set(entryPoints()));
});

test("Firefox compiles all of the GLSL", async (t) => {
  const { page } = await open(t, "/test/blank.html");
  const { faults } = await page.evaluate(async () => (await import("/test/every-pipeline.js")).compileEveryStage());
  assert.deepEqual(faults, []);
});

for (const name of ["mirror lake", "SSR lake", "open sea", "surf", "dry cockpit", "under water"]) {
  test(`Firefox draws ${name} on WebGL2 as on WebGPU`, async (t) => {
    const { page, problems } = await open(t, "/test/three/page.html");
    page.on("console", (message) => /WebGL warning/.test(message.text()) && problems.push(message.text()));
    const pictures = {};
    for (const forceWebGL of [true, false]) {
      const work = async (name, options) => (await import("/test/three/scenes.js")).pictureOf(name, options);
      const { url, backend } = await page.evaluate(work, name, { ...VIEWPORT, forceWebGL });
      pictures[backend] = Buffer.from(url.split(",")[1], "base64");
    }
    assert.deepEqual([Object.keys(pictures), problems], [["webgl2", "webgpu"], []]);
    t.diagnostic(`a mean FLIP of ${(await flip(`firefox ${name}`, pictures, 0.1)).toFixed(3)}`);
  });
}

test("Firefox draws the island as the command line does", async (t) => {
  const { page, problems } = await open(t, "/dist/index.html?way=ocean&ui=0&time=3");
  await page.waitForFunction(() => document.body.dataset.state !== "loading", { polling: 100 });
  const [state, notice] = await page.evaluate(() => [document.body.dataset.state, document.body.innerText]);
  assert.equal(state, "ready", notice);
  await assertMatch("firefox", { browser: await screenshot(page), native: await renderNatively("island", [], 3) });
  assert.deepEqual(problems, []);
});
