export function checkTime(time: number): void {
  if (!Number.isFinite(time)) throw new RangeError(`the time must be a finite number of seconds, not ${String(time)}`);
}
