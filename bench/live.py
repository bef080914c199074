#!/usr/bin/env python3
"""Time the main thread in each frame of live.html, as its world changes, and print a Markdown table.

Run the copy in a folder that make_site.py wrote. The exit status is 1 if a page failed; a missed target is no failure.
"""

import argparse
import json
import runpy
import shutil
import statistics
import sys
from pathlib import Path

SITE = Path(__file__).resolve().parent
# "none" is the control: what the browser and the machine add to a frame by themselves.
CHANGES = ["none", "tide", "level", "storm", "brush", "brush-whole-bed", "flight-50-km", "flight-5-km"]
# No frame should be more than this over the steady one, in milliseconds.
MOST_MS = 4


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("changes", nargs="*", metavar="CHANGE", help=f"{', '.join(CHANGES)}; add &boat for a query")
    parser.add_argument("--software", action="store_true", help="use SwiftShader instead of a GPU")
    parser.add_argument("--size", default="1920x1080", metavar="WxH")
    parser.add_argument("--seconds", type=float, default=15, help="of each change, at 60 frames a second")
    parser.add_argument("--runs", type=int, default=3, help="of each change; a frame's time is its median over them")
    parser.add_argument("--browser", default=shutil.which("chromium-headless-shell") or "chromium")
    parser.add_argument("--timeout", type=int, default=600, help="seconds a page")
    parser.add_argument("--out", type=Path, default=SITE / "results", help="for pictures, logs and live.json")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    visit = runpy.run_path(str(SITE / "frame-meter" / "meter.py"))["visit"]

    print(f"| Change | Steady | Mean over it | Worst over it | Frames over {MOST_MS} ms | The same in single runs |")
    print("|---|---|---|---|---|---|")
    results, has_failed = {}, False
    for change in options.changes or CHANGES:
        name, page = change.replace("&", "-"), f"live.html?seconds={options.seconds}&change={change}"
        runs = results[change] = [visit(name, SITE, page, b"", options) for _ in range(options.runs)]
        (options.out / "live.json").write_text(json.dumps(results))
        if errors := [error for run in runs for error in run["errors"]]:
            print(f"{change}: {'; '.join(errors)}", file=sys.stderr)
            has_failed = True
            continue
        steadies = [statistics.median(run["steady"]) for run in runs]
        singly = [[it - steady for it in run["changing"]] for run, steady in zip(runs, steadies, strict=True)]
        # Each run does the same work in the same frame, so what only one of them shows is the machine's doing.
        over = [statistics.median(times) for times in zip(*singly, strict=True)]
        figures = " | ".join(f"{it:.1f}" for it in [statistics.median(steadies), statistics.fmean(over), max(over)])
        late, *each = (sum(it > MOST_MS for it in times) for times in [over, *singly])
        print(f"| `{change}` | {figures} | {late} of {len(over)} | {', '.join(map(str, each))} |", flush=True)
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
