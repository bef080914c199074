const NATIVE = "The same demo runs on the desktop, even without a GPU: run “cargo xtask demo” in the repository.";

/** Says why WebGPU cannot be used here and what to do about it, or nothing if it can. */
export async function whyUnsupported(): Promise<string | undefined> {
  if (!isSecureContext) {
    return "Browsers offer WebGPU only to secure pages. Open this one over HTTPS, or from localhost.";
  }
  const { gpu } = navigator as { gpu?: { requestAdapter(): Promise<unknown> } };
  if (!gpu) {
    return `This browser does not offer WebGPU. Open the page in a current Chrome, Edge, Firefox or Safari.\n\n${NATIVE}`;
  }
  if (!(await gpu.requestAdapter())) {
    return (
      "This browser has WebGPU but found no graphics adapter for it. Turn on graphics acceleration in its settings " +
      "and update the graphics driver. Chrome on Linux may also need chrome://flags/#enable-unsafe-webgpu and " +
      `chrome://flags/#enable-vulkan.\n\n${NATIVE}`
    );
  }
  return undefined;
}
