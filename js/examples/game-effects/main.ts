// The same game, with ambient occlusion, bloom and temporal anti-aliasing. The same four lines give it a sea.

/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- TSL types a node as an intersection. */

import { createWater } from "neaptide/three"; // 1
import { bloom } from "three/addons/tsl/display/BloomNode.js";
import { ao } from "three/addons/tsl/display/GTAONode.js";
import { traa } from "three/addons/tsl/display/TRAANode.js";
import { mrt, normalView, output, pass, vec4, velocity } from "three/tsl";
import { RenderPipeline, WebGPURenderer } from "three/webgpu";
import { Game } from "../game/game.js";
import { addSwimming } from "../game/swimming.js";

const renderer = new WebGPURenderer();
const game = new Game(renderer);

const water = await createWater({ renderer }); // 2
water.attach(game.scene); // 3
water.add({ kind: "ocean", preset: "tropical" }); // 4
addSwimming(water, game.walker);

const scenePass = pass(game.scene, game.camera);
scenePass.setMRT(mrt({ output, normal: normalView, velocity }));
const [color, depth] = [scenePass.getTextureNode(), scenePass.getTextureNode("depth")];
const occlusion = ao(depth, scenePass.getTextureNode("normal"), game.camera);
occlusion.radius.value = 0.8;
occlusion.resolutionScale = 0.5;
const shaded = vec4(color.rgb.mul(occlusion.getTextureNode().r), 1);
const steady = traa(shaded, depth, scenePass.getTextureNode("velocity"), game.camera);
const pipeline = new RenderPipeline(renderer, steady.add(bloom(steady, 0.03, 0.2, 6)));

await renderer.setAnimationLoop(() => {
  game.update();
  pipeline.render();
});
