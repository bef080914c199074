// Settings cross into wasm as JSON.

import { SettingsError } from "./errors.js";
import { nearest } from "./options.js";

/** Hands `settings` to a binding, and gives the errors that name a field their type. */
export function withJson<T>(settings: unknown, binding: (json: string) => T): T {
  const json = JSON.stringify(plain(settings));
  return withFields(() => binding(json));
}

/** Calls a binding, and gives the errors that name a field their type. */
export function withFields<T>(binding: () => T): T {
  try {
    return binding();
  } catch (error) {
    const namesField = error instanceof Error && "field" in error;
    throw namesField ? new SettingsError(String(error.field), withSuggestion(error.message)) : error;
  }
}

/** Adds the nearest of the names that a complaint about an unknown one lists. */
function withSuggestion(message: string): string {
  const [, given, listed = ""] = /unknown (?:field|variant) `([^`]*)`, expected (.*)/.exec(message) ?? [];
  const known = Array.from(listed.matchAll(/`([^`]*)`/g), ([, name = ""]) => name);
  return given === undefined || known.length === 0 ? message : `${message}. Did you mean \`${nearest(given, known)}\`?`;
}

/** A deep copy that JSON can hold. `JSON.stringify` alone would turn NaN into null, which means "the default". */
export function plain<T>(settings: T): T {
  checkTable(settings);
  return copy(settings, []) as T;
}

export function checkTable(settings: unknown): void {
  if (!isTable(settings)) throw new TypeError("settings must be an object");
}

/** Far deeper than any setting, so only a cycle gets here. */
const MAX_DEPTH = 32;

function copy(value: unknown, path: readonly string[]): unknown {
  const refuse = (problem: string) => new SettingsError(path.join("."), `\`${path.join(".")}\` ${problem}`);
  if (typeof value === "number" && !Number.isFinite(value)) throw refuse(`must be finite, not ${String(value)}`);
  if (["bigint", "function", "symbol"].includes(typeof value)) throw refuse(`cannot be a ${typeof value}`);
  if (typeof value !== "object" || value === null) return value;
  if (path.length > MAX_DEPTH) throw refuse("contains itself");
  if (!isTable(value)) {
    return Array.from(value as ArrayLike<unknown>, (item, index) => copy(item, [...path, String(index)]));
  }
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item, [...path, key])]));
}

function isTable(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}
