/** For `beforeLoad`. It gives the page `ledger`: what has been made on the GPU, what is still alive, and wasm memory. */
export function keepLedger() {
  const alive = new Map();
  const memories = [];
  const ledger = (globalThis.ledger = {
    /** As "method label". */
    made: [],
    alive: () => alive.size,
    named: (pattern) => [...alive.keys()].map(({ label }) => label).filter((label) => pattern.test(label)),
    wasmBytes: () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0),
  });
  const wrap = (owner, name, after) => {
    const original = owner[name];
    owner[name] = function (...given) {
      const result = original.apply(this, given);
      after(this, result);
      return result;
    };
  };

  for (const kind of ["Texture", "Buffer", "ShaderModule", "RenderPipeline", "ComputePipeline"]) {
    wrap(GPUDevice.prototype, `create${kind}`, (device, made) => {
      ledger.made.push(`${kind} ${made.label}`);
      if (made.destroy) alive.set(made, device);
    });
  }
  for (const { prototype } of [GPUTexture, GPUBuffer]) wrap(prototype, "destroy", (it) => alive.delete(it));
  wrap(GPUDevice.prototype, "destroy", (device) => {
    for (const [it, owner] of alive) if (owner === device) alive.delete(it);
  });
  wrap(WebAssembly, "instantiateStreaming", (_, started) =>
    started.then(({ instance }) => memories.push(instance.exports.memory)),
  );
}
