// What each tool does with the points of the ground that it is given.

import type { HeightField } from "neaptide/three";
import { MathUtils, Vector3 } from "three/webgpu";
import { createBarrel } from "./barrels.js";
import type { Level } from "./level.js";
import type { Tool } from "./pointer.js";
import { say } from "./status.js";
import type { Terrain } from "./terrain.js";
import { Trail } from "./trail.js";

/** In metres. A stroke is a row of dabs. */
const [BRUSH_RADIUS, DAB_HEIGHT, DAB_SPACING] = [9, 0.8, 3];
/** In m³/s. */
const DISCHARGE = 6;
const DROP_HEIGHT = 3;

/** The ground round a point, raised by `rise` at its middle. */
function dab(terrain: Terrain, { x, z }: Vector3, rise: number): HeightField {
  const [west, north, columns] = [Math.round(x) - BRUSH_RADIUS, Math.round(z) - BRUSH_RADIUS, 2 * BRUSH_RADIUS + 1];
  const heights = Float32Array.from({ length: columns * columns }, (_, at) => {
    const [atX, atZ] = [west + (at % columns), north + Math.floor(at / columns)];
    return terrain.heightAt(atX, atZ) + rise * (1 - MathUtils.smoothstep(Math.hypot(atX - x, atZ - z), 0, BRUSH_RADIUS));
  });
  return { origin: [west, north], cell: 1, columns, heights };
}

function brush(level: Level, hint: string, rise: number): Tool {
  const last = new Vector3();
  const paint = () => {
    level.editGround(dab(level.terrain, last, rise));
  };
  return {
    hint,
    press(point) {
      last.copy(point);
      level.change(paint);
    },
    drag(point) {
      while (last.setY(point.y).distanceTo(point) >= DAB_SPACING) {
        last.lerp(point, DAB_SPACING / last.distanceTo(point));
        paint();
      }
    },
  };
}

function lake(level: Level): Tool {
  return {
    hint: "Click in a hollow to fill it.",
    click({ x, z }) {
      const basin = level.world.basinAt(x, z);
      if (!basin || basin.level <= 0) throw new Error("No hollow there holds water. Dig one with Lower.");
      if (level.world.bodies.some((body) => body.basin?.level === basin.level)) throw new Error("That hollow is full.");
      level.change(() => level.world.add({ kind: "lake", fill: [x, z] }));
      say(`A lake of ${basin.area.toFixed(0)} m².`);
    },
  };
}

function spring(level: Level): Tool {
  return {
    hint: "Click high in the valley for a spring. Drag to turn, and scroll to zoom.",
    click({ x, y, z }) {
      if (y < 0) throw new Error("A spring must be on land.");
      level.change(() => level.world.add({ kind: "river", spring: [x, z], discharge: DISCHARGE }));
      say(`A spring of ${String(DISCHARGE)} m³/s.`);
    },
  };
}

function river(level: Level): Tool {
  const trail = new Trail();
  level.add(trail);
  return {
    hint: "Drag from high ground to low, to carve a river.",
    press: trail.extend.bind(trail),
    drag: trail.extend.bind(trail),
    release() {
      const drape = level.world.drape(trail.take().map(({ x, z }) => [x, z]));
      level.change(() => {
        level.editGround(drape.channel);
        level.world.add(drape.river);
      });
      say("A river, in a channel of its own.");
    },
  };
}

function barrel(level: Level): Tool {
  return {
    hint: "Click to drop a barrel.",
    click({ x, y, z }) {
      const top = Math.max(y, level.water.surface.height(x, z) ?? y);
      level.change(() => {
        level.barrels.drop(createBarrel([x, top + DROP_HEIGHT, z]));
      });
    },
  };
}

export function createTools(level: Level): Record<string, Tool> {
  return {
    look: { hint: "Drag to turn, drag with the right button to move, and scroll to zoom." },
    raise: brush(level, "Drag to raise the ground.", DAB_HEIGHT),
    lower: brush(level, "Drag to lower the ground.", -DAB_HEIGHT),
    lake: lake(level),
    spring: spring(level),
    river: river(level),
    barrel: barrel(level),
  };
}
