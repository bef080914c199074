#!/usr/bin/env python3
"""Play the demo's island at the browser's own pace, and print the frame rate that its governor holds.

Run the copy in a folder that make_site.py wrote. The exit status is 1 if the page failed.
"""

import argparse
import runpy
import shutil
import sys
from pathlib import Path

SITE = Path(__file__).resolve().parent
PAGE = "demo/index.html?way=ocean&ui=0"
# It counts the frames that the GPU has finished. The size of the scene's target shows what the governor has done.
SCRIPT = """(async () => {
  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const { createTexture } = GPUDevice.prototype, rows = [];
  let size;
  GPUDevice.prototype.createTexture = function (descriptor) {
    const texture = createTexture.call(this, descriptor);
    if (descriptor.label === "scene colour") size = `${texture.width} x ${texture.height}`;
    return texture;
  };
  while (!window.viewer?.frames()) await wait(20);
  for (let seconds = 5; seconds <= SECONDS; seconds += 5) {
    const [frames, start] = [viewer.frames(), performance.now()];
    await wait(5000);
    rows.push([seconds, (1000 * (viewer.frames() - frames)) / (performance.now() - start), size]);
  }
  fetch("/__meter/result", { method: "POST", body: JSON.stringify({ rows, errors: [viewer.error() ?? []].flat() }) });
})();"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--software", action="store_true", help="use SwiftShader instead of a GPU")
    parser.add_argument("--size", default="1920x1080", metavar="WxH")
    parser.add_argument("--seconds", type=int, default=60, help="to play for")
    parser.add_argument("--browser", default=shutil.which("chromium-headless-shell") or "chromium")
    parser.add_argument("--out", type=Path, default=SITE / "results", help="for the browser's log")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    options.timeout = options.seconds + 60
    visit = runpy.run_path(str(SITE / "frame-meter" / "meter.py"))["visit"]
    result = visit("pace", SITE, PAGE, SCRIPT.replace("SECONDS", str(options.seconds)).encode(), options)
    if result["errors"]:
        print("; ".join(result["errors"]), file=sys.stderr)
        return 1
    print("| Until, s | Frames a second | Drawn at |\n|---|---|---|")
    for seconds, rate, size in result["rows"]:
        print(f"| {seconds} | {rate:.1f} | {size} |")
    return 0


if __name__ == "__main__":
    sys.exit(main())
