// Chromium with software WebGPU or WebGL2, and a loopback server for the whole js/ folder.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { chromium } from "playwright-core";
import { preview } from "vite";

/** SwiftShader takes seconds for a frame, and far longer to compile the pipelines. */
export const TIMEOUT_MS = 300_000;

export const VIEWPORT = { width: 480, height: 270 };

const WITH_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  // Without these three everything runs, but screenshots are blank.
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

/** WebGPU finds no adapter on SwiftShader unless it is told to. */
const WITHOUT_WEBGPU = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** The tests need nothing beyond loopback. */
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
];

/** Chromium reports WebGPU's validation errors as warnings, among harmless advice on performance. */
const VALIDATION = /WGSL|validat|invalid|- While |too many warnings/i;

/** The value of a variable that `cargo xtask test` provides. */
export function fromEnvironment(name) {
  const value = process.env[name];
  assert.ok(value, `${name} is not set: run the tests with \`cargo xtask test\`, or set it to the program's path`);
  return value;
}

/** Runs Node with `args` until test `t` ends, and returns the first loopback URL that it prints. */
export function startServer(t, args, options) {
  const child = spawn(process.execPath, args, { ...options, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  t.after(() => {
    child.kill();
    return exited;
  });
  return new Promise((resolve, reject) => {
    let printed = "";
    child.stdout.on("data", (chunk) => {
      printed += chunk;
      const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(stripVTControlCharacters(printed)) ?? [];
      if (url) resolve(url);
    });
    exited.then(() => reject(new Error(`the server stopped before it listened:\n${printed}`)), reject);
  });
}

/** Serves the js/ folder until `server` is closed. */
export async function serve() {
  const server = await preview({
    configFile: false,
    root: fileURLToPath(new URL("../..", import.meta.url)),
    appType: "mpa",
    build: { outDir: "js" },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { server, origin: `http://127.0.0.1:${server.httpServer.address().port}` };
}

/** A list that gathers a page's errors, console errors and validation warnings as they occur. */
export function problemsOf(page) {
  const problems = [];
  page.on("pageerror", (error) => problems.push(`page error: ${error.message}`));
  page.on("console", (message) => {
    const [type, text] = [message.type(), message.text()];
    if (type === "error" || (type.startsWith("warn") && VALIDATION.test(text))) problems.push(`${type}: ${text}`);
  });
  return problems;
}

/** Starts the server and the browser. With `webgpu: false` it has only WebGL2. Call `close` when done. */
export async function startHarness({ webgpu = true } = {}) {
  const executablePath = fromEnvironment("CHROMIUM");
  const { server, origin } = await serve();
  const args = [...(webgpu ? WITH_WEBGPU : WITHOUT_WEBGPU), ...OFFLINE];
  const browser = await chromium.launch({ executablePath, args }).catch(async (error) => {
    await server.close();
    throw error;
  });

  return {
    /**
     * Opens `path`, a URL within js/ or a whole one, until test `t` ends. On `/test/blank.html` a test can import
     * any module. `beforeLoad` runs in the page before its own scripts. It returns the page and its `problemsOf`.
     */
    async open(t, path, { beforeLoad, viewport = VIEWPORT, three = "three" } = {}) {
      const page = await browser.newPage({ viewport });
      t.after(() => page.close());
      page.setDefaultTimeout(TIMEOUT_MS);
      const problems = problemsOf(page);
      if (three !== "three") {
        await page.route("**/node_modules/three/**", (route) =>
          route.continue({ url: route.request().url().replace("/three/", `/${three}/`) }),
        );
      }
      if (beforeLoad) await page.addInitScript(beforeLoad);
      await page.goto(new URL(path, origin).href);
      return { page, problems };
    },

    async close() {
      await browser.close();
      await server.close();
    },
  };
}
