#!/usr/bin/env python3
"""Measure neaptide and three.js's own water in one run, and print Markdown tables of the figures and targets.

Run the copy in a folder that make_site.py wrote. The exit status is 1 if a page failed; a missed target is no failure.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SITE = Path(__file__).resolve().parent
PAGES = {
    "three-none": "lake-three.html?water=none",
    "three-mirror": "lake-three.html?water=mirror",
    "three-ssr": "lake-three.html?water=ssr",
    "mirror": "lake.html?water=mirror",
    "ssr": "lake.html?water=ssr",
    "sea": "open-sea.html",
    "sea-near": "open-sea.html?height=3",
    "sea-low": "open-sea.html?quality=low",
    "sea-attached": "open-sea.html?attach",
    "island": "demo/index.html?way=ocean&ui=0",
    "sea-high": "open-sea.html?quality=high",
    "sea-ultra": "open-sea.html?quality=ultra",
}
USUAL_PAGES = [name for name in PAGES if name not in ("sea-high", "sea-ultra")]

# What the frame meter prints for one page.
Result = dict[str, Any]
Figure = Callable[[Result], float | None]


def key(name: str) -> Figure:
    return lambda result: result.get(name)


def water(name: str, word: str = "") -> Figure:
    """A sum over the water's passes, or over those whose label has `word`."""

    def figure(result: Result) -> float | None:
        passes = [it for label, it in result.get("by_label", {}).items() if label.startswith("water") and word in label]
        return sum(it[name] for it in passes) if passes else None

    return figure


@dataclass(frozen=True)
class Target:
    title: str
    page: str
    figure: Figure
    most: float
    # With this, the figure is divided by that page's.
    peer: str | None = None
    # Whether the limit means nothing for a software rasteriser at its smaller size.
    needs_gpu: bool = False
    # The limit on a software rasteriser, where that is another.
    most_in_software: float | None = None

    def value(self, results: dict[str, Result]) -> float | None:
        own = self.figure(results.get(self.page, {}))
        other = self.figure(results.get(self.peer, {})) if self.peer else 1.0
        return own / other if own is not None and other else None


TARGETS = [
    Target("Lake with a mirror, times `WaterMesh`", "mirror", key("gpu_ms"), 1.5, "three-mirror", most_in_software=2.5),
    Target("Lake with SSR, times `SSRNode`", "ssr", key("gpu_ms"), 0.14, "three-ssr", most_in_software=0.7),
    Target("Open sea, times the lake with no water", "sea", key("gpu_ms"), 2.9, "three-none", most_in_software=6),
    Target("Open sea: main thread, ms", "sea-attached", key("cpu_ms"), 0.4, needs_gpu=True),
    Target("Open sea: GPU memory, MiB", "sea", key("gpu_mib"), 80, needs_gpu=True),
    Target("Open sea: pipelines", "sea", key("pipelines"), 30),
    Target("Open sea: first frame, ms", "sea", key("first_frame_ms"), 1000, needs_gpu=True),
    Target("Wave simulation, ms", "sea", water("gpu_ms", "waves"), 0.15, needs_gpu=True),
    Target("Wave simulation, dispatches", "sea", water("dispatches", "waves"), 16),
    Target("The water's passes on `low`, times `medium`", "sea-low", water("gpu_ms"), 0.5, peer="sea"),
    Target("The demo's island, ms", "island", key("gpu_ms"), 16.6, needs_gpu=True),
]
COLUMNS = {
    "GPU ms": key("gpu_ms"),
    "The water's": water("gpu_ms"),
    "Wall ms": key("wall_ms"),
    "Main thread ms": key("cpu_ms"),
    "MiB": key("gpu_mib"),
    "Passes": key("passes"),
    "Dispatches": key("dispatches"),
    "Pipelines": key("pipelines"),
    "First frame ms": key("first_frame_ms"),
}


def measure(name: str, options: argparse.Namespace) -> Result:
    frames = options.frames or (4 if options.software else 150)
    # The demo draws only when the GPU has room. Elsewhere, a batch spans the passes that skip frames.
    per_batch = 1 if name == "island" else min(frames, 2 if options.software else 10)
    batches = min(frames // per_batch, 40)
    size = options.size or ("640x360" if options.software else "1920x1080")
    command = [sys.executable, str(SITE / "frame-meter" / "meter.py"), f"{name}=.:{PAGES[name]}", "--size", size]
    command += ["--out", str(options.out.resolve()), "--timeout", "1800" if options.software else "120"]
    command += ["--warm-up", str(frames * 2 // 5 + 1), "--batches", str(batches), "--frames-per-batch", str(per_batch)]
    if options.software:
        command += ["--software"]
    if options.browser:
        command += ["--browser", os.path.abspath(options.browser) if os.sep in options.browser else options.browser]
    printed = subprocess.run(command, cwd=SITE, stdout=subprocess.PIPE, text=True, check=False).stdout
    return json.loads(printed) if printed.strip() else {"errors": ["the frame meter gave no result"]}


def number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def table(head: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])


def report(results: dict[str, Result], software: bool) -> str:
    def verdict(target: Target) -> list[str]:
        value = target.value(results)
        most = (target.most_in_software if software else None) or target.most
        if value is None:
            met = "Not measured"
        elif software and target.needs_gpu:
            met = "For a GPU only"
        else:
            met = "Yes" if value <= most else "**No**"
        return [target.title, number(most), number(value), met]

    setups = sorted({f"{it['adapter']} at {it['size']}" for it in results.values()})
    pages = ([f"`{name}`", *(number(figure(it)) for figure in COLUMNS.values())] for name, it in results.items())
    labels = dict.fromkeys(label for it in results.values() for label in it["by_label"] if label.startswith("water"))
    wet = {name: it["by_label"] for name, it in results.items() if labels.keys() & it["by_label"].keys()}
    passes = ([label, *(number(it.get(label, {}).get("gpu_ms")) for it in wet.values())] for label in labels)
    parts = ["; ".join(setups), table(["Page", *COLUMNS], pages)]
    if wet:
        parts.append(table(["Pass, GPU ms a frame", *(f"`{name}`" for name in wet)], passes))
    return "\n\n".join([*parts, table(["Target", "At most", "Measured", "Met"], map(verdict, TARGETS))])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", nargs="*", metavar="PAGE", help=f"{', '.join(PAGES)}; by default all but the last two")
    parser.add_argument("--software", action="store_true", help="use SwiftShader instead of a GPU")
    parser.add_argument("--size", metavar="WxH", help="1920x1080, or 640x360 with --software")
    parser.add_argument("--frames", type=int, metavar="N", help="to time on each page: 150, or 4 with --software")
    parser.add_argument("--browser", help="Chromium's path; chromium-headless-shell gives the exact size")
    parser.add_argument("--out", type=Path, default=SITE / "results", help="for pictures, logs and results.json")
    options = parser.parse_args()
    names = options.pages or USUAL_PAGES
    if options.frames is not None and options.frames < 1:
        parser.error("--frames must be at least 1")
    if not (SITE / "three").is_dir():
        parser.error("run the copy of this script in a site, which `cargo xtask bench --build-only` writes")
    for name in names:
        if name not in PAGES:
            parser.error(f"there is no page {name}: choose from {', '.join(PAGES)}")
    if "island" in names and not (SITE / "demo").is_dir():
        if options.pages:
            parser.error("this site was written without the demo, so it has no island")
        names = [name for name in names if name != "island"]

    options.out.mkdir(parents=True, exist_ok=True)
    results: dict[str, Result] = {}
    for name in names:
        results[name] = measure(name, options)
        outcome = "; ".join(results[name]["errors"]) or f"{results[name]['gpu_ms']} ms"
        print(f"{name}: {outcome}", file=sys.stderr, flush=True)
        (options.out / "results.json").write_text(json.dumps(results, indent=1))
    sound = {name: result for name, result in results.items() if not result["errors"]}
    print(report(sound, options.software))
    return int(len(sound) < len(results))


if __name__ == "__main__":
    sys.exit(main())
