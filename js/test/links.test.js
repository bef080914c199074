// The manual's links lead somewhere, in the repository and on the site, which lists every page.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const ROOT = new URL("../../", import.meta.url);
const MANUAL = readdirSync(new URL("docs", ROOT)).filter((name) => name.endsWith(".md"));
/** The parts of the site that are built, and not written. */
const BUILT = /^(demo|api)\//;

const prose = (page) => readFileSync(page, "utf8").replace(/^ *```.*?^ *```/gms, "");
const links = (page) => Array.from(prose(page).matchAll(/\]\(([^)]+)\)/g), ([, link]) => link);
const anchors = (page) =>
  Array.from(prose(page).matchAll(/^#+ (.*)/gm), ([, title]) => `#${title.trim().toLowerCase().replace(/[^\w\- ]/g, "").replaceAll(" ", "-")}`);

test("every link has its file and its heading, and none in the manual leaves it", () => {
  const pages = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "js/README.md", ...MANUAL.map((name) => `docs/${name}`)];
  const broken = pages.flatMap((name) =>
    links(new URL(name, ROOT)).flatMap((link) => {
      const target = new URL(link, new URL(name, ROOT));
      if (target.protocol !== "file:" || BUILT.test(link)) return [];
      const isFound = existsSync(target) && (!target.hash || anchors(target).includes(target.hash));
      return isFound && !(name.startsWith("docs/") && link.startsWith("..")) ? [] : `${name}: ${link}`;
    }),
  );
  assert.deepEqual(broken, []);
});

test("the site's contents list every page", () => {
  assert.deepEqual(new Set([...links(new URL("docs/SUMMARY.md", ROOT)), "SUMMARY.md"]), new Set(MANUAL));
});
