/**
 * Water for React Three Fiber, in a `Canvas` whose renderer is a `WebGPURenderer`.
 * @module neaptide/react
 */

import { useThree } from "@react-three/fiber";
import type { ReactNode, RefObject } from "react";
import { createContext, createElement, useContext, useEffect, useMemo, useRef, useState } from "react";
import type { Object3D, WebGPURenderer } from "three/webgpu";
import { type BodySettings, createWater, type Floater, type FloatOptions } from "./three/index.js";
import type { Body, Changes, GroundOptions, ThreeWater, WaterHook, WaterOptions } from "./three/index.js";

const WaterContext = createContext<ThreeWater | undefined>(undefined);

/** The options of `createWater` that concern the water. */
export interface WaterProps extends Pick<WaterOptions, "seed" | "wave_model" | "sky" | "render" | "frame_budget_ms"> {
  /** They are mounted once the water is ready. */
  children?: ReactNode;
}

/** Props are new objects in every render, so effects follow their content. */
function useContent<T>(value: T): T {
  const json = JSON.stringify(value);
  const [kept, setKept] = useState({ json, value });
  if (kept.json !== json) setKept({ json, value });
  return kept.json === json ? kept.value : value;
}

/** The same content as changes, which restore the default of each key that it once had. */
function useChanges<T extends object>(value: T | undefined): Changes<T> {
  const [keys] = useState(() => new Set<string>());
  const content = useContent(value);
  return useMemo(() => {
    for (const key of Object.keys(content ?? {})) keys.add(key);
    return { ...Object.fromEntries(Array.from(keys, (key) => [key, undefined])), ...content };
  }, [keys, content]);
}

/** Gives the canvas's scene water. A change of `sky` or `render` applies at once, and any other makes the water anew. */
export function Water({ children, sky, render, ...others }: WaterProps): ReactNode {
  const renderer = useThree((state) => state.gl) as unknown as WebGPURenderer;
  const scene = useThree((state) => state.scene);
  const [water, setWater] = useState<ThreeWater | Error>();
  const [fixed, skyNow, renderNow] = [useContent({ ...others, hasSky: Boolean(sky) }), useChanges(sky), useChanges(render)];
  useEffect(() => {
    const { hasSky, ...options } = fixed;
    let isWanted = true;
    const made = createWater({ ...options, renderer, render, sky: hasSky ? sky : undefined });
    const show = (it: ThreeWater) => {
      if (!isWanted) return;
      it.attach(scene);
      setWater(it);
    };
    made.then(show, setWater);
    return () => {
      isWanted = false;
      setWater(undefined);
      // This runs after the children have cleaned up.
      made.then((it) => it.dispose()).catch(() => undefined);
    };
    // The sky and the render settings have effects of their own.
  }, [renderer, scene, fixed]);
  const ready = water instanceof Error ? undefined : water;
  // A panorama takes time to fetch, and later changes wait for it.
  const skyChange = useRef(Promise.resolve());
  useEffect(() => {
    const shown = ready?.sky;
    let isWanted = true;
    const change = async () => {
      if (!shown || !isWanted) return;
      const { model, file } = shown.settings;
      if (skyNow.model === "panorama" && (model !== "panorama" || skyNow.file !== file)) await shown.load(skyNow);
      else shown.set(skyNow);
    };
    skyChange.current = skyChange.current.then(change).catch((error: unknown) => {
      if (isWanted) setWater(error as Error);
    });
    return () => void (isWanted = false);
  }, [ready, skyNow]);
  useEffect(() => {
    ready?.configure(renderNow);
  }, [ready, renderNow]);
  if (water instanceof Error) throw water;
  return water ? createElement(WaterContext.Provider, { value: water }, children) : null;
}

/** The water of the enclosing {@link Water}. */
export function useWater(): ThreeWater {
  const water = useContext(WaterContext);
  if (!water) throw new Error("useWater must be called inside a <Water>");
  return water;
}

/** A body's settings, and its hook. */
export type WaterBodyProps = BodySettings & {
  /** As for `water.setHook`. It is compared by identity, so make it once. A mistake in it is logged. */
  hook?: WaterHook | string | undefined;
};

/** An ocean, a lake or a river, for as long as it is mounted. It stays the same body when its props change. */
export function WaterBody({ hook, ...props }: WaterBodyProps): null {
  const [water, settings] = [useWater(), useContent(props)];
  const body = useRef<Body>(undefined);
  useEffect(() => {
    const made = (body.current = water.add(settings));
    return made.remove.bind(made);
    // The settings have an effect of their own.
  }, [water]);
  useEffect(() => body.current?.replace(settings), [water, settings]);
  useEffect(() => {
    const made = body.current;
    if (!made) return;
    water.setHook(made, hook ?? null).catch((error: unknown) => {
      if (!made.isRemoved) console.error(error);
    });
  }, [water, hook]);
  return null;
}

/** Floats an object while the component is mounted. The result has its helm, and is there from the second render on. */
export function useFloat(object: RefObject<Object3D | null>, given: Omit<FloatOptions, "mask">): Floater | undefined {
  const [water, options] = [useWater(), useContent(given)];
  const [floater, setFloater] = useState<Floater>();
  useEffect(() => {
    const made = object.current ? water.float(object.current, options) : undefined;
    setFloater(made);
    return () => made?.remove();
  }, [water, object, options]);
  return floater;
}

/** Makes an object the water's bed, as it stands when the component is mounted. */
export function useBed(ground: RefObject<Object3D | null>, { resolution, floor }: GroundOptions = {}): void {
  const water = useWater();
  useEffect(() => {
    if (ground.current) water.setBed(ground.current, { resolution, floor });
  }, [water, ground, resolution, floor]);
}
