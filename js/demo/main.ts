import init, { Viewer } from "../generated/viewer/neaptide_viewer.js";
import { parseOptions } from "./options.js";
import {
  addWayButtons,
  canvas,
  hideOverlays,
  makeRoomForPanel,
  onSettings,
  setState,
  showError,
  showUnsupported,
} from "./page.js";
import { whyUnsupported } from "./support.js";
import type { Way } from "./ways.js";

declare global {
  interface Window {
    /** For tests, and for the curious in the console. */
    viewer?: Viewer;
  }
}

/** How often the viewer is asked for its state. */
const POLL_MS = 100;

function remember(way: Way): void {
  const address = new URL(location.href);
  address.searchParams.set("way", way.id);
  history.replaceState(null, "", address);
}

async function main(): Promise<void> {
  const options = parseOptions(location.search);
  if (!options.ui) hideOverlays();

  // Asked first, so that a browser that cannot run the module does not download it.
  const reason = await whyUnsupported();
  if (reason !== undefined) {
    showUnsupported(reason);
    return;
  }

  // Choosing the same way again brings its scene back after an edit or a dropped file.
  const chosen = [options.way];
  addWayButtons(options.way, (way) => {
    chosen.push(way);
    remember(way);
    setState("loading");
  });

  await init();
  const viewer = await Viewer.start(canvas);
  window.viewer = viewer;
  viewer.freeze(options.time);
  if (!options.ui) viewer.hideControls();
  onSettings(() => {
    viewer.openPanel();
  });

  // Building a scene blocks the thread. Doing it here, not in the click, lets the page paint its loading state first.
  for (;;) {
    const way = chosen.splice(0).at(-1);
    if (way) viewer.show(options.scene ?? way.scene, [...way.overrides, ...options.overrides]);
    makeRoomForPanel(viewer.panelWidth());
    const error = viewer.error();
    if (error !== undefined) throw new Error(error);
    if (viewer.frames() >= 1 && document.body.dataset.state === "loading") setState("ready");
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

main().catch(showError);
