#!/usr/bin/env python3
"""Write a folder that holds the benchmark's pages, the modules that they import, and the scripts that run them.

It needs the package and the demo built, as `cargo xtask bench` does. The folder has no links, and
runs on any machine with Python and Chromium: python3 FOLDER/measure.py
"""

import argparse
import json
import re
import shutil
import sys
from pathlib import Path, PurePosixPath
from posixpath import normpath

BENCH = Path(__file__).resolve().parent
# Tells a folder that this script wrote, and so may replace.
MARK = ".bench-site"
IMPORT = re.compile(
    r"""^\s*(?:import|export)\s*(?:(?:\w+\s*,\s*)?(?:\{[^}]*\}|\*(?:\s*as\s+\w+)?|\w+)\s*from\s*)?["']([^"']+)["']""",
    re.MULTILINE,
)
IMPORT_MAP = re.compile(r'<script type="importmap">(.*?)</script>', re.DOTALL)


def resolve(specifier: str, importer: str, names: dict[str, str]) -> str:
    """The path within the site that an import names."""
    if specifier.startswith("."):
        return normpath(str(PurePosixPath(importer).parent / specifier))
    for name, url in names.items():
        if specifier == name or (name.endswith("/") and specifier.startswith(name)):
            return url.lstrip("/") + specifier[len(name) :]
    raise SystemExit(f"error: {importer} imports {specifier}, which the page's import map lacks")


def existing(file: Path) -> Path:
    if not file.is_file():
        raise SystemExit(f"error: {file} is missing: `cargo xtask bench --build-only` builds it")
    return file


def gather(js: Path, with_demo: bool) -> dict[str, Path]:
    """Each file of the site, by its path there."""
    packages = {"three": js / "node_modules" / "three", "neaptide": js}
    scripts = ("measure.py", "live.py", "pace.py", "frame-meter/meter.py", "frame-meter/probe.js")
    files = {name: BENCH / name for name in scripts}
    for page in sorted(BENCH.glob("*.html")):
        files[page.name] = page
        names = json.loads(IMPORT_MAP.findall(page.read_text("utf-8"))[0])["imports"]
        waiting = [page.name]
        while waiting:
            importer = waiting.pop()
            for specifier in IMPORT.findall(files[importer].read_text("utf-8")):
                path = resolve(specifier, importer, names)
                if path not in files:
                    package, rest = path.split("/", 1)
                    files[path] = existing(packages[package] / rest)
                    waiting.append(path)
    wasm = "wasm/gpu/neaptide_web_bg.wasm"
    files[f"neaptide/{wasm}"] = existing(js / wasm)
    if with_demo:
        demo = existing(js / "dist" / "index.html").parent
        files |= {f"demo/{file.relative_to(demo).as_posix()}": file for file in demo.rglob("*") if file.is_file()}
    return files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="new, empty, or an earlier site, which is replaced")
    parser.add_argument("--js", type=Path, default=BENCH.parent / "js", help="the built package's folder")
    parser.add_argument("--no-demo", action="store_true", help="leave out the demo, which is most of the size")
    options = parser.parse_args()
    site: Path = options.folder
    files = gather(options.js, not options.no_demo)
    if (site / MARK).is_file():
        shutil.rmtree(site)
    if site.exists() and (not site.is_dir() or any(site.iterdir())):
        parser.error(f"{site} is neither an empty folder nor an earlier site")
    site.mkdir(parents=True, exist_ok=True)
    (site / MARK).touch()
    for path, source in files.items():
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, site / path)
    print(f"The site is {site}: {len(files)} files, {sum(it.stat().st_size for it in files.values()) / 1e6:.1f} MB")
    return 0


if __name__ == "__main__":
    sys.exit(main())
