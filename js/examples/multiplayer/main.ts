// A player: it computes the server's sea for itself, and draws a slice through it.

import { createWorld } from "neaptide/sim";
import type { Tick, Welcome } from "./messages.js";

const PIXELS_PER_METRE = 12;

const context = document.querySelector("canvas")?.getContext("2d");
const output = document.querySelector("output");
if (!context || !output) throw new Error("the page has no canvas or no output");

const events = new EventSource("/events");
const welcome = await new Promise<Welcome>((resolve) => {
  events.addEventListener("welcome", ({ data }: MessageEvent<string>) => {
    resolve(JSON.parse(data) as Welcome);
  });
});
let clockOffset = welcome.time - performance.now() / 1000;
const surface = (await createWorld(welcome.world)).surfaceAt(welcome.time);

let [ticks, agreed] = [0, 0];
events.addEventListener("tick", ({ data }: MessageEvent<string>) => {
  const { time, buoy } = JSON.parse(data) as Tick;
  // A message can only be late, so the one that puts the server furthest ahead is the truest.
  clockOffset = Math.max(clockOffset, time - performance.now() / 1000);
  surface.advance(time);
  ticks++;
  if (surface.height(buoy.x, buoy.z) === buoy.height) agreed++;
  output.value = `The buoy matched the server's to the last bit on ${String(agreed)} of ${String(ticks)} ticks.`;
});

const { width, height } = context.canvas;
const points = Array.from({ length: width }, (_, column) => [(column - width / 2) / PIXELS_PER_METRE, 0]).flat();
const heights = new Float64Array(width);
const row = (metres: number) => height / 2 - metres * PIXELS_PER_METRE;
for (;;) {
  surface.advance((await new Promise<number>(requestAnimationFrame)) / 1000 + clockOffset);
  context.clearRect(0, 0, width, height);
  context.fillStyle = "#14507a";
  surface.heights(points, heights).forEach((metres, column) => {
    context.fillRect(column, row(metres), 1, height);
  });
  context.fillStyle = "#e8491d";
  context.fillRect(width / 2 - 5, row(surface.height(0, 0) ?? 0) - 14, 10, 20);
}
