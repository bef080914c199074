// A server that shares its sea by sending a description and a clock. Start it with `npm run multiplayer`.

/// <reference types="node" />

import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { createWorld } from "neaptide/sim";
import { createServer as createVite } from "vite";
import type { Tick, Welcome } from "./messages.js";

const TICK_MS = 100;

const world = await createWorld({ seed: 7 });
world.add({ waves: { beaufort: 4 }, weather: [{ start: 5, duration: 60, waves: { beaufort: 7 } }] });
const surface = world.surfaceAt(0);
const started = performance.now();
const clock = () => (performance.now() - started) / 1000;

const players = new Set<ServerResponse>();
const send = (player: ServerResponse, event: string, data: Welcome | Tick) =>
  player.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);

setInterval(() => {
  surface.advance(clock());
  const tick = { time: surface.time, buoy: { x: 0, z: 0, height: surface.height(0, 0) } };
  for (const player of players) send(player, "tick", tick);
}, TICK_MS);

const server = createServer();
const pages = await createVite({ root: import.meta.dirname, server: { middlewareMode: true, ws: { server } } });
server.on("request", (request, response) => {
  if (request.url !== "/events") {
    pages.middlewares(request, response);
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  send(response, "welcome", { world: world.settings, time: clock() });
  players.add(response);
  response.on("close", () => players.delete(response));
});
server.listen(Number(process.env.PORT ?? 5180), "127.0.0.1", () => {
  console.log(`Open http://127.0.0.1:${String((server.address() as AddressInfo).port)}/ in two windows`);
});
