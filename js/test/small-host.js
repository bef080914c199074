// For pages: the least that a host must do, and a count of what the GPU is asked for.

const [WIDTH, HEIGHT] = [32, 16];

/** 2 m up, looking at the horizon. */
export const CAMERA = {
  worldFromView: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 1],
  clipFromView: [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1, -1, 0, 0, -0.5, 0],
  width: WIDTH,
  height: HEIGHT,
};

/** Black colour, and depth at the far plane. */
export function emptyTarget(device, { layers = 1, sampleCount = 1 } = {}) {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC;
  const size = [WIDTH, HEIGHT, layers];
  const texture = (format) => device.createTexture({ label: "host", size, format, usage, sampleCount });
  const [color, depth] = [texture("rgba16float"), texture("depth32float")];
  const encoder = device.createCommandEncoder();
  const view = depth.createView({ dimension: "2d" });
  const depthStencilAttachment = { view, depthClearValue: 1, depthLoadOp: "clear", depthStoreOp: "store" };
  encoder.beginRenderPass({ colorAttachments: [], depthStencilAttachment }).end();
  device.queue.submit([encoder.finish()]);
  return { color, depth };
}

/** The bytes of a target that has eight to a pixel. */
async function read(device, texture) {
  const bytesPerRow = WIDTH * 8;
  const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
  const buffer = device.createBuffer({ label: "host", size: bytesPerRow * HEIGHT, usage });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [WIDTH, HEIGHT]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  return buffer.getMappedRange();
}

/** Draws a frame in which the camera has come `step` metres east, and returns each row's motion across the screen. */
export async function motionByRow(device, water, view, step) {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const target = device.createTexture({ label: "host", size: [WIDTH, HEIGHT], format: "rg32float", usage });
  const previous = { ...CAMERA, worldFromView: CAMERA.worldFromView.with(12, -step) };
  const mirrors = water.plan(view, CAMERA).map(() => emptyTarget(device));
  water.draw(view, { ...emptyTarget(device), mirrors, lighting: {}, motion: { target, previous } });
  const vectors = new Float32Array(await read(device, target));
  return Array.from({ length: HEIGHT }, (_, row) => vectors[2 * (row * WIDTH + WIDTH / 2)]);
}

/** Draws one frame of a planned view over an empty scene, and says whether its top and bottom rows were painted. */
export async function paintedRows(device, water, view, lighting = {}) {
  const mirrors = water.plan(view, CAMERA).map(() => emptyTarget(device));
  const target = emptyTarget(device);
  water.draw(view, { ...target, mirrors, lighting });

  const halves = new Uint16Array(await read(device, target.color));
  const hasBlue = (row) => halves[4 * (row * WIDTH + WIDTH / 2) + 2] > 0;
  return { top: hasBlue(0), bottom: hasBlue(HEIGHT - 1), mirrors: mirrors.length };
}

/** Counts, from now on, the shaders compiled and the library's buffers and textures that are not yet destroyed. */
export function watch(device) {
  const seen = { shaders: 0, alive: 0 };
  const compile = device.createShaderModule.bind(device);
  device.createShaderModule = (descriptor) => {
    seen.shaders++;
    return compile(descriptor);
  };
  for (const method of ["createBuffer", "createTexture"]) {
    const create = device[method].bind(device);
    device[method] = (descriptor) => {
      const resource = create(descriptor);
      if (descriptor.label === "host") return resource;
      seen.alive++;
      resource.destroy = () => {
        seen.alive--;
        delete resource.destroy;
        resource.destroy();
      };
      return resource;
    };
  }
  return seen;
}

/** The name and message of what `action` throws. */
export async function thrown(action) {
  try {
    await action();
    return "nothing";
  } catch (error) {
    return String(error);
  }
}

/** Draws a frame, and returns the normal and the body's number in the middle of its top and bottom rows. */
export async function normalsAtEnds(device, water, view) {
  const { color: normals } = emptyTarget(device);
  water.plan(view, CAMERA);
  water.draw(view, { ...emptyTarget(device), lighting: {}, normals });
  const halves = new Float16Array(await read(device, normals));
  return [0, HEIGHT - 1].map((row) => [...halves.subarray(4 * (row * WIDTH + WIDTH / 2)).slice(0, 4)]);
}
