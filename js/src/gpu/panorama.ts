// Fetches a sky's picture. The wasm decodes Radiance files, and the browser the rest.

import { SettingsError } from "../errors.js";
import type { Changes } from "../query/changes.js";
import type { SkySettings } from "../settings.js";

/** A Radiance file whole, or else sRGB pixels with their size. */
export interface Picture {
  bytes: Uint8Array;
  size?: [width: number, height: number];
}

/** Refuses a panorama other than the picture `loaded`, as fetching one takes time. */
export function checkPanorama({ model, file }: SkySettings, loaded: string | undefined): void {
  if (model === "panorama" && (loaded === undefined || file !== loaded)) {
    throw new SettingsError("file", "`file` is not loaded: give a panorama with `await sky.load({ file })`");
  }
}

export function pictureUrl({ file }: Changes<SkySettings>): string {
  if (typeof file !== "string") throw new SettingsError("file", "`file` must be the URL of a picture");
  return file;
}

export function pictureError(file: string, cause: unknown): SettingsError {
  const problem = cause instanceof Error ? cause.message : String(cause);
  return new SettingsError("file", `\`file\` cannot be loaded from ${file}: ${problem}`);
}

export async function fetchPicture(file: string): Promise<Picture> {
  try {
    const response = await fetch(file);
    if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
    const blob = await response.blob();
    const isRadiance = (await blob.slice(0, 2).text()) === "#?";
    return isRadiance ? { bytes: new Uint8Array(await blob.arrayBuffer()) } : await decode(blob);
  } catch (cause) {
    throw pictureError(file, cause);
  }
}

async function decode(blob: Blob): Promise<Picture> {
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: "none" }).catch((cause: unknown) => {
    throw new Error("it is not a Radiance .hdr, PNG, JPEG or WebP picture", { cause });
  });
  try {
    const { width, height } = bitmap;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    if (!context) throw new Error("it is too large for the browser");
    context.drawImage(bitmap, 0, 0);
    return { bytes: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer), size: [width, height] };
  } finally {
    bitmap.close();
  }
}
