// The line of text at the foot of the page.

/** Never as markup: errors quote files, which anyone can write. */
export function say(text: string): void {
  const output = document.querySelector("output");
  if (output) output.textContent = text;
}

/** Runs `work`, and shows any error after `preface`. */
export async function attempt(work: () => unknown, preface = ""): Promise<void> {
  try {
    await work();
  } catch (error) {
    say(preface + (error instanceof Error ? error.message : String(error)));
  }
}
