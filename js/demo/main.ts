import init, { Viewer } from "../generated/viewer/neaptide_viewer.js";
import { parseOptions } from "./options.js";
import { addWayButtons, canvas, hideOverlays, setState, showError, showUnsupported } from "./page.js";
import { whyUnsupported } from "./support.js";
import type { Way } from "./ways.js";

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

  let wanted = options.way;
  addWayButtons(wanted, (way) => {
    if (way === wanted) return;
    wanted = way;
    remember(way);
    setState("loading");
  });

  await init();
  const viewer = await Viewer.start(canvas);
  viewer.freeze(options.time);

  // Building a scene blocks the thread. Doing it here, not in the click, lets the page paint its loading state first.
  let shown: Way | undefined;
  for (;;) {
    if (shown !== wanted) {
      shown = wanted;
      viewer.show(options.scene ?? shown.scene, [...shown.overrides, ...options.overrides]);
    }
    const error = viewer.error();
    if (error !== undefined) throw new Error(error);
    if (viewer.frames() >= 1 && document.body.dataset.state === "loading") setState("ready");
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

main().catch(showError);
