import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startHarness, TIMEOUT_MS, VIEWPORT } from "./harness.js";
import { assertDiffer, assertMatch, matches, renderNatively, screenshot } from "./pictures.js";

const TIME = 3;
const WAYS = {
  ssr: { scene: "lake", overrides: ["water.0.reflection=ssr"] },
  mirror: { scene: "lake", overrides: ["water.0.reflection=planar"] },
  ocean: { scene: "island", overrides: [] },
};

const harness = await startHarness();
after(() => harness.close());

function openDemo(t, query, options) {
  return harness.open(t, `/dist/index.html?${new URLSearchParams({ time: TIME, ...query })}`, options);
}

/** Waits for loading to end in `expected`, and returns the notice on show, if any. */
async function reaches(page, expected) {
  await page.waitForFunction(() => document.body.dataset.state !== "loading", null, { polling: 100 });
  const state = await page.locator("body").getAttribute("data-state");
  const notice = (await page.getByRole("alert").allInnerTexts()).join("");
  assert.equal(state, expected, `the page's state is ${state}, not ${expected}. ${notice}`);
  return notice;
}

/** Starting the viewer is most of a test's time, so each way's picture is taken once. */
const drawn = new Map();

async function draw(t, way) {
  if (!drawn.has(way)) {
    const { page, problems } = await openDemo(t, { way, ui: 0 });
    await reaches(page, "ready");
    const picture = await screenshot(page);
    assert.equal(await page.locator(".overlay:visible").count(), 0, "ui=0 left an overlay on show");
    await page.close();
    drawn.set(way, { picture, problems });
  }
  return drawn.get(way);
}

for (const [way, { scene, overrides }] of Object.entries(WAYS)) {
  test(`${way} draws without validation errors and matches the native picture`, async (t) => {
    const { picture, problems } = await draw(t, way);
    assert.deepEqual(problems, []);
    await assertMatch(way, { browser: picture, native: await renderNatively(scene, overrides, TIME) });
  });
}

test("screen-space and mirror reflections differ", async (t) => {
  const ssr = await draw(t, "ssr");
  const mirror = await draw(t, "mirror");
  await assertDiffer("ways", { ssr: ssr.picture, mirror: mirror.picture });
});

test("the page opens on the ocean, and a button changes the picture", async (t) => {
  const mirror = await draw(t, "mirror");
  const { page, problems } = await openDemo(t, {});
  const pressed = page.getByRole("button", { pressed: true });
  await reaches(page, "ready");
  assert.equal(await pressed.innerText(), "Ocean");
  const ocean = await screenshot(page);

  await page.getByRole("button", { name: "Mirror" }).click();
  await reaches(page, "ready");
  const clicked = await screenshot(page);

  assert.equal(await pressed.innerText(), "Mirror");
  await assertDiffer("button", { before: ocean, after: clicked });
  await assertMatch("button", { clicked, opened: mirror.picture });
  assert.deepEqual(problems, []);
});

test("dragging moves the camera", async (t) => {
  const { page, problems } = await openDemo(t, { way: "ssr", ui: 0 });
  await reaches(page, "ready");
  const before = await screenshot(page);

  const [x, y] = [VIEWPORT.width / 2, VIEWPORT.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 120, y, { steps: 3 });
  await page.mouse.up();

  // The page does not say when the frame that follows an input is done.
  const deadline = Date.now() + TIMEOUT_MS / 5;
  let dragged;
  do dragged = await screenshot(page);
  while (matches(before, dragged) && Date.now() < deadline);

  await assertDiffer("drag", { before, after: dragged });
  assert.deepEqual(problems, []);
});

test("without WebGPU the page says so, and what to do", async (t) => {
  const { page, problems } = await openDemo(t, {}, { beforeLoad: () => delete Navigator.prototype.gpu });
  assert.match(await reaches(page, "unsupported"), /does not offer WebGPU.*Chrome/s);
  assert.deepEqual(problems, []);
});

test("without an adapter the page says so, and what to do", async (t) => {
  const { page } = await openDemo(t, {}, { beforeLoad: () => (navigator.gpu.requestAdapter = async () => null) });
  assert.match(await reaches(page, "unsupported"), /no graphics adapter.*acceleration/s);
});

test("a bad setting gives a message that names its key", async (t) => {
  const { page } = await openDemo(t, { set: "water.0.reflektion=ssr" });
  assert.match(await reaches(page, "error"), /reflektion/);
});

test("a bad parameter is named, and quoted as text rather than markup", async (t) => {
  for (const name of ["way", "time"]) {
    const { page } = await openDemo(t, { [name]: "<b>soon</b>" });
    assert.match(await reaches(page, "error"), new RegExp(`${name} must be .*<b>soon</b>`));
  }
});
