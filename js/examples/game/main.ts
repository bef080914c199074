// A game with its own renderer, MSAA, sun, sky and fog. Four lines give it a sea.

import { createWater } from "neaptide/three"; // 1
import { WebGPURenderer } from "three/webgpu";
import { Game } from "./game.js";

const renderer = new WebGPURenderer({ antialias: true });
const game = new Game(renderer);

const water = await createWater({ renderer }); // 2
water.attach(game.scene); // 3
water.add({ kind: "ocean", preset: "tropical" }); // 4

await renderer.setAnimationLoop(() => {
  game.update();
  renderer.render(game.scene, game.camera);
});
