// How deep a pickle's values nest. Its marks don't tell, since a tuple, a call or a single item needs none.
import { checkLimit } from "../model/limits.js";

/** The levels that a container spans, itself included. It is settled once nothing can be added. */
interface Height {
  levels: number;
  settled: boolean;
}

/** A pickle may hold more containers than a Map can, so each that holds another carries its height. */
const HEIGHT = Symbol("height");

type Container = object & { [HEIGHT]?: Height };

/** Notes that a container was given these items, and refuses it as soon as it is too deep. */
export function noteItems<Holder extends Container>(
  holder: Holder,
  items: readonly unknown[],
  label: string,
): Holder {
  let levels = 1;
  for (const item of items) levels = Math.max(levels, levelsOf(item) + 1);
  if (levels <= levelsOf(holder)) return holder;
  checkLimit("nesting", levels, label);
  const height = holder[HEIGHT];
  if (height) height.levels = levels;
  else Object.defineProperty(holder, HEIGHT, { value: { levels, settled: false } });
  return holder;
}

/** Checks the finished value, as a container may have grown after it was put into another. */
export function checkFinishedNesting(value: unknown, label: string, levelsAbove = 0): void {
  checkLimit("nesting", levelsAbove + levelsOf(value), label);
  if (!isContainer(value)) return;
  const height = value[HEIGHT];
  if (!height || height.settled) return;
  // Settling it first ends the walk at a reference back to it.
  height.settled = true;
  const noted = height.levels;
  height.levels = 1;
  const items: unknown[] = Array.isArray(value) ? value : Object.values(value);
  for (const item of items) checkFinishedNesting(item, label, levelsAbove + 1);
  height.levels = noted;
  noteItems(value, items, label);
}

function levelsOf(value: unknown): number {
  return isContainer(value) ? (value[HEIGHT]?.levels ?? 1) : 0;
}

function isContainer(value: unknown): value is Container {
  return typeof value === "object" && value !== null && !Buffer.isBuffer(value);
}
