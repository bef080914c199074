// A misspelt option must not pass in silence.

/** Levenshtein's, with no regard to case or underscores. */
function distance(first: string, second: string): number {
  const [a = "", b = ""] = [first, second].map((it) => it.toLowerCase().replaceAll("_", ""));
  let row = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let line = 0; line < a.length; line++) {
    const above = row;
    row = [line + 1];
    for (let column = 0; column < b.length; column++) {
      const replaced = (above[column] ?? 0) + (a[line] === b[column] ? 0 : 1);
      row.push(Math.min(replaced, (above[column + 1] ?? 0) + 1, (row[column] ?? 0) + 1));
    }
  }
  return row[b.length] ?? 0;
}

export function nearest(word: string, known: readonly string[]): string {
  return known.reduce((best, it) => (distance(word, it) < distance(word, best) ? it : best), known[0] ?? "");
}

/** Throws a `TypeError` for a key that `call` does not know. */
export function checkOptions(call: string, options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  throw new TypeError(`${call} has no option \`${unknown}\`: did you mean \`${nearest(unknown, known)}\`?`);
}
