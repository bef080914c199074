import { refuse } from "./check.js";

/** One of a model's own axes. */
export type Axis = "+x" | "-x" | "+y" | "-y" | "+z" | "-z";

const AXES: readonly Axis[] = ["+x", "-x", "+y", "-y", "+z", "-z"];

export function direction(field: string, axis: Axis): Float64Array {
  const index = AXES.indexOf(axis);
  if (index < 0) throw refuse(field, 'must be "+x", "-x", "+y", "-y", "+z" or "-z"');
  return Float64Array.from([0, 1, 2], (along) => (along === index >> 1 ? 1 - 2 * (index % 2) : 0));
}

export function axisOf(vector: Float64Array): Axis {
  return AXES.find((axis) => direction("axis", axis).every((part, along) => part === vector[along])) ?? "+y";
}
