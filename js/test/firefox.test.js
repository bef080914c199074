// Firefox, whose WebGPU shares no code with Chromium's. Playwright drives only a Firefox of its own, so this is
// Puppeteer, which also turns off the browser's updates, telemetry and network checks.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { launch } from "puppeteer-core";
import { fromEnvironment, problemsOf, serve, TIMEOUT_MS, VIEWPORT } from "./harness.js";
import { assertMatch, renderNatively, screenshot } from "./pictures.js";

const SHADERS = ["neaptide", "neaptide-sky"].map((crate) => new URL(`../../crates/${crate}/src/`, import.meta.url));
/** Only Rust can ask for it. */
const NOT_IN_THE_PACKAGE = ["probe"];

/** On Linux, WebGPU is off by default, and a software driver is refused. */
const PREFERENCES = {
  "dom.webgpu.enabled": true,
  "dom.webgpu.allow-in-parent": true,
  "gfx.webgpu.ignore-blocklist": true,
};

let site, browser;
before(async () => {
  site = await serve();
  browser = await launch({
    browser: "firefox",
    executablePath: fromEnvironment("FIREFOX"),
    extraPrefsFirefox: PREFERENCES,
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
  const source = files.filter(({ href }) => href.endsWith(".wesl")).map((file) => readFileSync(file, "utf8")).join("\n");
  return Array.from(source.matchAll(/@(?:vertex|fragment|compute)\b.*?\bfn (\w+)/gs), ([, name]) => name);
}

test("Firefox builds every pipeline", async (t) => {
  const { page, problems } = await open(t, "/test/blank.html");
  const { built, errors } = await page.evaluate(async () => (await import("/test/every-pipeline.js")).buildEveryPipeline());
  t.diagnostic(`${built.length} entry points`);
  assert.deepEqual([errors, problems], [[], []]);
  assert.deepEqual(new Set([...built, ...NOT_IN_THE_PACKAGE]), new Set(entryPoints()));
});

test("Firefox draws the island as the command line does", async (t) => {
  const { page, problems } = await open(t, "/dist/index.html?way=ocean&ui=0&time=3");
  await page.waitForFunction(() => document.body.dataset.state !== "loading", { polling: 100 });
  const [state, notice] = await page.evaluate(() => [document.body.dataset.state, document.body.innerText]);
  assert.equal(state, "ready", notice);
  await assertMatch("firefox", { browser: await screenshot(page), native: await renderNatively("island", [], 3) });
  assert.deepEqual(problems, []);
});
