// Writes src/settings.ts from the JSON Schema that Rust derives from its settings. A test keeps that current.

import { readFile, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

const SCHEMA = new URL("../../docs/scene.schema.json", import.meta.url);
const OUTPUT = new URL("../src/settings.ts", import.meta.url);

/** They name a file on disk. In JavaScript, `parseBuoy` gives `measured` instead. */
const SCENE_FILE_ONLY = ["buoy_file", "record"];

/**
 * Drops `null`, which Rust takes for an absent field and never writes, and Rust's links. A description beside a
 * `$ref` would make the generator copy the type under a new name, unless the reference is wrapped.
 */
function tidy(node, isField = false) {
  const { $ref, anyOf, description, items, oneOf, properties, type } = node;
  const tidied = { ...node };
  delete tidied.default;
  if (description) tidied.description = description.replace(/\[(`[^`]+`)\](\([^)]*\))?/g, "$1");
  if (isField && Array.isArray(type)) tidied.type = type.filter((it) => it !== "null");
  if (isField && anyOf) tidied.anyOf = anyOf.filter((it) => it.type !== "null");
  if (isField && $ref) Object.assign(tidied, { $ref: undefined, anyOf: [{ $ref }] });
  if (items) tidied.items = tidy(items);
  if (oneOf) {
    tidied.description += `\n\n${oneOf.map((it) => `- \`${it.const}\`: ${it.description}`).join("\n")}`;
  }
  if (properties) {
    const fields = Object.entries(properties).filter(([key]) => !SCENE_FILE_ONLY.includes(key));
    tidied.properties = Object.fromEntries(fields.map(([key, field]) => [key, tidy(field, true)]));
  }
  return JSON.parse(JSON.stringify(tidied));
}

const scene = JSON.parse(await readFile(SCHEMA, "utf8"));
const { wave_model, seed, water, sky, render } = scene.properties;
/** A scene's `bed` says how to find the heights. A world's holds them, and may do so in a typed array. */
const bed = {
  description: "The ground, which oceans break on and whose basins lakes may fill.",
  tsType: 'import("./query/bed.js").HeightField',
};
const tiles = { description: "Finer or newer ground, over parts of the `bed`.", tsType: 'import("./query/bed.js").Tile[]' };
const definitions = {
  ...scene.$defs,
  WorldSettings: {
    description: "All the water of a world: with the clock, everything that a late joiner needs.",
    type: "object",
    additionalProperties: false,
    properties: { wave_model, seed, water, bed, tiles },
  },
};
const root = {
  anyOf: ["#/$defs/WorldSettings", sky.$ref, render.$ref].map(($ref) => ({ $ref })),
  $defs: Object.fromEntries(Object.entries(definitions).map(([name, node]) => [name, tidy(node)])),
};
const bannerComment = "// Generated from the Rust settings by scripts/build-types.js.";
const types = await compile(root, "Root", { bannerComment });
const unwanted = /^export type Root =[^;]*;\n| *\*\n *\* @minItems.*\n *\* @maxItems.*\n/gm;
await writeFile(OUTPUT, types.replace(unwanted, ""));
