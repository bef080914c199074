/** One way to make water, and the scene that shows it best. */
export interface Way {
  /** Its name in the page's address. */
  id: string;
  label: string;
  caption: string;
  scene: string;
  /** `PATH=VALUE` settings, as `--set` takes them on the command line. */
  overrides: string[];
}

export const WAYS: readonly Way[] = [
  {
    id: "ssr",
    label: "Screen-space",
    caption: "Reflected rays march through the depth buffer, so the lake reflects only what is already on screen.",
    scene: "lake",
    overrides: ["water.0.reflection=ssr"],
  },
  {
    id: "mirror",
    label: "Mirror",
    caption: "A second camera draws the scene from beneath the surface, so even what is out of frame is reflected.",
    scene: "lake",
    overrides: ["water.0.reflection=planar"],
  },
  {
    id: "ocean",
    label: "Ocean",
    caption: "An FFT turns a wind-driven spectrum into waves, from ripples at the beach to swell on the horizon.",
    scene: "island",
    overrides: [],
  },
];
