// Assertions on colours, given as red, green and blue from 0 to 255.

import assert from "node:assert/strict";

export function distance(a, b) {
  return Math.max(...[0, 1, 2].map((channel) => Math.abs(a[channel] - b[channel])));
}

export function assertNear(found, expected, what, levels = 3) {
  assert.ok(distance(found, expected) <= levels, `${what}: [${found}] should be near [${expected}]`);
}

export function assertFar(found, other, what, levels = 20) {
  assert.ok(distance(found, other) > levels, `${what}: [${found}] should be far from [${other}]`);
}

/** "red", "green" or "blue" if that channel clearly leads, and otherwise "grey". */
export function hue(color) {
  const [first, second] = color.toSorted((a, b) => b - a);
  return first - second > 25 ? ["red", "green", "blue"][color.indexOf(first)] : "grey";
}
