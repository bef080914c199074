/** A setting that cannot be used. What it was given to stays as it was. */
export class SettingsError extends Error {
  /** Tells it from other errors where `instanceof` cannot. */
  override readonly name = "SettingsError";
  /** The path of the field at fault, such as `water.0.waves.wind_speed`. */
  readonly field: string;

  /** `field` is the path of the setting at fault. */
  constructor(field: string, message: string) {
    super(message);
    this.field = field;
  }
}

/** The browser has no WebGPU, or no adapter for it. `neaptide/three` throws it only if there is no WebGL2 either. */
export class WebGpuUnavailableError extends Error {
  /** Tells it from other errors where `instanceof` cannot. */
  override readonly name = "WebGpuUnavailableError";
}

/** The device is gone, as after a driver reset. Worlds and their queries go on working. */
export class DeviceLostError extends Error {
  /** Tells it from other errors where `instanceof` cannot. */
  override readonly name = "DeviceLostError";
}
