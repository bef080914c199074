import { DeviceLostError, WebGpuUnavailableError } from "../errors.js";
import { Handle } from "../handle.js";
import { checkOptions } from "../options.js";
import { compatible, isCompatibilityMode } from "./compatibility/device.js";
import { bindings, load } from "./module.js";

/** Which device to open. */
export interface GpuOptions {
  /** The host's own device, in place of a new one. It stays the host's to destroy. */
  device?: GPUDevice | undefined;
  /** Which GPU to prefer where there are several. By default the browser chooses. */
  powerPreference?: GPUPowerPreference | undefined;
  /** Whether to take only the browser's fallback adapter, which is usually software. The default is false. */
  forceFallbackAdapter?: boolean | undefined;
  /** The limits that the host needs. The water needs none above WebGPU's defaults. */
  requiredLimits?: Readonly<Record<string, number | undefined>> | undefined;
}

/**
 * Takes the host's device, or opens one with all of the adapter's features, for the host and the water to share.
 * @throws {@link WebGpuUnavailableError}
 */
export async function openGpu(options: GpuOptions = {}): Promise<Gpu> {
  checkOptions("openGpu", options, ["device", "powerPreference", "forceFallbackAdapter", "requiredLimits"]);
  if (!(globalThis as { navigator?: { gpu?: GPU } }).navigator?.gpu) {
    throw new WebGpuUnavailableError("WebGPU is not available: it needs a recent browser, and HTTPS or localhost");
  }
  await load();
  const device = options.device ?? (await openDevice(options));
  return new Gpu(await wrap(isCompatibilityMode(device) ? compatible(device) : device), device, !options.device);
}

/**
 * Takes what stands for a device on WebGL2, and frees that when it is itself disposed of.
 * @internal
 */
export async function adoptGpu(device: GPUDevice): Promise<Gpu> {
  await load();
  return new Gpu(await wrap(device), device, true);
}

async function openDevice({ powerPreference, forceFallbackAdapter = false, requiredLimits }: GpuOptions) {
  const wanted = { forceFallbackAdapter, ...(powerPreference && { powerPreference }) };
  const { gpu } = navigator;
  const adapter = (await gpu.requestAdapter(wanted)) ?? (await gpu.requestAdapter({ ...wanted, featureLevel: "compatibility" }));
  if (!adapter) throw new WebGpuUnavailableError("WebGPU has no adapter here: the GPU may be blocked or turned off");
  const requiredFeatures = [...adapter.features] as GPUFeatureName[];
  return adapter.requestDevice({ requiredFeatures, requiredLimits: { ...requiredLimits } });
}

/** Answers wgpu's request for an adapter with one that has only this device. No other code runs meanwhile. */
function wrap(device: GPUDevice): Promise<bindings.Gpu> {
  const own = Object.getOwnPropertyDescriptor(navigator, "gpu");
  const requestAdapter = () => Promise.resolve({ requestDevice: () => Promise.resolve(device) });
  Object.defineProperty(navigator, "gpu", { value: { requestAdapter }, configurable: true });
  try {
    return bindings.Gpu.request();
  } finally {
    if (own) Object.defineProperty(navigator, "gpu", own);
    else Reflect.deleteProperty(navigator, "gpu");
  }
}

/** An open device. {@link openGpu} makes one. */
export class Gpu {
  /** For the host's own drawing. */
  readonly device: GPUDevice;
  /**
   * Resolves if the device is lost other than by {@link dispose}. From then on its water and skies throw this
   * error: open another device and make them again, for the same world.
   */
  readonly lost: Promise<DeviceLostError>;
  /** @internal */
  readonly handle: Handle<bindings.Gpu>;
  readonly #isOwn: boolean;
  #loss: DeviceLostError | undefined;

  /** @internal */
  constructor(raw: bindings.Gpu, device: GPUDevice, isOwn: boolean) {
    this.handle = new Handle("Gpu", raw);
    this.device = device;
    this.#isOwn = isOwn;
    this.lost = new Promise((resolve) => {
      void this.device.lost.then(({ reason, message }) => {
        if (this.handle.disposed) return;
        this.#loss = new DeviceLostError(`the GPU device was lost: ${message || reason}`);
        resolve(this.#loss);
      });
    });
  }

  /** Frees all water and skies on the device, and destroys it unless it is the host's. */
  dispose(): void {
    this.handle.dispose();
    if (this.#isOwn) this.device.destroy();
  }

  /** @internal */
  working(): bindings.Gpu {
    const raw = this.handle.get();
    if (this.#loss) throw this.#loss;
    return raw;
  }
}
