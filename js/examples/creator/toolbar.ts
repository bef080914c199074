// The buttons.

import { read, save } from "./file.js";
import type { Level } from "./level.js";
import type { Tool } from "./pointer.js";
import { attempt, say } from "./status.js";
import { createTools } from "./tools.js";

/** Returns a function that gives the chosen tool. */
export function setUpToolbar(level: Level): () => Tool | undefined {
  const tools = createTools(level);
  const chosen = () => tools[document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value ?? ""];
  const hint = () => {
    say(chosen()?.hint ?? "");
  };
  for (const radio of Array.from(document.getElementsByName("tool"))) radio.addEventListener("change", hint);
  hint();

  const undo = () => {
    say(level.undo() ? "Undone." : "There is nothing to undo.");
  };
  document.querySelector("#undo")?.addEventListener("click", () => void attempt(undo));
  addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "z" && (ctrlKey || metaKey)) void attempt(undo);
  });

  document.querySelector("#save")?.addEventListener("click", () => {
    save(level);
  });

  const load = async (file: File) => {
    const state = await read(file);
    level.change(() => {
      level.restore(state);
    });
    say(`Loaded ${file.name}.`);
  };
  const input = document.querySelector<HTMLInputElement>("#load");
  input?.addEventListener("change", () => {
    const file = input.files?.[0];
    // Or choosing the same file again would be no change.
    input.value = "";
    if (file) void attempt(() => load(file), `Cannot load ${file.name}: `);
  });
  return chosen;
}
