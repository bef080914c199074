// A game with its own renderer, MSAA, sun, sky and fog. Four lines give it a sea, and one more a swimmer.

import { createWater } from "neaptide/three"; // 1
import { WebGPURenderer } from "three/webgpu";
import { Game } from "./game.js";
import { addSwimming } from "./swimming.js";

const renderer = new WebGPURenderer({ antialias: true });
const game = new Game(renderer);

const water = await createWater({ renderer }); // 2
water.attach(game.scene); // 3
water.add({ kind: "ocean", preset: "tropical" }); // 4
addSwimming(water, game.walker);

await renderer.setAnimationLoop(() => {
  game.update();
  renderer.render(game.scene, game.camera);
});
