import { WAYS, type Way } from "./ways.js";

function find(selector: string): HTMLElement {
  const element = document.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

export const canvas = find("canvas") as HTMLCanvasElement;

/** The style sheet and the tests both follow `data-state`. */
export function setState(state: "loading" | "ready" | "unsupported" | "error"): void {
  document.body.dataset.state = state;
}

/** Hides everything that would cover a picture. Notices still appear, since they come instead of one. */
export function hideOverlays(): void {
  document.body.classList.add("bare");
}

/** Calls back when the visitor asks for the viewer's panel. */
export function onSettings(listener: () => void): void {
  find("#settings").addEventListener("click", listener);
}

/** Keeps the overlays clear of the viewer's panel, which is `width` CSS pixels wide. */
export function makeRoomForPanel(width: number): void {
  document.body.classList.toggle("panel", width > 0);
  document.body.style.setProperty("--panel", `${String(width)}px`);
}

function showNotice(title: string, text: string): void {
  // Never markup: errors quote the page's address, which anyone can write.
  find("#notice h2").textContent = title;
  find("#notice p").textContent = text;
}

export function showUnsupported(reason: string): void {
  showNotice("This demo needs WebGPU", reason);
  setState("unsupported");
}

export function showError(error: unknown): void {
  showNotice("The water could not be drawn", error instanceof Error ? error.message : String(error));
  setState("error");
}

/** Adds a button for each way, with `first` pressed, and reports each later choice. */
export function addWayButtons(first: Way, onChoose: (way: Way) => void): void {
  const buttons = new Map(WAYS.map((way) => [way, document.createElement("button")]));

  function press(chosen: Way): void {
    for (const [way, button] of buttons) button.setAttribute("aria-pressed", String(way === chosen));
    find("#caption").textContent = chosen.caption;
  }

  for (const [way, button] of buttons) {
    button.textContent = way.label;
    button.addEventListener("click", () => {
      press(way);
      onChoose(way);
    });
  }
  find("#ways").append(...buttons.values());
  press(first);
}
