import { DeviceLostError, WebGpuUnavailableError } from "../errors.js";
import { Handle } from "../handle.js";
import { bindings, load } from "./module.js";

/** Which device to open. */
export interface GpuOptions {
  /** Which GPU to prefer where there are several. By default the browser chooses. */
  powerPreference?: GPUPowerPreference | undefined;
  /** Whether to take only the browser's fallback adapter, which is usually software. The default is false. */
  forceFallbackAdapter?: boolean | undefined;
  /** The limits that the host needs. The water needs none above WebGPU's defaults. */
  requiredLimits?: Readonly<Record<string, number | undefined>> | undefined;
}

/**
 * Opens the device that the host and the water share: the water cannot adopt one that was opened elsewhere. It has
 * the adapter's optional features, except those that wgpu cannot ask for.
 * @throws {@link WebGpuUnavailableError}
 */
export async function openGpu(options: GpuOptions = {}): Promise<Gpu> {
  if (!(globalThis as { navigator?: { gpu?: GPU } }).navigator?.gpu) {
    throw new WebGpuUnavailableError("WebGPU is not available: it needs a recent browser, and HTTPS or localhost");
  }
  await load();
  const { powerPreference, forceFallbackAdapter = false, requiredLimits = {} } = options;
  const raw = await bindings.Gpu.open(powerPreference ?? "", forceFallbackAdapter, requiredLimits);
  if (!raw) throw new WebGpuUnavailableError("WebGPU has no adapter here: the GPU may be blocked or turned off");
  return new Gpu(raw);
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
  #loss: DeviceLostError | undefined;

  /** @internal */
  constructor(raw: bindings.Gpu) {
    this.handle = new Handle("Gpu", raw);
    this.device = raw.device();
    this.lost = new Promise((resolve) => {
      void this.device.lost.then(({ reason, message }) => {
        if (this.handle.disposed) return;
        this.#loss = new DeviceLostError(`the GPU device was lost: ${message || reason}`);
        resolve(this.#loss);
      });
    });
  }

  /** Frees all water and skies on the device, and destroys it. */
  dispose(): void {
    this.handle.dispose();
    this.device.destroy();
  }

  /** @internal */
  working(): bindings.Gpu {
    const raw = this.handle.get();
    if (this.#loss) throw this.#loss;
    return raw;
  }
}
