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
CHANGES = ["tide", "level", "storm", "brush", "brush-whole-bed", "flight-50-km", "flight-5-km"]
# No frame should be more than this over the steady one, in milliseconds.
MOST_MS = 4


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("changes", nargs="*", metavar="CHANGE", help=f"{', '.join(CHANGES)}; add &boat for a query")
    parser.add_argument("--software", action="store_true", help="use SwiftShader instead of a GPU")
    parser.add_argument("--size", default="1920x1080", metavar="WxH")
    parser.add_argument("--seconds", type=float, default=15, help="of each change, at 60 frames a second")
    parser.add_argument("--browser", default=shutil.which("chromium-headless-shell") or "chromium")
    parser.add_argument("--timeout", type=int, default=600, help="seconds a page")
    parser.add_argument("--out", type=Path, default=SITE / "results", help="for pictures, logs and live.json")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    visit = runpy.run_path(str(SITE / "frame-meter" / "meter.py"))["visit"]

    print(f"| Change | Steady ms | Mean over it | 99th percentile over it | Worst over it | Frames over {MOST_MS} ms |")
    print("|---|---|---|---|---|---|")
    results = {}
    for change in options.changes or CHANGES:
        page = f"live.html?seconds={options.seconds}&change={change}"
        result = results[change] = visit(change.replace("&", "-"), SITE, page, b"", options)
        (options.out / "live.json").write_text(json.dumps(results))
        if result["errors"]:
            print(f"{change}: {'; '.join(result['errors'])}", file=sys.stderr)
            continue
        steady = statistics.median(result["steady"])
        over = sorted(it - steady for it in result["changing"])
        figures = [steady, statistics.fmean(over), over[len(over) * 99 // 100], over[-1]]
        late = f"{sum(it > MOST_MS for it in over)} of {len(over)}"
        print(f"| `{change}` | {' | '.join(f'{it:.1f}' for it in figures)} | {late} |", flush=True)
    return int(any(result["errors"] for result in results.values()))


if __name__ == "__main__":
    sys.exit(main())
